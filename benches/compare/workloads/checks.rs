//! FileCheck and the small utilities.

use std::fmt::Write;

use super::samples::write_c_source;
use super::{CommandLine, Scratch, Workload};

pub fn all() -> Vec<Workload> {
    vec![
        Workload::fixed("FileCheck", "3 functions of assembly", 2.0, |scratch| {
            compiled(scratch, "", 3)
        }),
        Workload::fixed("FileCheck", "20 functions of IR", 2.0, |scratch| {
            compiled(scratch, "-emit-llvm", 20)
        }),
        Workload::scaling("FileCheck", "400,000 literal CHECK-NEXT", 3.0, literal_lines),
        Workload::scaling("FileCheck", "40,000 variables", 4.0, chained_variables),
        Workload::scaling("FileCheck", "1,000 regex CHECK-DAG, reversed", 20.0, reversed_dags),
        Workload::scaling("FileCheck", "implicit NOT, 100,000 lines", 10.0, implicit_not),
        Workload::scaling("count", "1,000,000 lines", 2.0, |scratch| {
            let lines = 1_000_000 * scratch.scale;
            scratch.write("input", "a line of output\n".repeat(lines));
            CommandLine::of(&lines.to_string()).reading("input")
        }),
        Workload::fixed("split-file", "3 parts", 2.0, |scratch| {
            scratch.write("input", "#--- a.s\nnop\n#--- b.c\nint b;\n#--- c.txt\ntext\n");
            CommandLine::of("input parts")
        }),
        Workload::fixed("not", "`false`", 2.0, |_| CommandLine::of("/bin/false")),
    ]
}

fn check(scratch: &Scratch, checks: String, input: impl AsRef<[u8]>) -> CommandLine {
    scratch.write("checks", checks);
    scratch.write("input", input);
    CommandLine::of("checks").reading("input")
}

/// Checks as a compiler's tests have them: a label a function, then lines with regexes and variables.
fn compiled(scratch: &mut Scratch, flags: &str, functions: usize) -> CommandLine {
    write_c_source(scratch, functions);
    let output = scratch.llvm(&format!("clang -O1 -S {flags} sample.c -o -"));
    let mut checks = String::new();
    for (index, line) in String::from_utf8_lossy(&output).lines().enumerate() {
        let words: Vec<_> = line.split_whitespace().collect();
        let _ = match (words.as_slice(), scratch.random.u8(..10)) {
            (["define", ..] | [".globl", ..], _) => {
                writeln!(checks, "; CHECK-LABEL: {}", line.trim())
            }
            ([name, "=", operation, ..], ..3) if name.starts_with('%') => {
                writeln!(checks, "; CHECK: [[V{index}:%.*]] = {operation}")
            }
            ([first, _, .., last], 3) => writeln!(checks, "; CHECK: {first} {{{{.*}}}} {last}"),
            ([_, _, ..], 4..7) => writeln!(checks, "; CHECK: {}", line.trim()),
            _ => Ok(()),
        };
    }
    check(scratch, checks, output)
}

fn literal_lines(scratch: &mut Scratch) -> CommandLine {
    let (mut checks, mut input) = (String::from("CHECK: start\n"), String::from("start\n"));
    for index in 0..400_000 * scratch.scale {
        let line = format!("movq {index}(%rsp), {}\n", scratch.word());
        checks += &format!("CHECK-NEXT: {line}");
        input += &format!("\t{line}");
    }
    check(scratch, checks, input)
}

fn chained_variables(scratch: &mut Scratch) -> CommandLine {
    let (mut checks, mut input) =
        (String::from("CHECK: [[V0:%.*]] = load\n"), String::from("  %v0 = load\n"));
    for index in 1..40_000 * scratch.scale {
        let (used, constant) = (index - 1, scratch.random.u16(..));
        let _ = writeln!(checks, "CHECK-NEXT: [[V{index}:%.*]] = add i32 [[V{used}]], {constant}");
        let _ = writeln!(input, "  %v{index} = add i32 %v{used}, {constant}");
    }
    check(scratch, checks, input)
}

fn reversed_dags(scratch: &mut Scratch) -> CommandLine {
    let names: Vec<_> =
        (0..1000 * scratch.scale).map(|index| format!("{}_{index}_end", scratch.word())).collect();
    let checks = names.iter().rev().map(|name| format!("CHECK-DAG: {{{{[0-9a-f]+}}}} T {name}\n"));
    let input: String =
        names.iter().map(|name| format!("{:016x} T {name}\n", scratch.random.u32(..))).collect();
    check(scratch, checks.collect(), input)
}

fn implicit_not(scratch: &mut Scratch) -> CommandLine {
    let (mut checks, mut input) = (String::new(), String::new());
    for index in 0..100_000 * scratch.scale {
        let _ = writeln!(input, "step {index}: compiling unit{}.c", scratch.random.u32(..));
        if index % 50 == 0 {
            let _ = writeln!(checks, "CHECK: step {index}:");
        }
    }
    let mut line = check(scratch, checks, input);
    line.args.push("--implicit-check-not={{warning|error}}".into());
    line
}
