//! What the views of COFF and Mach-O files share.

use objlit_harness::tool::Stop;
use rustc_hash::FxHashMap;

use super::Options;
use crate::inspect::binary::Encoding;
use crate::inspect::{Error, Result};
use crate::views::output::Printer;

type View<File> = fn(&mut Printer<'_>, &File, &Options) -> Result<()>;

/// Prints the views that are wanted. A damaged table ends the tool, as it does in LLVM.
pub(super) fn print_views<File>(
    p: &mut Printer<'_>,
    file: &File,
    options: &Options,
    views: &[(bool, View<File>)],
) -> std::result::Result<(), Stop> {
    let mut wanted = views.iter().filter(|(is_wanted, _)| *is_wanted);
    wanted.try_for_each(|(_, view)| view(p, file, options).map_err(|error| p.out.error(error)))
}

/// Only ELF has such a table.
pub(super) fn print_no_dynamic_symbols<File>(
    p: &mut Printer<'_>,
    _: &File,
    _: &Options,
) -> Result<()> {
    p.list("DynamicSymbols", |_| Ok(()))
}

impl Printer<'_> {
    /// `TITLE {` ... `}` around a section's relocations. JSON has its name and a list instead.
    pub(super) fn relocation_group<R>(
        &mut self,
        title: &str,
        section: &[u8],
        body: impl FnOnce(&mut Self) -> R,
    ) -> R {
        if !self.is_json() {
            return self.object(&format!("{title} {}", String::from_utf8_lossy(section)), body);
        }
        self.object("", |p| {
            p.string("Section", section);
            p.list("Relocations", body)
        })
    }

    /// `Label: name (6E 61 6D 65)`.
    pub(super) fn named_bytes(&mut self, label: &str, name: &[u8], bytes: &[u8]) {
        if self.is_json() {
            return self.object(label, |p| {
                p.string("Value", name);
                p.number("Offset", 0);
                p.number_list("Bytes", bytes.iter().copied());
            });
        }
        self.text(label, |out| {
            out.text(name).text(if name.is_empty() { "(" } else { " (" });
            for (index, &byte) in bytes.iter().enumerate() {
                out.spaces(index.min(1)).upper_hex(byte, 2);
            }
            out.byte(b')');
        });
    }
}

/// Symbols by the number of their section, so that no section has to search for its own.
pub(super) fn group_by_section<T>(
    symbols: impl Iterator<Item = T>,
    number: impl Fn(&T) -> i64,
) -> FxHashMap<i64, Vec<T>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    symbols.for_each(|symbol| groups.entry(number(&symbol)).or_default().push(symbol));
    groups
}

/// `--cg-profile`, for a table of two symbol indices and a weight for each edge.
pub(super) fn call_graph<'a>(
    p: &mut Printer<'_>,
    table: &[u8],
    is_big_endian: bool,
    symbol_name: impl Fn(u32) -> Result<&'a [u8]>,
) -> Result<()> {
    if !table.len().is_multiple_of(16) {
        return Err(Error::new("the call graph profile ends inside an entry"));
    }
    let mut edges = Encoding { is_64: true, is_big_endian }.records::<((u32, u32), u64)>(table);
    p.list("CGProfile", |p| {
        edges.try_for_each(|((from, to), weight)| {
            p.object("CGProfileEntry", |p| {
                p.named_number("From", symbol_name(from)?, from);
                p.named_number("To", symbol_name(to)?, to);
                p.number("Weight", weight);
                Ok(())
            })
        })
    })
}
