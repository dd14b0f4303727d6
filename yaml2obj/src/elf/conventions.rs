//! What a description may leave unsaid. The emitter fills it in, and the describer leaves it out.

use objlit_formats::elf::*;

use super::headers::Target;

pub(super) const SYMTAB: &str = ".symtab";
pub(super) const DYNSYM: &str = ".dynsym";
pub(super) const STRTAB: &str = ".strtab";
pub(super) const DYNSTR: &str = ".dynstr";
pub(super) const SHSTRTAB: &str = ".shstrtab";
pub(super) const DEBUG_STR: &str = ".debug_str";

/// The size of a version definition, which its names follow.
pub(super) const VERSION_DEFINITION_SIZE: u16 = 20;

/// A name as it goes in the file: without the ` (...)` that tells it from another of the same text.
pub(super) fn without_suffix(name: &str) -> &str {
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some(("", _)) => "",
        Some((before, _)) => before.strip_suffix(' ').unwrap_or(name),
        None => name,
    }
}

/// The section that one of type `kind` links to, if the file has it.
#[allow(non_upper_case_globals, reason = "ELF spells the version sections so")]
pub(super) fn default_link(kind: u32) -> Option<&'static str> {
    match kind {
        SHT_REL | SHT_RELA | SHT_GROUP | SHT_LLVM_CALL_GRAPH_PROFILE | SHT_LLVM_ADDRSIG => {
            Some(SYMTAB)
        }
        SHT_GNU_versym | SHT_HASH | SHT_GNU_HASH => Some(DYNSYM),
        SHT_DYNSYM | SHT_GNU_verdef | SHT_GNU_verneed => Some(DYNSTR),
        SHT_SYMTAB => Some(STRTAB),
        _ => None,
    }
}

#[allow(non_upper_case_globals, reason = "ELF spells the version sections so")]
pub(super) fn default_entry_size(target: Target, kind: u32, name: &str) -> u64 {
    match kind {
        SHT_MIPS_ABIFLAGS if target.machine == EM_MIPS => 24,
        SHT_SYMTAB | SHT_DYNSYM => target.symbol_size(),
        SHT_RELR => target.word_size(),
        SHT_REL | SHT_DYNAMIC => 2 * target.word_size(),
        SHT_RELA => 3 * target.word_size(),
        SHT_GNU_versym => 2,
        SHT_GROUP | SHT_HASH | SHT_SYMTAB_SHNDX => 4,
        SHT_LLVM_CALL_GRAPH_PROFILE => 8,
        _ => u64::from(name == DEBUG_STR),
    }
}

/// The flags of a table that the emitter fills.
pub(super) fn default_table_flags(name: &str) -> u64 {
    match name {
        DYNSYM | DYNSTR => SHF_ALLOC,
        DEBUG_STR => SHF_MERGE | SHF_STRINGS,
        _ => 0,
    }
}

/// `value`, rounded up. An alignment of 0 counts as 1, and need not be a power of two.
pub(super) fn aligned(value: u64, alignment: u64) -> u64 {
    value.div_ceil(alignment.max(1)).wrapping_mul(alignment.max(1))
}

/// Refuses a file whose segments and sections would take too long to pair: far more `pairs` than
/// any linker makes.
pub(super) fn check_segment_work(pairs: u64) -> crate::Result<()> {
    if pairs > 100_000_000 {
        return Err(crate::Error::invalid(
            "there are over 100 million pairs of segment and section",
        ));
    }
    Ok(())
}
