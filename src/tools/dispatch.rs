//! Choosing a tool from the program's name or its first argument.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use objlit_harness::Builtins;
use objlit_harness::tool::{Call, Stop, run_as_process};

use super::{BUILTINS, Builtin};

/// Runs a whole command line, program name first, and returns the exit status.
pub fn run_command_line(command_line: Vec<OsString>) -> i32 {
    let (program, args) = match command_line.split_first() {
        Some((program, args)) => (Path::new(program), args),
        None => (Path::new(""), &[][..]),
    };
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    match linked_tool(&name) {
        Some(tool) => run_as_process(&tool.run, &name, args),
        None => run_as_process(&objlit, "objlit", args),
    }
}

/// The tools that RUN lines can call: those with a name in LLVM, and `objlit` itself.
pub fn builtins() -> Builtins {
    let named = BUILTINS.iter().filter_map(|tool| Some((tool.llvm_name?, tool.run)));
    let all = named.chain([("objlit", objlit as _)]);
    all.map(|(name, run)| (name.to_owned(), Arc::new(run) as _)).collect()
}

/// The tool that a link stands for. Debian's names end in a version, as in `FileCheck-22`.
fn linked_tool(link: &str) -> Option<&'static Builtin> {
    let name = link.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
    BUILTINS.iter().find(|tool| tool.llvm_name == Some(name) || tool.subcommand == name)
}

/// `objlit SUBCOMMAND ...`.
pub(super) fn objlit(call: &mut Call<'_>) -> Result<(), Stop> {
    let Some((first, args)) = call.args.split_first() else {
        call.stderr.write_all(help().as_bytes())?;
        return Err(Stop::Status(1));
    };
    match &*first.to_string_lossy() {
        "help" | "--help" | "-help" | "-h" => Ok(call.stdout.write_all(help().as_bytes())?),
        "--version" | "-version" | "-V" => {
            Ok(writeln!(call.stdout, "objlit {}", env!("CARGO_PKG_VERSION"))?)
        }
        name => {
            let tool = linked_tool(name).ok_or_else(|| {
                Stop::Unsupported(format!("unknown subcommand '{name}'; see 'objlit --help'"))
            })?;
            call.name = tool.llvm_name.unwrap_or(tool.subcommand);
            call.args = args;
            (tool.run)(call)
        }
    }
}

fn help() -> String {
    let mut text = String::from(
        "Test compilers, linkers and binary tools the LLVM way\n\n\
         Usage: objlit SUBCOMMAND [ARGUMENTS]\n\nSubcommands:\n",
    );
    for tool in BUILTINS {
        let _ = writeln!(text, "  {:<12}{}", tool.subcommand, tool.summary);
    }
    text + "\n'objlit SUBCOMMAND --help' lists a tool's options.\n"
}
