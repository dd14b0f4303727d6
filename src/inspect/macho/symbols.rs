//! The symbol table.

use super::{Command, MachO, Section, malformed};
use crate::inspect::Result;
use crate::inspect::binary::{reading_ahead, records, until_nul};

records! {
    /// A symbol: Mach-O's `nlist`.
    pub struct Symbol {
        name_offset: u32,
        /// `n_type`, which [`Symbol::kind`] and the other methods decode.
        type_bits: u8,
        /// Its section from 1, or 0.
        section_number: u8,
        /// `n_desc`: flags, and a library's ordinal or a common symbol's alignment.
        description: u16,
        value: u64,
    }
}

/// Where a symbol is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// In another file; or, if it has a value, by the linker as a common symbol.
    Undefined,
    /// Nowhere: its value is a number.
    Absolute,
    /// By another symbol, whose name is at the offset that its value gives.
    Indirect,
    /// In another file, at the address that its value gives.
    Prebound,
    /// In a section.
    Section,
    /// It is an entry for a debugger, whose kind is all of the type's bits.
    Stab,
    /// Its type has no meaning.
    Unknown,
}

impl Symbol {
    /// Where it is defined.
    pub fn kind(&self) -> SymbolKind {
        match self.type_bits & 0xee {
            0x0 => SymbolKind::Undefined,
            0x2 => SymbolKind::Absolute,
            0xa => SymbolKind::Indirect,
            0xc => SymbolKind::Prebound,
            0xe => SymbolKind::Section,
            0x20.. => SymbolKind::Stab,
            _ => SymbolKind::Unknown,
        }
    }

    /// Whether LLVM takes its value for a number, as it does that of some debuggers' entries.
    pub fn is_absolute(&self) -> bool {
        self.type_bits & 0xe == 0x2
    }

    /// Whether other files can refer to it.
    pub fn is_external(&self) -> bool {
        self.type_bits & 0x01 != 0
    }

    /// Whether it is, or was, visible only within its own image.
    pub fn is_private_external(&self) -> bool {
        self.type_bits & 0x10 != 0
    }

    /// Whether it is a weak definition or a weak reference.
    pub fn is_weak(&self) -> bool {
        self.description & 0xc0 != 0
    }

    /// Whether it refers to another file's symbol.
    pub fn is_undefined(&self) -> bool {
        self.is_external() && self.kind() == SymbolKind::Undefined && self.value == 0
    }

    /// Whether the linker gives it `value` bytes of zeroes.
    pub fn is_common(&self) -> bool {
        self.is_external() && self.kind() == SymbolKind::Undefined && self.value != 0
    }

    /// The alignment of a common symbol, as a power of two.
    pub fn common_align(&self) -> u16 {
        self.description >> 8 & 0xf
    }
}

impl<'a> MachO<'a> {
    fn symbol_size(&self) -> usize {
        if self.is_64() { 16 } else { 12 }
    }

    pub(super) fn find_symbol_table(&mut self, command: &Command<'_>) -> Result<()> {
        let ((offset, count), (string_offset, string_size)) = command.read()?;
        let of = |table| format!("the {table} table of LC_SYMTAB command {}", command.index);
        self.symbols = self.table(offset, count, self.symbol_size() as u64, of("symbol"))?;
        self.strings = self.table(string_offset, string_size, 1, of("string"))?;
        Ok(())
    }

    /// Checks where `LC_DYSYMTAB` says that the local, defined and undefined symbols are.
    pub(super) fn check_symbol_ranges(&self, command: &Command<'_>) -> Result<()> {
        let ranges = self.encoding.records::<(u32, u32)>(command.body());
        let total = (self.symbols.len() / self.symbol_size()) as u64;
        for ((first, count), name) in ranges.zip(["localsym", "extdefsym", "undefsym"]) {
            let fields = match u64::from(first) {
                first if count == 0 || first + u64::from(count) <= total => continue,
                first if first > total => format!("i{name}"),
                _ => format!("i{name} plus n{name}"),
            };
            return Err(malformed(format_args!(
                "{fields} in LC_DYSYMTAB load command extends past the end of the symbol table"
            )));
        }
        Ok(())
    }

    /// The symbols, in the order of the table.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        reading_ahead(self.encoding.records(self.symbols), |symbol| self.name_start(symbol))
    }

    /// The strings from a symbol's name on.
    #[inline]
    pub(super) fn name_start(&self, symbol: &Symbol) -> Option<&'a [u8]> {
        self.strings.get(symbol.name_offset as usize..)
    }

    /// The symbol with this index.
    #[inline]
    pub fn symbol(&self, index: u32) -> Result<Symbol> {
        let rest = self.symbols.get(index as usize * self.symbol_size()..);
        (rest.and_then(|rest| self.encoding.read(rest)))
            .ok_or_else(|| malformed(format_args!("bad symbol index: {index}")))
    }

    /// The string at this offset of the string table.
    pub fn string(&self, offset: u64) -> Result<&'a [u8]> {
        match self.strings.get(offset as usize..) {
            _ if offset == 0 => Ok(&[]),
            None | Some([]) => Err(malformed(format_args!(
                "bad string table index: {offset} past the end of string table"
            ))),
            Some(rest) => Ok(until_nul(rest)),
        }
    }

    /// A symbol's name.
    pub fn symbol_name(&self, symbol: &Symbol) -> Result<&'a [u8]> {
        self.string(symbol.name_offset.into())
    }

    /// The name of the symbol with this index.
    pub fn symbol_name_at(&self, index: u32) -> Result<&'a [u8]> {
        self.symbol_name(&self.symbol(index)?)
    }

    /// A symbol's section. An entry for a debugger has none, as it may use that field otherwise.
    pub fn symbol_section(&self, symbol: &Symbol) -> Result<Option<&Section>> {
        let number = symbol.section_number;
        if number == 0 || symbol.kind() == SymbolKind::Stab {
            return Ok(None);
        }
        let wrong = || malformed(format_args!("bad section index: {number} for a symbol"));
        self.section(number.into()).map(Some).ok_or_else(wrong)
    }
}
