//! The names of DWARF's register numbers, for the common processors.

use std::borrow::Cow;

use object::Architecture::*;

use super::Subject;

pub(super) fn name(subject: &Subject<'_>, number: u64) -> Option<Cow<'static, str>> {
    if subject.ptx.is_some() {
        return spelt(number).map(Cow::Owned);
    }
    let listed = |names: &'static str, first: u64| {
        names.split(' ').nth((number - first) as usize).map(Cow::Borrowed)
    };
    let numbered =
        |prefix: &str, first: u64| Some(Cow::Owned(format!("{prefix}{}", number - first)));
    match (subject.sections.architecture, number) {
        (X86_64 | X86_64_X32, ..=16) => {
            listed("RAX RDX RCX RBX RSI RDI RBP RSP R8 R9 R10 R11 R12 R13 R14 R15 RIP", 0)
        }
        (X86_64 | X86_64_X32, 17..=32) => numbered("XMM", 17),
        (X86_64 | X86_64_X32, 33..=40) => numbered("ST", 33),
        (I386, ..=8) => listed("EAX ECX EDX EBX ESP EBP ESI EDI EIP", 0),
        (I386, 11..=18) => numbered("ST", 11),
        (I386, 21..=28) => numbered("XMM", 21),
        (Aarch64 | Aarch64_Ilp32, ..=30) => numbered("W", 0),
        (Aarch64 | Aarch64_Ilp32, 31) => listed("WSP", 31),
        (Aarch64 | Aarch64_Ilp32, 64..=95) => numbered("B", 64),
        (Arm, ..=12) => numbered("R", 0),
        (Arm, 13..=15) => listed("SP LR PC", 13),
        (Arm, 256..=287) => numbered("D", 256),
        (Riscv32 | Riscv64 | PowerPc64, ..=31) => numbered("X", 0),
        (PowerPc | Hexagon | LoongArch32 | LoongArch64, ..=31) => numbered("R", 0),
        _ => None,
    }
}

/// The number of a PTX register is its name, such as `%r1`, read as an integer.
fn spelt(number: u64) -> Option<String> {
    let name = &number.to_be_bytes()[number.leading_zeros() as usize / 8..];
    (name.starts_with(b"%") && name.iter().all(u8::is_ascii_graphic))
        .then(|| String::from_utf8_lossy(name).into_owned())
}
