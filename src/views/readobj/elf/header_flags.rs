//! The flags of the file header that are set, with LLVM's name and GNU's word for each.

use objlit_formats::{Constant, Names, names};

use crate::inspect::elf::Header;
use crate::inspect::elf::constants::*;

const CUDA_PROCESSORS: [u64; 27] = [
    20, 21, 30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 101,
    103, 110, 120, 121,
];

names! {
    static SPARC_WORDS = {
        "V8+ ABI" = 0x100, "Sun UltraSPARC I extensions" = 0x200,
        "HAL/Fujitsu R1 extensions" = 0x400, "Sun UltraSPARC III extensions" = 0x800,
        "Partial Store Ordering" = 1; 3, "Relaxed Memory Ordering" = 2; 3,
    }
}

pub struct Flag {
    pub name: String,
    pub word: String,
    pub value: u64,
}

/// The flags in GNU's order, or none if the file's version gives them an unknown meaning.
pub fn set_flags(header: &Header) -> Option<Vec<Flag>> {
    let bits = u64::from(header.flags);
    let known = header_flags(header.machine).iter();
    Some(match header.machine {
        EM_MIPS => {
            let mut flags = select(known, bits, mips_word);
            flags.sort_by_key(|flag| flag.value);
            flags
        }
        // The two bits of the float ABI are shown one by one, and then together.
        EM_RISCV => {
            select(known.map(|flag| Constant { mask: flag.value, ..flag }), bits, riscv_word)
        }
        EM_AVR => {
            select(known, bits, |name| name.replace("EF_AVR_LINKRELAX_PREPARED", "relaxable"))
        }
        EM_LOONGARCH => select(known, bits, |name| {
            name.replace("EF_LOONGARCH_ABI_", "")
                .replace("EF_LOONGARCH_OBJABI_V", "OBJ_v")
                .replace('_', "-")
        }),
        EM_XTENSA => select(known, bits, str::to_string),
        EM_SPARC32PLUS | EM_SPARCV9 => sparc_flags(bits),
        EM_AMDGPU => amdgpu_flags(header)?,
        EM_CUDA => cuda_flags(header),
        _ => Vec::new(),
    })
}

fn select(known: impl Iterator<Item = Constant>, bits: u64, word: fn(&str) -> String) -> Vec<Flag> {
    (known.filter(|flag| flag.value != 0 && flag.is_set_in(bits)))
        .map(|flag| Flag { name: flag.name.into(), word: word(flag.name), value: flag.value })
        .collect()
}

fn last_part(name: &str) -> String {
    name.rsplit('_').next().unwrap_or(name).to_lowercase()
}

fn mips_word(name: &str) -> String {
    match last_part(name) {
        last if last == "m16" => "mips16".into(),
        last if name.contains("_MACH_LS") => last.replace("ls", "loongson-"),
        last if name.contains("_ARCH_") && !name.contains("_ASE_") => format!("mips{last}"),
        last => last,
    }
}

fn riscv_word(name: &str) -> String {
    match name.contains("_FLOAT_ABI_") {
        true => format!("{}-float ABI", last_part(name)),
        false => last_part(name).to_uppercase(),
    }
}

fn sparc_flags(bits: u64) -> Vec<Flag> {
    let name = |value| SPARC32PLUS_HEADER_FLAGS.name(value).or(SPARCV9_HEADER_FLAGS.name(value));
    let mut flags = select(SPARC_WORDS.iter(), bits, str::to_string);
    for flag in &mut flags {
        flag.name = name(flag.value).unwrap_or_default().into();
    }
    flags
}

fn amdgpu_flags(header: &Header) -> Option<Vec<Flag>> {
    const VERSION_6: u8 = 4;
    if header.abi_version > VERSION_6 {
        return None;
    }
    let generic =
        if header.abi_version == VERSION_6 { &AMDGPU_GENERIC_VERSIONS } else { &Names::EMPTY };
    let tables = [&AMDGPU_HEADER_FLAGS, amdgpu_feature_flags(header.abi_version), generic];
    Some(select(tables.into_iter().flat_map(Names::iter), header.flags.into(), amdgpu_word))
}

fn amdgpu_word(name: &str) -> String {
    let name = name.to_lowercase();
    match &name.split('_').skip(2).collect::<Vec<_>>()[..] {
        ["feature", feature, "on", _] => format!("{feature}+"),
        ["feature", feature, "off", _] => format!("{feature}-"),
        ["feature", feature, ..] => feature.to_string(),
        ["generic", _, version] => format!("generic_{version}"),
        parts => parts.get(2..).unwrap_or_default().join("-"),
    }
}

/// Up to version 7 of the ABI the processor is in the first byte, and later in the second.
fn cuda_flags(header: &Header) -> Vec<Flag> {
    let bits = u64::from(header.flags);
    let (shift, accelerated) = if header.abi_version <= 7 { (0, 0x800) } else { (8, 0x8) };
    let number = bits >> shift & 0xff;
    let flag = Flag {
        name: format!(
            "EF_CUDA_SM{number}{}",
            if shift == 0 { "" } else { " << EF_CUDA_SM_OFFSET" }
        ),
        word: format!("sm_{number}{}", if bits & accelerated != 0 { "a" } else { "" }),
        value: number << shift,
    };
    CUDA_PROCESSORS.contains(&number).then_some(flag).into_iter().collect()
}
