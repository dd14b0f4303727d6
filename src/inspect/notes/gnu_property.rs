//! The program properties in `NT_GNU_PROPERTY_TYPE_0`.

use super::Note;
use crate::inspect::elf::Fields;
use crate::inspect::elf::constants::*;

const STACK_SIZE: u32 = 1;
const NO_COPY_ON_PROTECTED: u32 = 2;
const AARCH64_PAUTH: u32 = 0xc000_0001;
const PAUTH_LLVM_LINUX: u64 = 0x1000_0002;

const X86_FEATURES: &str = "x86 x87 MMX XMM YMM ZMM FXSR XSAVE XSAVEOPT XSAVEC";
const X86_LEVELS: &str = "x86-64-baseline x86-64-v2 x86-64-v3 x86-64-v4";
const PAUTH_FEATURES: &str = "Intrinsics Calls Returns AuthTraps VTPtrAddressDiscrimination \
    VTPtrTypeDiscrimination InitFini InitFiniAddressDiscrimination ELFGOT IndirectGotos \
    TypeInfoVTPtrDiscrimination FPtrTypeDiscrimination";

pub(super) fn describe_all(note: &Note<'_>) -> Vec<String> {
    let mut properties = Vec::new();
    let mut fields = note.fields();
    while fields.rest.len() >= 8 {
        let (kind, size) = (fields.u32(), fields.u32());
        let padded = u64::from(size).next_multiple_of(note.encoding.word_size() as u64);
        if padded > fields.rest.len() as u64 {
            properties.push(format!("<corrupt type ({kind:#x}) datasz: {size:#x}>"));
            break;
        }
        properties.push(describe(
            note.machine,
            kind,
            note.encoding.fields(&fields.rest[..size as usize]),
        ));
        fields.rest = &fields.rest[padded as usize..];
    }
    if !fields.rest.is_empty() {
        properties.push("<corrupted GNU_PROPERTY_TYPE_0>".into());
    }
    properties
}

fn describe(machine: u16, kind: u32, mut data: Fields<'_>) -> String {
    let size = data.rest.len();
    let corrupt = || format!("<corrupt length: {size:#x}>");
    match (kind, flag_names(machine, kind)) {
        (STACK_SIZE, _) if size == data.encoding.word_size() => {
            format!("stack size: {:#x}", data.word())
        }
        (STACK_SIZE, _) => format!("stack size: {}", corrupt()),
        (NO_COPY_ON_PROTECTED, _) if size == 0 => "no copy on protected".into(),
        (NO_COPY_ON_PROTECTED, _) => format!("no copy on protected {}", corrupt()),
        (AARCH64_PAUTH, _) => {
            format!("    AArch64 PAuth ABI core info: {}", pointer_authentication(data))
        }
        (_, Some((label, names))) if size == 4 => format!("{label}: {}", flags(data.u32(), names)),
        (_, Some((label, _))) => format!("{label}: {}", corrupt()),
        (_, None) => format!("<application-specific type {kind:#x}>"),
    }
}

/// The label of a word of flags, and its bits from the lowest. Processors share numbers.
fn flag_names(machine: u16, kind: u32) -> Option<(&'static str, &'static str)> {
    Some(match (kind, machine) {
        (0xc000_0000, EM_AARCH64) => ("aarch64 feature", "BTI PAC GCS"),
        (0xc000_0000, EM_RISCV) => ("RISC-V feature", "ZICFILP-unlabeled ZICFISS ZICFILP-func-sig"),
        (0xc000_0002, EM_386 | EM_X86_64) => ("x86 feature", "IBT SHSTK"),
        (0xc000_8001, _) => ("x86 feature needed", X86_FEATURES),
        (0xc001_0001, _) => ("x86 feature used", X86_FEATURES),
        (0xc000_8002, _) => ("x86 ISA needed", X86_LEVELS),
        (0xc001_0002, _) => ("x86 ISA used", X86_LEVELS),
        _ => return None,
    })
}

fn flags(word: u32, names: &str) -> String {
    let mut set: Vec<_> = set_bits(word, names).map(String::from).collect();
    let known = names.split(' ').count();
    match word >> known << known {
        _ if word == 0 => set.push("<None>".into()),
        0 => {}
        unknown => set.push(format!("<unknown flags: {unknown:#x}>")),
    }
    set.join(", ")
}

/// Those of the space-separated `names` whose bits are set, where the first is the lowest.
pub(super) fn set_bits(word: u32, names: &str) -> impl Iterator<Item = &str> {
    names.split(' ').enumerate().filter(move |(bit, _)| word >> bit & 1 != 0).map(|(_, name)| name)
}

fn pointer_authentication(mut data: Fields<'_>) -> String {
    if data.rest.len() != 16 {
        return format!("<corrupted size: expected 16, got {}>", data.rest.len());
    }
    let (platform, version) = (data.u64(), data.u64());
    let name = match platform {
        0 => "invalid",
        1 => "baremetal",
        PAUTH_LLVM_LINUX => "llvm_linux",
        _ => "unknown",
    };
    let text = format!("platform {platform:#x} ({name}), version {version:#x}");
    let feature = |(bit, name)| {
        format!("{}PointerAuth{name}", if version >> bit & 1 == 0 { "!" } else { "" })
    };
    let features: Vec<_> = PAUTH_FEATURES.split(' ').enumerate().map(feature).collect();
    match platform {
        PAUTH_LLVM_LINUX if version >> features.len() != 0 => format!("{text} (unknown)"),
        PAUTH_LLVM_LINUX => format!("{text} ({})", features.join(", ")),
        _ => text,
    }
}
