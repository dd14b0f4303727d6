//! The command lines, one module each. The binary and the runner's shell call the same ones.

mod count;
mod dispatch;
mod dwarfdump;
mod filecheck;
mod links;
mod lint;
mod lit;
mod nm;
mod not;
mod obj2yaml;
mod objcopy;
mod objdump;
mod parts;
mod readobj;
mod split_file;
mod yaml2obj;

use objlit_harness::tool::{Call, Stop};

pub use dispatch::{builtins, run_command_line};
pub use readobj::ObjectReader;

/// A tool of the `objlit` binary.
#[derive(Clone, Copy)]
pub struct Builtin {
    /// Its name after `objlit`.
    pub subcommand: &'static str,
    /// Its name in LLVM, if it can stand in for a tool there.
    pub llvm_name: Option<&'static str>,
    /// What it does, in one line.
    pub summary: &'static str,
    /// The tool itself.
    pub run: fn(&mut Call<'_>) -> Result<(), Stop>,
}

/// Every tool, in the order that `objlit --help` lists them.
pub static BUILTINS: &[Builtin] = &[
    Builtin {
        subcommand: "lit",
        llvm_name: Some("lit"),
        summary: "Run a suite of tests",
        run: lit::run,
    },
    Builtin {
        subcommand: "filecheck",
        llvm_name: Some("FileCheck"),
        summary: "Match text against the CHECK lines of a file",
        run: filecheck::run,
    },
    Builtin {
        subcommand: "yaml2obj",
        llvm_name: Some("yaml2obj"),
        summary: "Build an object file from a YAML description",
        run: yaml2obj::run,
    },
    Builtin {
        subcommand: "obj2yaml",
        llvm_name: Some("obj2yaml"),
        summary: "Describe an object file in YAML",
        run: obj2yaml::run,
    },
    Builtin {
        subcommand: "readobj",
        llvm_name: Some("llvm-readobj"),
        summary: "Show the structures of an object file",
        run: readobj::run_readobj,
    },
    Builtin {
        subcommand: "readelf",
        llvm_name: Some("llvm-readelf"),
        summary: "Show the structures of an ELF file, in GNU's layout",
        run: readobj::run_readelf,
    },
    Builtin {
        subcommand: "objdump",
        llvm_name: Some("llvm-objdump"),
        summary: "Show headers, symbols, contents and GPU code",
        run: objdump::run,
    },
    Builtin {
        subcommand: "nm",
        llvm_name: Some("llvm-nm"),
        summary: "List the symbols of an object file",
        run: nm::run,
    },
    Builtin {
        subcommand: "objcopy",
        llvm_name: Some("llvm-objcopy"),
        summary: "Add, replace or extract a section",
        run: objcopy::run,
    },
    Builtin {
        subcommand: "dwarfdump",
        llvm_name: None,
        summary: "Show or verify DWARF, in object files and PTX",
        run: dwarfdump::run,
    },
    Builtin {
        subcommand: "lint",
        llvm_name: None,
        summary: "Find mistakes that let a test pass silently",
        run: lint::run,
    },
    Builtin {
        subcommand: "not",
        llvm_name: Some("not"),
        summary: "Run a command, and invert its status",
        run: not::run,
    },
    Builtin {
        subcommand: "count",
        llvm_name: Some("count"),
        summary: "Check how many lines standard input has",
        run: count::run,
    },
    Builtin {
        subcommand: "split-file",
        llvm_name: Some("split-file"),
        summary: "Split a file at its '--- name' lines",
        run: split_file::run,
    },
    Builtin {
        subcommand: "links",
        llvm_name: None,
        summary: "Make links to this program under LLVM's tool names",
        run: links::run,
    },
];

/// The value of an option that is a number, in any base that LLVM takes.
fn unsigned_option(text: &str) -> Result<u64, &'static str> {
    objlit_formats::parse_unsigned(text).ok_or("expected a non-negative integer")
}
