//! What to show. Each view is declared once, as its flag.

use std::borrow::Cow;
use std::ffi::OsString;

use crate::inspect::demangle::demangle;
use crate::inspect::notes::NoteRegistry;
use crate::views::output::Syntax;

const ELF: &str = "ELF";
const COFF: &str = "COFF and PE";
const MACH_O: &str = "Mach-O";
const LAYOUT: &str = "Layout";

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

// The fields that `clap` skips are set by the command line from its other flags.
#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[arg(skip)]
    pub style: Style,
    #[arg(skip)]
    pub note_dumpers: NoteRegistry,
    #[arg(skip)]
    pub section_mapping: bool,
    #[arg(skip)]
    pub unwind: bool,
    #[arg(skip)]
    pub sort_symbols: Vec<SortKey>,

    /// Show the file header
    #[arg(short = 'h', long, alias = "file-headers")]
    pub file_header: bool,
    /// Show the section headers
    #[arg(short = 'S', long, visible_alias = "sections")]
    pub section_headers: bool,
    /// With each section header, show its bytes (not in GNU's style)
    #[arg(long, visible_alias = "sd")]
    pub section_data: bool,
    /// With each section header, show its relocations (not in GNU's style)
    #[arg(long, visible_alias = "sr")]
    pub section_relocations: bool,
    /// With each section header, show its symbols (not in GNU's style)
    #[arg(long, visible_alias = "st")]
    pub section_symbols: bool,
    /// Show the relocations
    #[arg(short, long, visible_alias = "relocations")]
    pub relocs: bool,
    /// Show the symbols; in GNU's style, the dynamic ones too
    #[arg(short, long, visible_alias = "syms")]
    pub symbols: bool,
    /// Show the libraries that the file needs
    #[arg(long)]
    pub needed_libs: bool,
    /// Show the symbols whose addresses are significant
    #[arg(long)]
    pub addrsig: bool,
    /// Show the call graph profile
    #[arg(long, alias = "elf-cg-profile")]
    pub cg_profile: bool,
    /// Show the strings in a section, chosen by name or index
    #[arg(short = 'p', long, value_name = "SECTION", allow_hyphen_values = true)]
    pub string_dump: Vec<OsString>,
    /// Show the bytes of a section, chosen by name or index
    #[arg(short = 'x', long, value_name = "SECTION", allow_hyphen_values = true)]
    pub hex_dump: Vec<OsString>,

    /// Show the section headers at length, in GNU's style
    #[arg(short = 't', long, help_heading = ELF)]
    pub section_details: bool,
    /// Show the segments
    #[arg(short = 'l', long, visible_alias = "segments", help_heading = ELF)]
    pub program_headers: bool,
    /// Show the dynamic table
    #[arg(short, long, visible_alias = "dynamic", help_heading = ELF)]
    pub dynamic_table: bool,
    /// Show the relocations that the dynamic table points to
    #[arg(long, help_heading = ELF)]
    pub dyn_relocations: bool,
    /// Show the dynamic symbols
    #[arg(long, visible_aliases = ["dyn-symbols", "dt"], help_heading = ELF)]
    pub dyn_syms: bool,
    /// Show the dynamic symbols by hash bucket, in GNU's style
    #[arg(long, help_heading = ELF)]
    pub hash_symbols: bool,
    /// Show the System V hash table
    #[arg(long, help_heading = ELF)]
    pub hash_table: bool,
    /// Show the GNU hash table
    #[arg(long, help_heading = ELF)]
    pub gnu_hash_table: bool,
    /// Show how long the hash buckets are
    #[arg(short = 'I', long, alias = "elf-hash-histogram", help_heading = ELF)]
    pub histogram: bool,
    /// Show the symbol versions
    #[arg(short = 'V', long, help_heading = ELF)]
    pub version_info: bool,
    /// Show the section groups
    #[arg(short = 'g', long, alias = "elf-section-groups", help_heading = ELF)]
    pub section_groups: bool,
    /// Show the notes
    #[arg(short, long, help_heading = ELF)]
    pub notes: bool,
    /// Show the build attributes, or MIPS's ABI flags and options
    #[arg(short = 'A', long, help_heading = ELF)]
    pub arch_specific: bool,
    /// Show the libraries that an object asks the linker for
    #[arg(long, help_heading = ELF)]
    pub dependent_libraries: bool,
    /// Show the options that an object gives the linker
    #[arg(long, help_heading = ELF)]
    pub elf_linker_options: bool,
    /// Show AArch64's memory tagging
    #[arg(long, help_heading = ELF)]
    pub memtag: bool,
    /// Show the stack size of each function
    #[arg(long, help_heading = ELF)]
    pub stack_sizes: bool,

    /// Show the imports
    #[arg(long, help_heading = COFF)]
    pub coff_imports: bool,
    /// Show the exports
    #[arg(long, help_heading = COFF)]
    pub coff_exports: bool,
    /// Show the linker directives
    #[arg(long, help_heading = COFF)]
    pub coff_directives: bool,
    /// Show the base relocations
    #[arg(long, help_heading = COFF)]
    pub coff_basereloc: bool,
    /// Show the debug directory
    #[arg(long, help_heading = COFF)]
    pub coff_debug_directory: bool,
    /// Show the TLS directory
    #[arg(long, help_heading = COFF)]
    pub coff_tls_directory: bool,
    /// Show the string table
    #[arg(long, help_heading = COFF)]
    pub string_table: bool,

    /// Show the ranges of data among code
    #[arg(long, help_heading = MACH_O)]
    pub macho_data_in_code: bool,
    /// Show the indirect symbols
    #[arg(long, help_heading = MACH_O)]
    pub macho_indirect_symbols: bool,
    /// Show the options that an object gives the linker
    #[arg(long, help_heading = MACH_O)]
    pub macho_linker_options: bool,
    /// Show the segments
    #[arg(long, help_heading = MACH_O)]
    pub macho_segment: bool,
    /// Show the earliest version of the system
    #[arg(long, help_heading = MACH_O)]
    pub macho_version_min: bool,
    /// Show the LC_DYSYMTAB command
    #[arg(long, help_heading = MACH_O)]
    pub macho_dysymtab: bool,

    /// Demangle symbol names
    #[arg(short = 'C', long, overrides_with = "no_demangle", help_heading = LAYOUT)]
    pub demangle: bool,
    /// Decompress a section for --string-dump and --hex-dump
    #[arg(short = 'z', long, help_heading = LAYOUT)]
    pub decompress: bool,
    /// Give each field of a relocation a line
    #[arg(long, help_heading = LAYOUT)]
    pub expand_relocs: bool,
    /// Name each symbol's section, in GNU's style
    #[arg(short = 'X', long, help_heading = LAYOUT)]
    pub extra_sym_info: bool,
    /// Indent the JSON
    #[arg(long, help_heading = LAYOUT)]
    pub pretty_print: bool,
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
