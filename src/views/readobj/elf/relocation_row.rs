//! One relocation, in each style.

use std::borrow::Cow;

use super::File;
use crate::inspect::elf::{Relocation, Symbol};
use crate::views::output::{Printer, Text};

/// A table has few types, and looking one up costs more than the rest of its row.
const CACHED_TYPES: usize = 16;

pub struct Rows<'f, 'a> {
    file: &'f File<'a>,
    type_names: [Option<(u32, Cow<'static, str>)>; CACHED_TYPES],
}

impl<'f, 'a> Rows<'f, 'a> {
    pub fn new(file: &'f File<'a>) -> Self {
        Self { file, type_names: Default::default() }
    }

    pub fn print(
        &mut self,
        p: &mut Printer<'_>,
        relocation: &Relocation,
        symbol: Option<&Symbol>,
        name: &[u8],
    ) {
        let file = self.file;
        let kind = self.type_name(relocation.kind);
        let placeholder: &[u8] = if symbol.is_some() { b"<null>" } else { b"" };
        if file.is_gnu() {
            let name = if name.is_empty() { placeholder } else { name };
            return write_gnu(&mut p.out, file, relocation, kind, symbol, name);
        }
        let name: &[u8] = match name {
            [] if symbol.is_some() => placeholder,
            [] => b"-",
            name => name,
        };
        let addend =
            relocation.addend.map(|addend| file.elf.encoding().wrap(addend.cast_unsigned()));
        if file.options.expand_relocs || p.is_json() {
            return p.object("Relocation", |p| {
                p.hex("Offset", relocation.offset);
                p.named_number("Type", kind, relocation.kind);
                p.named_number("Symbol", name, relocation.symbol);
                addend.into_iter().for_each(|addend| p.hex("Addend", addend));
            });
        }
        p.line(|out| {
            out.prefixed_hex(relocation.offset).byte(b' ').text(kind).byte(b' ').text(name);
            if let Some(addend) = addend {
                out.byte(b' ').prefixed_hex(addend);
            }
        });
    }

    #[inline]
    fn type_name(&mut self, kind: u32) -> &str {
        let slot = &mut self.type_names[kind as usize % CACHED_TYPES];
        slot.take_if(|(cached, _)| *cached != kind);
        &slot.get_or_insert_with(|| (kind, self.file.elf.relocation_type_name(kind))).1
    }
}

#[inline]
fn write_gnu(
    out: &mut Text,
    file: &File<'_>,
    relocation: &Relocation,
    kind: &str,
    symbol: Option<&Symbol>,
    name: &[u8],
) {
    let (width, extra) = (file.address_width(), file.extra_width());
    out.hex(relocation.offset, width).spaces(2).hex(file.elf.relocation_info(relocation), width);
    out.byte(b' ').text(kind).pad_to(42 + 2 * extra);
    if let Some(symbol) = symbol {
        out.hex(symbol.value, width);
    }
    out.pad_to(53 + 2 * extra).text(name);
    match relocation.addend {
        None => out,
        Some(addend) if name.is_empty() => out.hex(addend.cast_unsigned(), 1),
        Some(addend) => {
            out.text(if addend < 0 { " - " } else { " + " }).hex(addend.unsigned_abs(), 1)
        }
    }
    .newline();
}
