//! What to show, once the flags are resolved.

use std::borrow::Cow;
use std::ffi::OsString;

use crate::inspect::demangle::demangle;
use crate::views::output::Syntax;

/// The layout of the output.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// Nested `Label: value` lines.
    #[default]
    Llvm,
    /// GNU readelf's tables for ELF, and LLVM's style for the other formats.
    Gnu,
    /// The structure of LLVM's style, as JSON.
    Json,
}

/// A key of `--sort-symbols`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SortKey {
    Name,
    Type,
}

/// The views to show, and how. Most fields are the flag of the same name.
#[derive(Default)]
pub struct Options {
    pub style: Style,
    pub pretty_print: bool,
    pub demangle: bool,
    pub decompress: bool,
    pub expand_relocs: bool,
    pub extra_sym_info: bool,
    pub sort_symbols: Vec<SortKey>,

    pub file_header: bool,
    pub section_headers: bool,
    pub section_data: bool,
    pub section_relocations: bool,
    pub section_symbols: bool,
    pub needed_libs: bool,
    pub relocs: bool,
    /// Only `--all` sets it.
    pub unwind: bool,
    pub symbols: bool,
    pub string_table: bool,
    pub addrsig: bool,
    pub cg_profile: bool,
    pub offloading: bool,
    pub string_dump: Vec<OsString>,
    pub hex_dump: Vec<OsString>,

    pub section_details: bool,
    pub program_headers: bool,
    pub section_mapping: bool,
    pub dynamic_table: bool,
    pub dyn_relocations: bool,
    pub dyn_syms: bool,
    pub hash_symbols: bool,
    pub hash_table: bool,
    pub gnu_hash_table: bool,
    pub histogram: bool,
    pub version_info: bool,
    pub dependent_libraries: bool,
    pub elf_linker_options: bool,
    pub arch_specific: bool,
    pub section_groups: bool,
    pub notes: bool,
    pub memtag: bool,
    pub stack_sizes: bool,

    pub coff_imports: bool,
    pub coff_exports: bool,
    pub coff_directives: bool,
    pub coff_basereloc: bool,
    pub coff_debug_directory: bool,
    pub coff_tls_directory: bool,

    pub macho_data_in_code: bool,
    pub macho_indirect_symbols: bool,
    pub macho_linker_options: bool,
    pub macho_segment: bool,
    pub macho_version_min: bool,
    pub macho_dysymtab: bool,
}

impl Options {
    /// How the structured printer writes.
    pub fn syntax(&self) -> Syntax {
        match self.style {
            Style::Json if self.pretty_print => Syntax::PrettyJson,
            Style::Json => Syntax::Json,
            Style::Llvm | Style::Gnu => Syntax::Llvm,
        }
    }

    /// A symbol's name, demangled if that was asked for.
    #[inline]
    pub fn symbol_name<'a>(&self, name: &'a [u8]) -> Cow<'a, [u8]> {
        if self.demangle { demangle(name) } else { name.into() }
    }
}
