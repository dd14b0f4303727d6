//! The lines of each layout.

use super::macho::{self, Darwin};
use super::{Entry, Layout, Options, Origin, Radix, elf};
use crate::inspect::Result;
use crate::inspect::binary::Object;
use crate::inspect::demangle::demangle;
use crate::views::elf_symbols::ElfSymbols;
use crate::views::output::{Output, Text};

/// How the lines of one object are written.
struct Lines<'o, 'a> {
    options: &'o Options,
    /// The digits in a number.
    width: usize,
    elf: Option<ElfSymbols<'o, 'a>>,
    darwin: Option<Darwin<'o, 'a>>,
}

pub(super) fn print_list<'e>(
    out: &mut Output<'_>,
    options: &Options,
    origin: &Origin<'_>,
    object: &Object<'_>,
    entries: impl Iterator<Item = &'e Entry<'e>>,
) -> Result<()> {
    let mut lines = Lines { options, width: 8, elf: None, darwin: None };
    match object {
        Object::Elf(elf) => lines.elf = ElfSymbols::find(elf, options.dynamic)?,
        Object::MachO(file) => lines.darwin = Some(Darwin::new(file)),
        Object::Coff(_) | Object::CoffImport(_) => {}
    }
    if object.is_64() && matches!(object, Object::Elf(_) | Object::MachO(_)) {
        lines.width = 16;
    }
    let prefix = if options.print_file_name { origin.prefix(options.layout) } else { Vec::new() };
    if !options.print_file_name {
        origin.print_heading(out, options.layout, lines.width);
    }
    // LLVM leaves names as they are in Mach-O's own layouts.
    let has_own_layout =
        lines.darwin.is_some() && (options.raw_fields || options.layout == Layout::Darwin);
    let demangles = options.demangle && !has_own_layout;
    for entry in entries {
        let out = out.text(&prefix);
        if demangles {
            let name = entry.full_name();
            let name = demangle(&name);
            lines.print(out, &Entry { name: &name, version: Default::default(), ..*entry })?;
        } else {
            lines.print(out, entry)?;
        }
        out.newline();
    }
    Ok(())
}

impl Lines<'_, '_> {
    #[inline]
    fn print(&self, out: &mut Text, entry: &Entry<'_>) -> Result<()> {
        let is_bare = self.darwin.is_some() && self.options.undefined_only;
        match (self.options.layout, &self.darwin) {
            (Layout::JustSymbols, _) => print_name(out, entry),
            (layout, _) if is_bare && layout != Layout::Darwin => print_name(out, entry),
            (_, Some(darwin)) if self.options.raw_fields => {
                darwin.print_raw(out, &darwin.symbol(entry)?, entry.name, self.width);
            }
            (Layout::Darwin, Some(darwin)) => {
                let symbol = darwin.symbol(entry)?;
                let is_blank = entry.is_undefined || darwin.indirect_name(&symbol).is_some();
                darwin.print_described(
                    self.address(out, entry.address, is_blank),
                    &symbol,
                    entry.name,
                );
            }
            (Layout::Bsd | Layout::Darwin, _) => self.print_bsd(out, entry)?,
            (Layout::Posix, _) => self.print_posix(out, entry),
            (Layout::SysV, _) => self.print_sysv(out, entry),
        }
        Ok(())
    }

    #[inline]
    fn print_bsd(&self, out: &mut Text, entry: &Entry<'_>) -> Result<()> {
        let is_indirect = self.is_alias(entry);
        self.address(out, entry.address, entry.is_undefined || is_indirect);
        if self.options.print_size {
            self.number(out, entry.size, entry.is_undefined).byte(b' ');
        }
        out.byte(entry.letter);
        if let (b'-', Some(darwin)) = (entry.letter, &self.darwin) {
            macho::print_stab(out, &darwin.symbol(entry)?);
        }
        print_name(out.byte(b' '), entry);
        if let (true, Some(darwin)) = (is_indirect, &self.darwin) {
            let target = darwin.indirect_name(&darwin.symbol(entry)?).unwrap_or_default();
            out.text(" (indirect for ").text(target).byte(b')');
        }
        Ok(())
    }

    fn print_posix(&self, out: &mut Text, entry: &Entry<'_>) {
        print_name(out, entry);
        out.byte(b' ').byte(entry.letter).byte(b' ');
        match self.is_alias(entry) {
            true => _ = out.spaces(self.width),
            false => self.digits(out, self.column_address(entry), 1),
        }
        self.digits(out.byte(b' '), entry.size, 1);
    }

    /// Whether it is a Mach-O symbol that stands for another, and so has no address.
    #[inline]
    fn is_alias(&self, entry: &Entry<'_>) -> bool {
        self.darwin.is_some() && entry.letter == b'I'
    }

    /// The address in the layouts that always have a column for it.
    fn column_address(&self, entry: &Entry<'_>) -> u64 {
        if self.options.hide_addresses { 0 } else { entry.address }
    }

    fn print_sysv(&self, out: &mut Text, entry: &Entry<'_>) {
        let columns = self.elf.as_ref().map(|symbols| elf::type_and_section(symbols, entry.index));
        let (kind, section) = columns.unwrap_or_default();
        let is_blank = entry.is_undefined || self.is_alias(entry);
        self.number(
            out.left(entry.full_name(), 20).byte(b'|'),
            self.column_address(entry),
            is_blank,
        );
        out.text("|   ").byte(entry.letter).text("  |").right(&*kind, 18).byte(b'|');
        self.number(out, entry.size, entry.is_undefined).text("|     |").text(section);
    }

    #[inline]
    fn address<'t>(&self, out: &'t mut Text, value: u64, is_blank: bool) -> &'t mut Text {
        if self.options.hide_addresses { out } else { self.number(out, value, is_blank).byte(b' ') }
    }

    #[inline]
    fn number<'t>(&self, out: &'t mut Text, value: u64, is_blank: bool) -> &'t mut Text {
        if is_blank {
            return out.spaces(self.width);
        }
        self.digits(out, value, self.width);
        out
    }

    #[inline]
    fn digits(&self, out: &mut Text, value: u64, width: usize) {
        match self.options.radix {
            Radix::Hex => _ = out.hex(value, width),
            Radix::Decimal => write!(out, "{:0width$}", value.cast_signed()),
            Radix::Octal => write!(out, "{value:0width$o}"),
        }
    }
}

#[inline]
fn print_name(out: &mut Text, entry: &Entry<'_>) {
    entry.name_parts().iter().fold(out, |out, part| out.text(part));
}
