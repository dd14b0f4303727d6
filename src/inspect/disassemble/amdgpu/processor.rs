//! The processors, by their instruction sets.

use objlit_formats::elf::AMDGPU_HEADER_FLAGS;

use crate::inspect::{Error, Result};

/// The instruction sets of the family, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Generic,
    Gfx900,
    Gfx904,
    Gfx906,
    Gfx908,
    Gfx90a,
}

impl Level {
    pub fn of(processor: &str) -> Option<Self> {
        Some(match processor {
            "gfx9-generic" => Self::Generic,
            "gfx900" | "gfx902" | "gfx909" | "gfx90c" => Self::Gfx900,
            "gfx904" => Self::Gfx904,
            "gfx906" => Self::Gfx906,
            "gfx908" => Self::Gfx908,
            "gfx90a" => Self::Gfx90a,
            _ => return None,
        })
    }
}

/// The processor that `e_flags` names, as `--mcpu` spells it.
pub fn name_in(flags: u32) -> Result<String> {
    let machine = flags & 0xff;
    let constant = AMDGPU_HEADER_FLAGS.name(machine.into()).unwrap_or_default();
    let name = (constant.strip_prefix("EF_AMDGPU_MACH_AMDGCN_"))
        .or(constant.strip_prefix("EF_AMDGPU_MACH_R600_"))
        .ok_or_else(|| {
            Error::new(format_args!("e_flags names no known processor ({machine:#x}): use --mcpu"))
        })?;
    Ok(name.to_ascii_lowercase().replace('_', "-"))
}
