//! The letters of COFF symbols.

use object::pe;
use objlit_formats::coff::*;

use super::{Entry, Options, Traits};
use crate::inspect::Result;
use crate::inspect::coff::{Auxiliary, Coff, ImportFile, Symbol};

pub(super) fn collect<'a>(options: &Options, coff: &Coff<'a>) -> Result<Option<Vec<Entry<'a>>>> {
    let mut entries = Vec::new();
    for symbol in coff.symbols() {
        let traits = traits(&symbol);
        let is_special = symbol.is_file() || symbol.is_section_definition();
        if is_special && !options.debug_syms {
            continue;
        }
        let Ok(section) = coff.section(symbol.section_number) else { break };
        let section = section.filter(|_| !symbol.is_weak_external());
        let start = section.map_or(0, |section| coff.address(section.virtual_address));
        let name = coff.symbol_name(&symbol)?;
        entries.push(Entry {
            name,
            address: if traits.is_undefined { 0 } else { start.wrapping_add(symbol.value.into()) },
            letter: letter(coff, &symbol, name, traits),
            is_undefined: traits.is_undefined,
            is_shown: options.selects(traits),
            ..Entry::default()
        });
    }
    Ok((coff.symbol_count() > 0).then_some(entries))
}

fn traits(symbol: &Symbol<'_>) -> Traits {
    let search = match symbol.auxiliary().next() {
        Some(Auxiliary::WeakExternal { search, .. }) if symbol.is_weak_external() => Some(search),
        _ => None,
    };
    Traits {
        is_undefined: symbol.is_undefined()
            || search.is_some_and(|search| search != IMAGE_WEAK_EXTERN_SEARCH_ALIAS),
        is_global: symbol.is_external(),
        is_weak: search.is_some(),
    }
}

fn letter(coff: &Coff<'_>, symbol: &Symbol<'_>, name: &[u8], traits: Traits) -> u8 {
    let section = coff.section(symbol.section_number).ok().flatten();
    let section_name = section.and_then(|section| coff.section_name(section).ok());
    let has = |flag| section.is_some_and(|section| section.has(flag));
    let letter = match symbol.section_number {
        _ if traits.is_undefined => return if traits.is_weak { b'w' } else { b'U' },
        _ if traits.is_weak => b'W',
        _ if symbol.is_common() => b'C',
        -1 => b'a',
        _ if name.starts_with(b".debug") || name.starts_with(b".sxdata") => b'N',
        _ if section_name.is_some_and(|name| name.starts_with(b".idata")) => b'i',
        -2 => b'n',
        _ if has(IMAGE_SCN_CNT_CODE) => b't',
        _ if has(IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_MEM_WRITE) => b'd',
        _ if has(IMAGE_SCN_CNT_INITIALIZED_DATA) => b'r',
        _ if has(IMAGE_SCN_CNT_UNINITIALIZED_DATA) => b'b',
        _ if has(IMAGE_SCN_LNK_INFO) => b'i',
        _ if symbol.is_section_definition() => b's',
        _ => b'?',
    };
    traits.scoped(letter)
}

pub(super) fn collect_imports<'a>(
    options: &Options,
    file: &ImportFile<'_>,
    names: &'a [Vec<u8>],
) -> Vec<Entry<'a>> {
    let is_shown = options.selects(Traits { is_undefined: false, is_global: true, is_weak: false });
    let letter = match pe::ImportObjectType(file.kind) {
        pe::IMPORT_OBJECT_CODE => b'T',
        pe::IMPORT_OBJECT_DATA => b'D',
        _ => b'R',
    };
    names.iter().map(|name| Entry { name, letter, is_shown, ..Entry::default() }).collect()
}
