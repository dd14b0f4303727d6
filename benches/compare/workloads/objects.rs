//! The inspector's tools.

use std::fmt::Write;

use super::samples::{compile_object, real_program, write_symbol_table};
use super::{CommandLine, Scratch, Workload};

const LIBRARY: &str = "/usr/lib/llvm-22/lib/libLLVM.so.22.1";

pub fn all() -> Vec<Workload> {
    vec![
        Workload::fixed("llvm-readelf", "`-W -a`, small object", 2.0, |scratch| {
            small(scratch, "-W -a").also_gnu("readelf")
        }),
        Workload::fixed("llvm-readelf", "`-W -s -r`, libLLVM", 4.0, |_| {
            library("-W -s -r").also_gnu("readelf")
        }),
        Workload::scaling("llvm-readelf", "`-W -s -r`, 100,000 symbols", 2.0, |scratch| {
            many_symbols(scratch, "-W -s -r").also_gnu("readelf")
        }),
        Workload::fixed("llvm-readobj", "`--all`, small object", 2.0, |scratch| {
            small(scratch, "--all")
        }),
        Workload::fixed("llvm-readobj", "`--dyn-syms --dyn-relocations`, libLLVM", 3.0, |_| {
            library("--dyn-syms --dyn-relocations")
        }),
        Workload::scaling("llvm-readobj", "`-s -r` as JSON, 100,000 symbols", 2.0, |scratch| {
            many_symbols(scratch, "-s -r --elf-output-style=JSON")
        }),
        Workload::fixed("llvm-nm", "small object", 2.0, |scratch| {
            small(scratch, "").also_gnu("nm")
        }),
        Workload::fixed("llvm-nm", "`-D`, libLLVM", 2.0, |_| library("-D").also_gnu("nm")),
        Workload::fixed("llvm-nm", "`-D -C`, libLLVM", 2.0, |_| library("-D -C").also_gnu("nm")),
        Workload::scaling("llvm-nm", "100,000 symbols", 2.0, |scratch| {
            many_symbols(scratch, "").also_gnu("nm")
        }),
        Workload::fixed("llvm-objdump", "`-x -s`, small object", 2.0, |scratch| {
            small(scratch, "-x -s").also_gnu("objdump")
        }),
        Workload::scaling("llvm-objdump", "`-t -r`, 100,000 symbols", 2.0, |scratch| {
            many_symbols(scratch, "-t -r").also_gnu("objdump")
        }),
        Workload::scaling("llvm-objdump", "`-d`, 10 MB of gfx90a code", 5.0, gpu_code),
        Workload::fixed("llvm-objcopy", "`--add-section`, small object", 2.0, |scratch| {
            let mut line = small(scratch, "--add-section .source=sample.c").also_gnu("objcopy");
            line.args.push("copy.o".into());
            line
        }),
        Workload::fixed("llvm-objcopy", "`--add-section`, a 10 MB program", 2.0, |scratch| {
            scratch.write("note", "a new section");
            let program = real_program(10 << 20);
            let words = format!("--add-section .new=note {} copy", program.display());
            CommandLine::of(&words).also_gnu("objcopy")
        }),
        Workload::fixed("llvm-dwarfdump", "small object", 2.0, |scratch| {
            small(scratch, "--debug-info")
        }),
        Workload::scaling("llvm-dwarfdump", "2,000 functions", 2.0, |scratch| {
            compile_object(scratch, "x86_64-linux", 2000 * scratch.scale);
            CommandLine::of("--debug-info --debug-line sample.o")
        }),
    ]
}

fn small(scratch: &mut Scratch, flags: &str) -> CommandLine {
    compile_object(scratch, "x86_64-linux", 3);
    CommandLine::of(&format!("{flags} sample.o"))
}

fn library(flags: &str) -> CommandLine {
    CommandLine::of(&format!("{flags} {LIBRARY}"))
}

fn many_symbols(scratch: &mut Scratch, flags: &str) -> CommandLine {
    write_symbol_table(scratch);
    scratch.llvm("yaml2obj --max-size=0 symbols.yaml -o symbols.o");
    CommandLine::of(&format!("{flags} symbols.o"))
}

/// A compiler's kernels, repeated under new names until they fill the size.
fn gpu_code(scratch: &mut Scratch) -> CommandLine {
    compile_object(scratch, "amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib", 50);
    scratch.llvm("llvm-objcopy --dump-section .text=code sample.o");
    let len = std::fs::read(scratch.path("code")).expect("it was dumped").len();
    let mut assembly = String::new();
    for index in 0..(10_000_000 * scratch.scale).div_ceil(len) {
        let _ = writeln!(assembly, "kernel{index}:\n.incbin \"code\"");
    }
    scratch.write("gpu.s", assembly);
    scratch.llvm("llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj gpu.s -o gpu.o");
    CommandLine::of("-d gpu.o")
}
