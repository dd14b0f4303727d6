//! What to show, once the flags are resolved.

use std::borrow::Cow;
use std::cell::Cell;

use crate::inspect::demangle::demangle;
use crate::views::disassembly;

/// The views to show, and how.
#[derive(Default)]
pub struct Options {
    pub archive_headers: bool,
    pub file_headers: bool,
    pub private_headers: bool,
    pub section_headers: bool,
    pub symbols: bool,
    pub dynamic_symbols: bool,
    pub relocations: bool,
    pub dynamic_relocations: bool,
    pub contents: bool,
    pub offloading: bool,
    pub disassembly: Option<disassembly::Options>,

    pub sections: SectionFilter,
    pub start_address: Option<u64>,
    pub stop_address: Option<u64>,
    /// What to add to the addresses in an ELF file's allocated sections.
    pub adjust_vma: u64,
    pub show_lma: bool,
    pub demangle: bool,
}

impl Options {
    pub fn shows_anything(&self) -> bool {
        let headers = self.archive_headers
            || self.file_headers
            || self.private_headers
            || self.section_headers;
        let tables =
            self.symbols || self.dynamic_symbols || self.relocations || self.dynamic_relocations;
        headers || tables || self.contents || self.offloading || self.disassembly.is_some()
    }

    /// Whether a symbol or relocation is between the start and stop addresses, both included.
    #[inline]
    pub(super) fn covers(&self, address: u64) -> bool {
        (self.start_address.unwrap_or(0)..=self.stop_address.unwrap_or(u64::MAX)).contains(&address)
    }

    #[inline]
    pub fn symbol_name<'a>(&self, name: &'a [u8]) -> Cow<'a, [u8]> {
        if self.demangle { demangle(name) } else { name.into() }
    }
}

/// The names given to `--section`, and whether a file has had each. No names select everything.
#[derive(Default)]
pub struct SectionFilter(Vec<(Vec<u8>, Cell<bool>)>);

impl SectionFilter {
    pub fn new(names: impl Iterator<Item = Vec<u8>>) -> Self {
        let mut names: Vec<_> = names.map(|name| (name, Cell::new(false))).collect();
        names.sort_unstable();
        names.dedup();
        Self(names)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether to show the section with this name, which counts as found from now on.
    pub fn selects(&self, name: &[u8]) -> bool {
        let found = self.0.binary_search_by(|(wanted, _)| wanted.as_slice().cmp(name));
        found.map(|at| self.0[at].1.set(true)).is_ok() || self.is_empty()
    }

    /// The names, if none of them was found.
    pub fn all_missing(&self) -> impl Iterator<Item = &[u8]> {
        let is_none_found = self.0.iter().all(|(_, is_found)| !is_found.get());
        self.0.iter().filter(move |_| is_none_found).map(|(name, _)| name.as_slice())
    }
}
