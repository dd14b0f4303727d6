//! yaml2obj and obj2yaml.

use super::samples::{ELF_HEADER, compile_object, real_program, write_symbol_table};
use super::{CommandLine, Scratch, Workload};

pub fn all() -> Vec<Workload> {
    vec![
        Workload::fixed("yaml2obj", "small ELF", 2.0, |scratch| {
            described(scratch, "x86_64-linux", 1)
        }),
        Workload::fixed("yaml2obj", "small Mach-O with DWARF", 2.0, |scratch| {
            described(scratch, "arm64-apple-macos13", 1)
        }),
        Workload::fixed("yaml2obj", "COFF with CodeView, 1,000 functions", 2.0, |scratch| {
            described(scratch, "x86_64-windows-msvc", 1000)
        }),
        Workload::scaling("yaml2obj", "100,000 symbols and relocations", 2.0, |scratch| {
            write_symbol_table(scratch);
            CommandLine::of("--max-size=0 symbols.yaml")
        }),
        Workload::scaling("yaml2obj", "32 MB of hex", 3.0, long_hex),
        Workload::fixed("yaml2obj", "a 4 MB program", 2.0, |scratch| {
            // LLVM often cannot rebuild its own description of a program, but takes ours.
            let program = std::fs::read(real_program(4 << 20)).expect("it was just found");
            let yaml = objlit::yaml2obj::obj2yaml(&program, &Default::default());
            scratch.write("program.yaml", yaml.expect("it is a sound ELF file"));
            CommandLine::of("program.yaml")
        }),
        Workload::fixed("obj2yaml", "small ELF", 2.0, |scratch| {
            compile_object(scratch, "x86_64-linux", 1);
            CommandLine::of("sample.o")
        }),
        Workload::fixed("obj2yaml", "a 10 MB program", 3.0, |_| large_program()),
        Workload::fixed("obj2yaml", "the same with `--exact`", 1.0, |_| CommandLine {
            ours_only: Some("--exact"),
            ..large_program()
        }),
        Workload::scaling("obj2yaml", "100,000 symbols and relocations", 2.0, symbol_object),
        Workload::scaling("obj2yaml", "the same with `--exact`", 1.0, |scratch| CommandLine {
            ours_only: Some("--exact"),
            ..symbol_object(scratch)
        }),
    ]
}

fn described(scratch: &mut Scratch, target: &str, functions: usize) -> CommandLine {
    compile_object(scratch, target, functions);
    scratch.llvm("obj2yaml sample.o -o sample.yaml");
    CommandLine::of("sample.yaml")
}

fn long_hex(scratch: &mut Scratch) -> CommandLine {
    let mut content = vec![0; 16_000_000 * scratch.scale];
    scratch.random.fill(&mut content);
    let hex = const_hex::encode_upper(content);
    scratch.write(
        "hex.yaml",
        format!(
            "{ELF_HEADER}Sections:\n  - Name: .data\n    Type: SHT_PROGBITS\n    Content: {hex}\n"
        ),
    );
    CommandLine::of("--max-size=0 hex.yaml")
}

fn large_program() -> CommandLine {
    CommandLine::of(&real_program(10 << 20).to_string_lossy())
}

fn symbol_object(scratch: &mut Scratch) -> CommandLine {
    write_symbol_table(scratch);
    scratch.llvm("yaml2obj --max-size=0 symbols.yaml -o symbols.o");
    CommandLine::of("symbols.o")
}
