//! The flags of `nm`.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use objlit_harness::tool::Refused;

use crate::views::nm::{Layout, Options, Order, Radix};

pub const REFUSED: Refused =
    Refused("line-numbers/l add-dyldinfo dyldinfo-only add-inlinedinfo no-rsrc");

/// The last of these counts.
const LAYOUTS: [&str; 5] = ["format", "bsd", "portability", "darwin", "just_symbols"];

/// List the symbols of ELF, COFF and Mach-O files, and of archives of them.
#[derive(Parser)]
#[group(skip)]
#[command(after_help = "@FILE stands for the arguments in that file.")]
pub struct Flags {
    /// The files to read, or - for standard input
    #[arg(default_value = "a.out")]
    pub files: Vec<PathBuf>,

    /// List the dynamic symbols of an ELF file instead
    #[arg(short = 'D', long)]
    dynamic: bool,
    /// Include the symbols that are for debuggers and linkers
    #[arg(short = 'a', long)]
    debug_syms: bool,
    /// Include the symbols that mark code and data on ARM, AArch64, C-SKY and RISC-V
    #[arg(long)]
    special_syms: bool,
    /// List only defined symbols
    #[arg(short = 'U', long)]
    defined_only: bool,
    /// List only undefined symbols
    #[arg(short = 'u', long)]
    undefined_only: bool,
    /// List only the symbols that other files can refer to
    #[arg(short = 'g', long)]
    extern_only: bool,
    /// Leave out weak symbols
    #[arg(short = 'W', long)]
    no_weak: bool,
    /// List the names that all the files define for others, each once
    #[arg(long)]
    pub export_symbols: bool,
    /// Skip ELF files that do not have addresses of this size
    #[arg(short = 'X', value_name = "BITS", default_value = "any", value_parser = ["32", "64", "32_64", "any"])]
    pub bits: String,

    /// Sort by address
    #[arg(short = 'n', short_alias = 'v', long)]
    numeric_sort: bool,
    /// Sort by size
    #[arg(long)]
    size_sort: bool,
    /// Keep the order of the symbol table
    #[arg(short = 'p', long)]
    no_sort: bool,
    /// Sort backwards
    #[arg(short = 'r', long)]
    reverse_sort: bool,

    /// The layout of the list
    #[arg(short = 'f', long, overrides_with_all = LAYOUTS)]
    format: Option<Format>,
    /// Short for --format=bsd
    #[arg(short = 'B', overrides_with_all = LAYOUTS)]
    bsd: bool,
    /// Short for --format=posix
    #[arg(short = 'P', long, overrides_with_all = LAYOUTS)]
    portability: bool,
    /// Short for --format=darwin
    #[arg(short = 'm', overrides_with_all = LAYOUTS)]
    darwin: bool,
    /// Short for --format=just-symbols
    #[arg(short = 'j', long = "just-symbol-name", overrides_with_all = LAYOUTS)]
    just_symbols: bool,
    /// The base of the numbers: octal, decimal or hexadecimal
    #[arg(short = 't', long, default_value = "x", value_parser = ["o", "d", "x"])]
    radix: String,
    /// Show C++ and Rust names as in the source
    #[arg(short = 'C', long, overrides_with = "no_demangle")]
    demangle: bool,
    /// Undo --demangle
    #[arg(long)]
    no_demangle: bool,
    /// Show each symbol's size too
    #[arg(short = 'S', long)]
    print_size: bool,
    /// Start each line with the file's name
    #[arg(short = 'A', short_alias = 'o', long)]
    print_file_name: bool,
    /// Show an archive's index first
    #[arg(short = 'M', long)]
    pub print_armap: bool,
    /// Do not say when a file has no symbols
    #[arg(long)]
    quiet: bool,

    /// The architectures of a universal binary to list, or all
    #[arg(long, value_delimiter = ',', help_heading = "Mach-O")]
    pub arch: Vec<String>,
    /// List only the symbols of one section
    #[arg(short = 's', num_args = 2, value_names = ["SEGMENT", "SECTION"], help_heading = "Mach-O")]
    section: Vec<String>,
    /// Show each symbol's fields as numbers
    #[arg(short = 'x', help_heading = "Mach-O")]
    raw_fields: bool,

    /// These turn off what is never done.
    #[arg(long, alias = "no-llvm-bc", hide = true)]
    no_dyldinfo: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Bsd,
    Posix,
    Sysv,
    Darwin,
    JustSymbols,
}

impl Flags {
    pub fn resolve(&self) -> Options {
        Options {
            layout: self.layout(),
            order: self.order(),
            radix: match self.radix.as_str() {
                "o" => Radix::Octal,
                "d" => Radix::Decimal,
                _ => Radix::Hex,
            },
            reverse_sort: self.reverse_sort,
            demangle: self.demangle,
            print_size: self.print_size || self.size_sort,
            hide_addresses: self.size_sort && !self.print_size,
            print_file_name: self.print_file_name,
            quiet: self.quiet,
            dynamic: self.dynamic,
            debug_syms: self.debug_syms,
            special_syms: self.special_syms,
            defined_only: self.defined_only || self.export_symbols,
            undefined_only: self.undefined_only,
            extern_only: self.extern_only || self.export_symbols,
            no_weak: self.no_weak,
            raw_fields: self.raw_fields,
            section: self.section.last_chunk().cloned().map(|[segment, name]| (segment, name)),
        }
    }

    fn layout(&self) -> Layout {
        match self.format {
            Some(Format::Posix) => Layout::Posix,
            Some(Format::Sysv) => Layout::SysV,
            Some(Format::Darwin) => Layout::Darwin,
            Some(Format::JustSymbols) => Layout::JustSymbols,
            None if self.portability => Layout::Posix,
            None if self.darwin => Layout::Darwin,
            None if self.just_symbols => Layout::JustSymbols,
            Some(Format::Bsd) | None => Layout::Bsd,
        }
    }

    fn order(&self) -> Order {
        match (self.no_sort, self.numeric_sort, self.size_sort) {
            (true, ..) => Order::Table,
            (_, true, _) => Order::Address,
            (.., true) => Order::Size,
            _ => Order::Name,
        }
    }
}
