//! The symbol lists of `nm`.

mod coff;
mod elf;
mod headings;
mod introsort;
mod layout;
mod macho;
mod sort;

use std::borrow::Cow;

pub use headings::{Origin, print_archive_index};

use super::output::Output;
use crate::inspect::binary::{Object, reading_ahead};
use crate::inspect::elf::{SymbolVersion, Versions};
use crate::inspect::{Error, Result};

/// The layout of a line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Bsd,
    Posix,
    SysV,
    Darwin,
    JustSymbols,
}

/// What the symbols are sorted by.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Name,
    Address,
    Size,
    Table,
}

/// The base of the numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Radix {
    Octal,
    Decimal,
    #[default]
    Hex,
}

/// Which symbols to show, and how. Most fields are the flag of the same name.
#[derive(Default)]
pub struct Options {
    pub layout: Layout,
    pub order: Order,
    pub radix: Radix,
    pub reverse_sort: bool,
    pub demangle: bool,
    pub print_size: bool,
    /// Set by `--size-sort` without `--print-size`, where sizes take the place of addresses.
    pub hide_addresses: bool,
    pub print_file_name: bool,
    pub quiet: bool,

    pub dynamic: bool,
    pub debug_syms: bool,
    pub special_syms: bool,
    pub defined_only: bool,
    pub undefined_only: bool,
    pub extern_only: bool,
    pub no_weak: bool,

    /// Show the fields of a Mach-O symbol as numbers.
    pub raw_fields: bool,
    /// Show only the symbols of this Mach-O segment and section.
    pub section: Option<(String, String)>,
}

/// A symbol of any format.
#[derive(Clone, Copy, Default)]
struct Entry<'a> {
    name: &'a [u8],
    version: SymbolVersion<'a>,
    address: u64,
    size: u64,
    /// Its place in the file's table.
    index: u32,
    /// The letter that stands for its kind.
    letter: u8,
    is_undefined: bool,
    /// Whether the filters let it through. The others still affect the order of equal symbols.
    is_shown: bool,
}

/// What the filters ask about a symbol.
#[derive(Clone, Copy)]
struct Traits {
    is_undefined: bool,
    is_global: bool,
    is_weak: bool,
}

impl Options {
    #[inline]
    fn selects(&self, traits: Traits) -> bool {
        let is_unwanted = if traits.is_undefined { self.defined_only } else { self.undefined_only };
        !(is_unwanted
            || (self.extern_only && !traits.is_global)
            || (self.no_weak && traits.is_weak))
    }
}

impl Traits {
    /// The letter of a defined symbol is a capital if other files can refer to it.
    #[inline]
    fn scoped(self, letter: u8) -> u8 {
        if self.is_global { letter.to_ascii_uppercase() } else { letter }
    }
}

impl<'a> Entry<'a> {
    /// The name, the `@` or `@@` before its version, and that version.
    #[inline]
    fn name_parts(&self) -> [&'a [u8]; 3] {
        let marks =
            if self.version.name.is_empty() { 0 } else { 1 + usize::from(self.version.is_default) };
        [self.name, &b"@@"[..marks], self.version.name]
    }

    fn full_name(&self) -> Cow<'a, [u8]> {
        if self.version.name.is_empty() {
            self.name.into()
        } else {
            self.name_parts().concat().into()
        }
    }
}

/// The symbols, or `None` if the file has none at all.
fn collect<'v, 'a: 'v>(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'a>,
    storage: &'v mut Storage<'a>,
) -> Result<Option<Vec<Entry<'v>>>> {
    match object {
        Object::Elf(elf) => elf::collect(out, options, elf, storage),
        _ if options.dynamic => Err(Error::new("File format has no dynamic symbol table")),
        Object::Coff(coff) => coff::collect(options, coff),
        Object::CoffImport(file) => {
            storage.names = file.symbols();
            Ok(Some(coff::collect_imports(options, file, &storage.names)))
        }
        Object::MachO(file) => macho::collect(options, file),
    }
}

/// The parts of names that are not in the file as such.
#[derive(Default)]
struct Storage<'a> {
    versions: Versions<'a>,
    names: Vec<Vec<u8>>,
    /// Why a name is missing. The other symbols are still listed.
    bad_name: Option<Error>,
}

/// Lists the symbols of one object.
pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    origin: &Origin<'_>,
    object: &Object<'_>,
) -> Result<()> {
    let mut storage = Storage::default();
    let entries = collect(out, options, object, &mut storage)?;
    origin.print_label(out, options);
    if entries.is_none() && !options.quiet {
        let prefix = origin.prefix(options.layout);
        out.write_stderr(&format!("{}no symbols\n", String::from_utf8_lossy(&prefix)));
    }
    let entries = entries.unwrap_or_default();
    let order = sort::order(&entries, options.order, options.reverse_sort);
    let sorted =
        reading_ahead(order.iter().map(|&at| &entries[at as usize]), |entry| Some(entry.name));
    layout::print_list(out, options, origin, object, sorted)?;
    storage.bad_name.map_or(Ok(()), Err)
}

/// The names that an object lets other files use, for `--export-symbols`.
pub fn exported_names(
    out: &mut Output<'_>,
    options: &Options,
    object: &Object<'_>,
) -> Result<Vec<Vec<u8>>> {
    let mut storage = Storage::default();
    let entries = collect(out, options, object, &mut storage)?.unwrap_or_default();
    let shown = entries.iter().filter(|entry| entry.is_shown);
    let names = shown.map(|entry| entry.full_name().into_owned()).collect();
    storage.bad_name.map_or(Ok(names), Err)
}
