//! `-p` for Mach-O: the registers that a thread starts with.

use super::commands::Rows;
use crate::inspect::Result;
use crate::inspect::binary::Fields;
use crate::inspect::macho::{Command, Cpu};

// In a layout, `#` stands for the next register of 64 bits, and `%` for one of 32.
const I386: &str = "\t    eax % ebx    % ecx % edx %\n\t    edi % esi    % ebp % esp %\n\
    \t    ss  % eflags % eip % cs  %\n\t    ds  % es     % fs  % gs  %\n";
const X86_64: &str = "   rax  # rbx # rcx  #\n   rdx  # rdi # rsi  #\n   rbp  # rsp # r8   #\n    \
    r9  # r10 # r11  #\n   r12  # r13 # r14  #\n   r15  # rip #\nrflags  # cs  # fs   #\n    gs  #\n";
const ARM: &str = "\t    r0  % r1     % r2  % r3  %\n\t    r4  % r5     % r6  % r7  %\n\
    \t    r8  % r9     % r10 % r11 %\n\t    r12 % sp     % lr  % pc  %\n\t   cpsr %\n";
const ARM64: &str = "\t    x0  # x1  # x2  #\n\t    x3  # x4  # x5  #\n\t    x6  # x7  # x8  #\n\
    \t    x9  # x10 # x11 #\n\t    x12 # x13 # x14 #\n\t    x15 # x16 # x17 #\n\
    \t    x18 # x19 # x20 #\n\t    x21 # x22 # x23 #\n\t    x24 # x25 # x26 #\n\
    \t    x27 # x28 #  fp #\n\t     lr # sp  #  pc #\n\t   cpsr %\n";

pub(super) fn print(rows: &mut Rows<'_>, cpu: Cpu, command: &Command<'_>) -> Result<()> {
    let mut fields = command.fields();
    while let Some((flavor, count)) = fields.read::<(u32, u32)>() {
        let state =
            fields.rest.split_off(..4 * count as usize).ok_or_else(|| command.too_small())?;
        let (name, layout) = match (cpu.arch(), flavor) {
            ("i386", 1) => ("i386_THREAD_STATE", I386),
            ("x86_64", 4) => ("x86_THREAD_STATE64", X86_64),
            ("arm", 1) => ("ARM_THREAD_STATE", ARM),
            ("aarch64" | "aarch64_32", 6) => ("ARM_THREAD_STATE64", ARM64),
            _ => {
                rows.row("flavor", format_args!("{flavor} (unknown)")).row("count", count);
                rows.row("state", "(unknown)");
                continue;
            }
        };
        rows.row("flavor", name).row("count", format_args!("{name}_COUNT"));
        let mut registers = Fields { rest: state, ..fields };
        for byte in layout.bytes() {
            match byte {
                b'#' => rows.out.text("0x").hex(registers.u64(), 16),
                b'%' => rows.out.text("0x").hex(registers.u32(), 8),
                _ => rows.out.text([byte]),
            };
        }
    }
    Ok(())
}
