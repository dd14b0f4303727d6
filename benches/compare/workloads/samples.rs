//! Inputs that several workloads share.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use super::{Scratch, llvm_tool};

pub const ELF_HEADER: &str = "--- !ELF
FileHeader:
  Class:   ELFCLASS64
  Data:    ELFDATA2LSB
  Type:    ET_REL
  Machine: EM_X86_64
";

/// Writes `sample.c`, with this many functions.
pub fn write_c_source(scratch: &mut Scratch, functions: usize) {
    let mut source = String::from("extern int report(const char *, long);\n");
    for index in 0..functions {
        let (name, factor, shift) =
            (scratch.word(), scratch.random.u16(3..), scratch.random.u8(1..9));
        let _ = write!(
            source,
            "struct {name}_{index} {{ int count; long *items; float weight; }};
             long {name}{index}(struct {name}_{index} *list, long limit) {{
               long sum = 0;
               for (int i = 0; i < list->count && sum < limit; i++)
                 sum += list->items[i] * {factor} >> {shift};
               return sum > list->weight ? report(\"{name}\", sum) : sum;
             }}\n"
        );
    }
    scratch.write("sample.c", source);
}

/// Compiles `sample.o` with debug information.
pub fn compile_object(scratch: &mut Scratch, target: &str, functions: usize) {
    write_c_source(scratch, functions);
    scratch.llvm(&format!("clang --target={target} -g -O1 -c sample.c -o sample.o"));
}

/// Writes `symbols.yaml`, with 100,000 symbols and as many relocations.
pub fn write_symbol_table(scratch: &mut Scratch) {
    let names: Vec<_> =
        (0..100_000 * scratch.scale).map(|index| format!("{}_{index}", scratch.word())).collect();
    let mut yaml = format!(
        "{ELF_HEADER}Sections:\n  - Name: .text\n    Type: SHT_PROGBITS\n    Size: 64\n  \
         - Name: .rela.text\n    Type: SHT_RELA\n    Info: .text\n    Relocations:\n"
    );
    for index in 0..names.len() {
        let symbol = &names[scratch.random.usize(..names.len())];
        let _ = write!(
            yaml,
            "      - Offset: {:#x}\n        Symbol: {symbol}\n        Type:   R_X86_64_PLT32\n        Addend: -4\n",
            index * 8
        );
    }
    yaml += "Symbols:\n";
    for (index, name) in names.iter().enumerate() {
        let _ = write!(
            yaml,
            "  - Name:    {name}\n    Type:    STT_FUNC\n    Section: .text\n    Binding: STB_GLOBAL\n    Value:   {:#x}\n",
            index * 16
        );
    }
    scratch.write("symbols.yaml", yaml);
}

/// The program of LLVM or the system whose size is nearest to `size`.
pub fn real_program(size: u64) -> PathBuf {
    let folders = [llvm_tool(""), "/usr/bin".into()];
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let distance =
        |path: &PathBuf| fs::metadata(path).map_or(u64::MAX, |file| file.len().abs_diff(size));
    entries.map(|entry| entry.path()).min_by_key(distance).expect("LLVM has programs")
}
