//! The flags of `objdump`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Parser};
use objlit_harness::tool::{Refused, Stop};

use super::disassembly::DisassemblyFlags;
use crate::views::objdump::{Options, SectionFilter};

pub const REFUSED: Refused = Refused(
    "macho/m unwind-info/u dwarf fault-map-section raw-clang-ast source/S line-numbers/l prefix \
     prefix-strip debug-vars debug-inlined-funcs debug-indent build-id debuginfod \
     debug-file-directory disassembler-options/M disassembler-color x86-asm-syntax mllvm \
     symbol-description traceback-table pretty-pgo-analysis-map archive-member-offsets bind \
     chained-fixups data-in-code dis-symname dsym dyld-info dylib-id dylibs-used exports-trie \
     full-leading-addr function-starts indirect-symbols info-plist lazy-bind link-opt-hints \
     no-leading-headers no-symbolic-operands non-verbose objc-meta-data private-header rebase \
     rpaths universal-headers weak-bind mattr triple arch-name",
);

/// Show the headers, symbols, relocations and contents of ELF, COFF and Mach-O files.
#[derive(Parser)]
#[command(disable_help_flag = true, disable_version_flag = true)]
#[group(skip)]
#[command(after_help = "@FILE stands for the arguments in that file.")]
pub struct Flags {
    /// The files to read, or - for standard input
    #[arg(default_value = "a.out")]
    pub files: Vec<PathBuf>,

    /// Show -a, -f, -p, -h, -t and -r
    #[arg(short = 'x', long)]
    all_headers: bool,
    /// Show the header of each member of an archive
    #[arg(short = 'a', long)]
    archive_headers: bool,
    /// Show the architecture and the entry point
    #[arg(short = 'f', long)]
    file_headers: bool,
    /// Show the format's own headers: segments, dynamic table, imports, load commands
    #[arg(short = 'p', long)]
    private_headers: bool,
    /// List the sections
    #[arg(short = 'h', long, alias = "headers")]
    section_headers: bool,
    /// List the symbols
    #[arg(short = 't', long)]
    syms: bool,
    /// List the dynamic symbols
    #[arg(short = 'T', long)]
    dynamic_syms: bool,
    /// List the relocations
    #[arg(short = 'r', long)]
    reloc: bool,
    /// List the dynamic relocations
    #[arg(short = 'R', long)]
    dynamic_reloc: bool,
    /// Show the bytes of the sections
    #[arg(short = 's', long)]
    full_contents: bool,
    /// List the offloading images
    #[arg(long)]
    offloading: bool,
    /// Write each offloading image to a file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub extract_offloading: Option<PathBuf>,

    /// Show only this section; may be repeated
    #[arg(short = 'j', long, value_name = "NAME")]
    section: Vec<OsString>,
    /// Show only the symbols, relocations and code from this address
    #[arg(long, value_name = "ADDRESS", value_parser = crate::tools::unsigned_option)]
    start_address: Option<u64>,
    /// Show only the symbols, relocations and code up to this address
    #[arg(long, value_name = "ADDRESS", value_parser = crate::tools::unsigned_option)]
    stop_address: Option<u64>,
    /// Add this to the addresses of an ELF file's allocated sections and their symbols
    #[arg(long, value_name = "OFFSET", value_parser = crate::tools::unsigned_option)]
    adjust_vma: Option<u64>,
    /// Show load addresses in the list of sections, even if they equal the addresses
    #[arg(long)]
    show_lma: bool,
    /// Show C++ and Rust names as in the source
    #[arg(short = 'C', long)]
    demangle: bool,
    /// The architectures of a universal binary to show, or all
    #[arg(long)]
    pub arch: Vec<String>,

    /// These change nothing: lines are never cut, and debug files are never fetched.
    #[arg(short = 'w', long, alias = "no-debuginfod", hide = true)]
    wide: bool,
    /// Print help
    #[arg(long, alias = "help-hidden", action = ArgAction::Help)]
    help: (),
    /// Print the version
    #[arg(short = 'v', long, action = ArgAction::Version)]
    version: (),

    #[command(flatten)]
    disassembly: DisassemblyFlags,
}

impl Flags {
    pub fn resolve(&self) -> Result<Options, Stop> {
        if self.start_address.unwrap_or(0) >= self.stop_address.unwrap_or(u64::MAX) {
            return Err(Stop::error("start address should be less than stop address"));
        }
        Ok(Options {
            archive_headers: self.archive_headers || self.all_headers,
            file_headers: self.file_headers || self.all_headers,
            private_headers: self.private_headers || self.all_headers,
            section_headers: self.section_headers || self.all_headers,
            symbols: self.syms || self.all_headers,
            dynamic_symbols: self.dynamic_syms,
            relocations: self.reloc || self.all_headers,
            dynamic_relocations: self.dynamic_reloc,
            contents: self.full_contents,
            offloading: self.offloading,
            disassembly: self.disassembly.resolve(),
            sections: SectionFilter::new(
                self.section.iter().cloned().map(OsString::into_encoded_bytes),
            ),
            start_address: self.start_address,
            stop_address: self.stop_address,
            adjust_vma: self.adjust_vma.unwrap_or(0),
            show_lma: self.show_lma,
            demangle: self.demangle,
        })
    }
}
