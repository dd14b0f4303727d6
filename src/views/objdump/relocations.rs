//! `-r` and `-R`.

use super::{Options, address_width, coff, elf, macho};
use crate::inspect::Result;
use crate::inspect::binary::Object;
use crate::views::output::{Output, Text};

/// The columns that the relocations of every format have.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    address_width: usize,
}

impl Columns {
    pub fn print_heading_for(self, out: &mut Text, section: &[u8]) {
        self.print_labels(out.text("\nRELOCATION RECORDS FOR [").text(section).text("]:\n"));
    }

    pub fn print_labels(self, out: &mut Text) {
        out.left("OFFSET", self.address_width).byte(b' ').left("TYPE", 24).text(" VALUE\n");
    }

    /// Starts a line, up to its value.
    #[inline]
    pub fn start<'t>(self, out: &'t mut Text, offset: u64, kind: &str) -> &'t mut Text {
        out.hex(offset, self.address_width).byte(b' ').left(kind, 24).byte(b' ')
    }
}

pub(super) fn print(out: &mut Output<'_>, options: &Options, object: &Object<'_>) -> Result<()> {
    let columns = Columns { address_width: address_width(object) };
    match object {
        Object::Elf(elf) => elf::print_relocations(out, options, elf, columns),
        Object::Coff(coff) => coff::print_relocations(out, options, coff, columns),
        Object::MachO(file) => macho::print_relocations(out, options, file, columns),
        Object::CoffImport(_) => Ok(()),
    }
}

pub(super) fn print_dynamic(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'_>,
) -> Result<()> {
    let Object::Elf(elf) = object else { return Ok(()) };
    elf::print_dynamic_relocations(
        out,
        options,
        elf,
        Columns { address_width: address_width(object) },
    )
}
