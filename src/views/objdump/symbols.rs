//! `-t` and `-T`.

use super::{Options, coff, elf, macho};
use crate::inspect::Result;
use crate::inspect::binary::Object;
use crate::views::output::{Output, Text};

/// The columns of letters that ELF and Mach-O symbols share. A space stands for none.
pub(super) struct Letters {
    /// `l`, `g` or `u`.
    pub scope: u8,
    pub is_weak: bool,
    pub is_ifunc: bool,
    /// `d` for a debugger's symbol, or `D` for a dynamic one.
    pub table: u8,
    /// `f`, `F` or `O`.
    pub kind: u8,
}

impl Letters {
    /// Starts a symbol's line, up to its section.
    #[inline]
    pub fn print<'t>(&self, out: &'t mut Text, address: u64, width: usize) -> &'t mut Text {
        let weak = if self.is_weak { b'w' } else { b' ' };
        let ifunc = if self.is_ifunc { b'i' } else { b' ' };
        out.hex(address, width)
            .text([b' ', self.scope, weak, b' ', b' ', ifunc, self.table, self.kind, b' '])
    }
}

pub(super) fn print(out: &mut Output<'_>, options: &Options, object: &Object<'_>) -> Result<()> {
    out.text("\nSYMBOL TABLE:\n");
    match object {
        Object::Elf(elf) => elf::print_symbols(out, options, elf, false),
        Object::Coff(coff) => coff::print_symbols(out, options, coff),
        Object::MachO(file) => macho::print_symbols(out, options, file),
        Object::CoffImport(_) => Ok(()),
    }
}

pub(super) fn print_dynamic(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'_>,
) -> Result<()> {
    out.text("\nDYNAMIC SYMBOL TABLE:\n");
    let Object::Elf(elf) = object else {
        out.warn("this operation is not currently supported for this file format");
        return Ok(());
    };
    elf::print_symbols(out, options, elf, true)
}
