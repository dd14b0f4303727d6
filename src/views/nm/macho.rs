//! The letters of Mach-O symbols, and Darwin's layout for them.

use object::macho;
use objlit_formats::names;

use super::{Entry, Options, Traits};
use crate::inspect::Result;
use crate::inspect::macho::{MachO, Section, Symbol, SymbolKind};
use crate::views::output::Text;

const THUMB: u16 = 0x8;
const REFERENCED_DYNAMICALLY: u16 = 0x10;
const NO_DEAD_STRIP: u16 = 0x20;
const WEAK_REFERENCE: u16 = 0x40;
const WEAK_DEFINITION: u16 = 0x80;

names! {
    static STABS = {
        GSYM = 0x20,  FUN = 0x24, STSYM = 0x26, LCSYM = 0x28, BNSYM = 0x2e, PC = 0x30,
         OPT = 0x3c, RSYM = 0x40, SLINE = 0x44, ENSYM = 0x4e, SSYM = 0x60, SO = 0x64,
        OSO = 0x66, LIB = 0x68, LSYM = 0x80,  SOL = 0x84, PARAM = 0x86, VERS = 0x88,
        OLEV = 0x8a, PSYM = 0xa0,  ENTRY = 0xa4, LBRAC = 0xc0,
        RBRAC = 0xe0,  ECOMM = 0xe4, ECOML = 0xe8, LENG = 0xfe,
    }
    /// The flags of a symbol that an object file defines.
    static DEFINITION_FLAGS = { "[symbol resolver] " = 0x100, "[alt entry] " = 0x200, "[cold func] " = 0x400 }
}

pub(super) fn collect<'a>(options: &Options, file: &MachO<'a>) -> Result<Option<Vec<Entry<'a>>>> {
    let is_in_wanted_section = |symbol: &Symbol| {
        options.section.as_ref().is_none_or(|(segment, name)| {
            let section = section_of(file, symbol).map(|own| (own.segment_name(), own.name()));
            section == Some((segment.as_bytes(), name.as_bytes()))
        })
    };
    let mut entries = Vec::new();
    for (symbol, index) in file.symbols().zip(0..) {
        let traits = Traits {
            is_undefined: symbol.is_undefined(),
            is_global: symbol.is_external(),
            is_weak: symbol.is_weak(),
        };
        let is_hidden = symbol.kind() == SymbolKind::Stab && !options.debug_syms;
        if !is_hidden && is_in_wanted_section(&symbol) {
            entries.push(Entry {
                name: file.symbol_name(&symbol)?,
                address: symbol.value,
                index,
                letter: traits.scoped(letter(file, &symbol)),
                is_undefined: traits.is_undefined,
                is_shown: options.selects(traits),
                ..Entry::default()
            });
        }
    }
    Ok(file.symbols().next().map(|_| entries))
}

fn section_of<'f>(file: &'f MachO<'_>, symbol: &Symbol) -> Option<&'f Section> {
    file.section(symbol.section_number.into()).filter(|_| symbol.kind() == SymbolKind::Section)
}

fn letter(file: &MachO<'_>, symbol: &Symbol) -> u8 {
    let is_kext = file.header.file_type == macho::MH_KEXT_BUNDLE.0;
    match symbol.kind() {
        _ if symbol.is_undefined() => b'U',
        _ if symbol.is_common() => b'C',
        _ if symbol.is_absolute() => b'a',
        SymbolKind::Stab => b'-',
        SymbolKind::Indirect => b'i',
        SymbolKind::Section => {
            match section_of(file, symbol).map(|own| (own.segment_name(), own.name())) {
                Some((b"__TEXT", b"__text")) => b't',
                Some((b"__TEXT_EXEC", b"__text")) if is_kext => b't',
                Some((b"__DATA", b"__data")) => b'd',
                Some((b"__DATA", b"__bss")) => b'b',
                _ => b's',
            }
        }
        _ => b'?',
    }
}

/// What follows the `-` of an entry for a debugger.
pub(super) fn print_stab(out: &mut Text, symbol: &Symbol) {
    out.byte(b' ').hex(symbol.section_number, 2).byte(b' ').hex(symbol.description, 4).byte(b' ');
    match STABS.name(symbol.type_bits.into()) {
        Some(name) => out.right(name, 5),
        None => out.spaces(3).hex(symbol.type_bits, 2),
    };
}

/// Mach-O's own layouts, which need more than an [`Entry`] has.
pub(super) struct Darwin<'f, 'a> {
    file: &'f MachO<'a>,
    /// The libraries that ordinals count, from 1.
    libraries: Vec<&'a [u8]>,
}

impl<'f, 'a> Darwin<'f, 'a> {
    pub fn new(file: &'f MachO<'a>) -> Self {
        let commands = file.commands.iter().filter(|command| command.loads_dylib());
        let paths = commands.map(|command| command.string().unwrap_or_default());
        Self { file, libraries: paths.map(short_library_name).collect() }
    }

    pub fn symbol(&self, entry: &Entry<'_>) -> Result<Symbol> {
        self.file.symbol(entry.index)
    }

    /// The name of the symbol that an indirect one stands for.
    pub fn indirect_name(&self, symbol: &Symbol) -> Option<&'a [u8]> {
        (symbol.kind() == SymbolKind::Indirect)
            .then(|| self.file.string(symbol.value).unwrap_or(b"?"))
    }

    /// The line of `-x`.
    pub fn print_raw(&self, out: &mut Text, symbol: &Symbol, name: &[u8], width: usize) {
        out.hex(symbol.value, width).byte(b' ').hex(symbol.type_bits, 2).byte(b' ');
        out.hex(symbol.section_number, 2).byte(b' ').hex(symbol.description, 4).byte(b' ');
        out.hex(symbol.name_offset, 8).byte(b' ').text(name);
        if let Some(target) = self.indirect_name(symbol) {
            out.text(" (indirect for ").hex(symbol.value, width).byte(b' ').text(target).byte(b')');
        }
        out.newline();
    }

    /// The line of `-m`, after the address.
    pub fn print_described(&self, out: &mut Text, symbol: &Symbol, name: &[u8]) {
        let kind = Symbol { type_bits: symbol.type_bits & 0xe, ..*symbol }.kind();
        self.print_place(out, symbol, kind);
        print_scope(out, symbol);
        if self.file.header.file_type == macho::MH_OBJECT.0 {
            out.text(if symbol.description & NO_DEAD_STRIP != 0 { "[no dead strip] " } else { "" });
            let flags =
                DEFINITION_FLAGS.iter().filter(|flag| flag.is_set_in(symbol.description.into()));
            flags
                .filter(|_| kind != SymbolKind::Undefined)
                .for_each(|flag| _ = out.text(flag.name));
        }
        out.text(if symbol.description & THUMB != 0 { "[Thumb] " } else { "" }).text(name);
        if let Some(target) = self.indirect_name(symbol) {
            out.text(" (for ").text(target).byte(b')');
        }
        let is_import =
            (kind == SymbolKind::Undefined && symbol.value == 0) || kind == SymbolKind::Prebound;
        if is_import && self.file.header.flags & macho::MH_TWOLEVEL.0 != 0 {
            self.print_library(out, symbol.description >> 8);
        }
    }

    fn print_place(&self, out: &mut Text, symbol: &Symbol, kind: SymbolKind) {
        match kind {
            SymbolKind::Undefined if symbol.value != 0 => match symbol.common_align() {
                0 => out.text("(common) "),
                align => out.text("(common) (alignment 2^").decimal(align).text(") "),
            },
            SymbolKind::Undefined => out.text(match symbol.description & 0x7 {
                1 => "(undefined [lazy bound]) ",
                4 => "(undefined [private]) ",
                5 => "(undefined [private lazy bound]) ",
                _ => "(undefined) ",
            }),
            SymbolKind::Absolute => out.text("(absolute) "),
            SymbolKind::Indirect => out.text("(indirect) "),
            SymbolKind::Section => match self.file.section(symbol.section_number.into()) {
                Some(own) => {
                    out.byte(b'(').text(own.segment_name()).byte(b',').text(own.name()).text(") ")
                }
                None => out.text("(?,?) "),
            },
            _ => out.text("(?) "),
        };
    }

    fn print_library(&self, out: &mut Text, ordinal: u16) {
        match ordinal {
            0 => out,
            0xfe => out.text(" (dynamically looked up)"),
            0xff => out.text(" (from executable)"),
            _ => match self.libraries.get(usize::from(ordinal) - 1) {
                Some(name) => out.text(" (from ").text(name).byte(b')'),
                None => out.text(" (from bad library ordinal ").decimal(ordinal).byte(b')'),
            },
        };
    }
}

fn print_scope(out: &mut Text, symbol: &Symbol) {
    let has = |flag| symbol.description & flag == flag;
    if symbol.is_external() && has(REFERENCED_DYNAMICALLY) {
        out.text("[referenced dynamically] ");
    }
    out.text(match (symbol.is_external(), symbol.is_private_external()) {
        (false, false) => "non-external ",
        (false, true) => "non-external (was a private external) ",
        (true, true) if has(WEAK_DEFINITION) => "weak private external ",
        (true, true) => "private external ",
        _ if has(WEAK_DEFINITION | WEAK_REFERENCE) => "weak external automatically hidden ",
        _ if symbol.is_weak() => "weak external ",
        _ => "external ",
    });
}

/// `libz` for `/usr/lib/libz.1.dylib`, `Cocoa` for a framework of that name, or else the path.
fn short_library_name(path: &[u8]) -> &[u8] {
    fn without_variant(name: &[u8]) -> &[u8] {
        name.strip_suffix(b"_debug").or(name.strip_suffix(b"_profile")).unwrap_or(name)
    }
    fn without_version(name: &[u8]) -> &[u8] {
        if let [stem @ .., b'.', _] = name { stem } else { name }
    }
    let parts: Vec<_> = path.rsplit(|&byte| byte == b'/').take(4).collect();
    let name = without_variant(parts[0]);
    let is_bundle = |folder: &[u8]| folder.strip_suffix(b".framework") == Some(name);
    match parts[..] {
        [_, folder, ..] if is_bundle(folder) => name,
        [_, _, b"Versions", folder] if is_bundle(folder) => name,
        _ => (parts[0].strip_suffix(b".dylib").or(parts[0].strip_suffix(b".qtx")))
            .map_or(path, |stem| without_version(without_variant(without_version(stem)))),
    }
}
