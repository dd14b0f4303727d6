//! The relocations that compilers put in debug sections.

use std::collections::BTreeSet;

use gimli::leb128;
use object::{
    BinaryFormat, Object, ObjectSymbol, Relocation, RelocationFlags, RelocationKind,
    RelocationTarget,
};
use objlit_formats::Names;
use objlit_formats::elf::relocation_types;

use crate::inspect::elf::Elf;
use crate::inspect::{Error, Result};

#[derive(Clone, Copy)]
enum Action {
    Set,
    Add,
    Subtract,
    /// Sets an offset from the thread's block, which points this far past its start.
    SetBiased(u64),
}

#[derive(Clone, Copy)]
enum Field {
    Bits(u8),
    Uleb128,
}

pub(super) struct Relocator<'f, 'a> {
    pub(super) file: &'f object::File<'a>,
    elf_types: &'static Names,
    pub(super) unapplied: BTreeSet<String>,
}

impl<'f, 'a> Relocator<'f, 'a> {
    pub(super) fn new(file: &'f object::File<'a>, data: &[u8]) -> Self {
        let elf = (file.format() == BinaryFormat::Elf).then(|| Elf::parse(data).ok()).flatten();
        let elf_types = elf.map_or(&Names::EMPTY, |elf| relocation_types(elf.machine()));
        Self { file, elf_types, unapplied: BTreeSet::new() }
    }

    /// Applies one relocation to the section's `bytes`.
    pub(super) fn apply(
        &mut self,
        relocation: &Relocation,
        bytes: &mut [u8],
        offset: u64,
    ) -> Result<()> {
        let symbol = match relocation.target() {
            RelocationTarget::Symbol(index) => self.file.symbol_by_index(index)?.address(),
            // Mach-O has already written an address within a section.
            _ if self.file.format() == BinaryFormat::MachO => return Ok(()),
            _ => 0,
        };
        let Some((action, field)) = self.classify(relocation) else { return Ok(()) };
        let value = symbol.wrapping_add_signed(relocation.addend());
        let update = |old: u64| match action {
            Action::Set if !relocation.has_implicit_addend() => value,
            Action::Set | Action::Add => old.wrapping_add(value),
            Action::Subtract => old.wrapping_sub(value),
            Action::SetBiased(bias) => old.wrapping_add(value).wrapping_sub(bias),
        };
        let place = usize::try_from(offset).ok().and_then(|offset| bytes.get_mut(offset..));
        let updated = place.and_then(|place| match field {
            Field::Bits(bits) => update_bits(place, bits, self.file.is_little_endian(), update),
            Field::Uleb128 => update_uleb128(place, update),
        });
        updated.ok_or_else(|| {
            Error::new(format_args!("the relocation at {offset:#x} does not fit in the section"))
        })
    }

    fn classify(&mut self, relocation: &Relocation) -> Option<(Action, Field)> {
        let name = match (relocation.kind(), relocation.flags()) {
            (RelocationKind::Absolute | RelocationKind::SectionOffset, _) => {
                return Some((Action::Set, Field::Bits(relocation.size())));
            }
            (_, RelocationFlags::Elf { r_type }) => {
                self.elf_types.name(u64::from(r_type.0 & 0xffff))
            }
            _ => None,
        };
        let known = name.and_then(by_name);
        if known.is_none() && relocation.kind() != RelocationKind::None {
            let name = name.map_or_else(|| format!("{:?}", relocation.flags()), String::from);
            self.unapplied
                .insert(format!("the relocation {name} is not supported, so its value is wrong"));
        }
        known
    }
}

/// Machines spell these alike: `R_RISCV_ADD32`, `R_LARCH_SUB_ULEB128`, `R_X86_64_DTPOFF64`.
fn by_name(name: &str) -> Option<(Action, Field)> {
    let (stem, field) = match name.strip_suffix("_ULEB128") {
        Some(stem) => (stem, Field::Uleb128),
        None => {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.trim_end_matches('_'), Field::Bits(name[stem.len()..].parse().ok()?))
        }
    };
    let action = match stem.rsplit('_').next()? {
        "ADD" => Action::Add,
        "SUB" => Action::Subtract,
        "DTPREL" if name.starts_with("R_PPC") || name.starts_with("R_MIPS") => {
            Action::SetBiased(0x8000)
        }
        "SET" | "ABS" | "ADDR" | "UA" | "DTPOFF" | "DTPREL" | "LDO" => Action::Set,
        // As in `R_HEX_32`.
        _ if stem.matches('_').count() == 1 => Action::Set,
        _ => return None,
    };
    Some((action, field))
}

fn update_bits(
    place: &mut [u8],
    bits: u8,
    is_little_endian: bool,
    update: impl Fn(u64) -> u64,
) -> Option<()> {
    let mask = u64::MAX.checked_shr(64u32.checked_sub(bits.into())?)?;
    let place = place.get_mut(..usize::from(bits.div_ceil(8)))?;
    let mut word = [0; 8];
    let stored = &mut word[..place.len()];
    stored.copy_from_slice(place);
    if !is_little_endian {
        stored.reverse();
    }
    let old = u64::from_le_bytes(word);
    place.copy_from_slice(&(old & !mask | update(old & mask) & mask).to_le_bytes()[..place.len()]);
    if !is_little_endian {
        place.reverse();
    }
    Some(())
}

/// The number keeps its length, as the assembler has left room for it.
fn update_uleb128(place: &mut [u8], update: impl Fn(u64) -> u64) -> Option<()> {
    let len = place.iter().position(|byte| byte & 0x80 == 0)? + 1;
    let mut value = update(
        leb128::read::unsigned(&mut gimli::EndianSlice::new(place, gimli::LittleEndian)).ok()?,
    );
    for byte in &mut place[..len] {
        *byte = *byte & 0x80 | value as u8 & 0x7f;
        value >>= 7;
    }
    Some(())
}
