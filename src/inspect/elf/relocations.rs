//! Relocations, in each of their encodings.

use std::borrow::Cow;

use super::constants::*;
use super::cursor::Cursor;
use super::{Elf, Encoding, Fields, Record, Section, Table, android};
use crate::inspect::{Error, Result};

/// A packed table takes few bytes or none for an entry, so its size is no bound on the work.
const MAX_PACKED: u64 = 1 << 23;

pub(super) fn check_packed_count(count: u64) -> Result<()> {
    if count <= MAX_PACKED {
        return Ok(());
    }
    Err(Error::new(format_args!(
        "{count} packed relocations are more than the limit of {MAX_PACKED}"
    )))
}

/// How many addresses an entry of a RELR table stands for.
pub(crate) fn relr_entry_count(entry: u64) -> u64 {
    if entry & 1 == 0 { 1 } else { (entry.count_ones() - 1).into() }
}

/// One relocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relocation {
    /// `r_offset`.
    pub offset: u64,
    /// The index of its symbol, or 0.
    pub symbol: u32,
    /// Its type; see [`Elf::relocation_type_name`].
    pub kind: u32,
    /// `r_addend`, if the encoding has one.
    pub addend: Option<i64>,
}

/// `Elf_Rela`, or `Elf_Rel`, before its `r_info` is split.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Raw<const HAS_ADDEND: bool> {
    pub offset: u64,
    pub info: u64,
    pub addend: i64,
}

impl<const HAS_ADDEND: bool> Record for Raw<HAS_ADDEND> {
    fn size(encoding: Encoding) -> usize {
        (2 + usize::from(HAS_ADDEND)) * encoding.word_size()
    }

    #[inline]
    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        let (offset, info) = (fields.word(), fields.word());
        Self { offset, info, addend: if HAS_ADDEND { fields.signed_word() } else { 0 } }
    }
}

/// The relocations of one table.
#[derive(Clone, Debug)]
pub struct Relocations<'a> {
    entries: Entries<'a>,
    info: InfoLayout,
}

#[derive(Clone, Debug)]
pub(super) enum Entries<'a> {
    Rel(Table<'a, Raw<false>>),
    Rela(Table<'a, Raw<true>>),
    Unpacked { relocations: Vec<Relocation>, has_addends: bool },
}

#[derive(Clone, Copy, Debug)]
enum InfoLayout {
    Narrow,
    Wide,
    /// A 32-bit symbol and then four bytes of type, each in little-endian order.
    LittleMips64,
}

impl InfoLayout {
    #[inline]
    fn split<const HAS_ADDEND: bool>(self, raw: Raw<HAS_ADDEND>) -> Relocation {
        let (high, low) = ((raw.info >> 32) as u32, raw.info as u32);
        let (symbol, kind) = match self {
            Self::Narrow => (low >> 8, low & 0xff),
            Self::Wide => (high, low),
            Self::LittleMips64 => (low, high.swap_bytes()),
        };
        Relocation { offset: raw.offset, symbol, kind, addend: HAS_ADDEND.then_some(raw.addend) }
    }
}

impl Relocations<'_> {
    /// How many there are.
    pub fn len(&self) -> usize {
        match &self.entries {
            Entries::Rel(table) => table.len(),
            Entries::Rela(table) => table.len(),
            Entries::Unpacked { relocations, .. } => relocations.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the encoding has addends.
    pub fn has_addends(&self) -> bool {
        matches!(self.entries, Entries::Rela(_) | Entries::Unpacked { has_addends: true, .. })
    }

    /// Each of them, in the order of the file.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Relocation> {
        (0..).map_while(|index| match &self.entries {
            Entries::Rel(table) => table.get(index).map(|raw| self.info.split(raw)),
            Entries::Rela(table) => table.get(index).map(|raw| self.info.split(raw)),
            Entries::Unpacked { relocations, .. } => relocations.get(index).copied(),
        })
    }
}

impl<'a> Elf<'a> {
    /// Whether [`Elf::relocations`] can decode a section.
    pub fn holds_relocations(&self, section: &Section) -> bool {
        matches!(section.kind, SHT_REL | SHT_RELA | SHT_CREL | SHT_ANDROID_REL | SHT_ANDROID_RELA)
            || self.holds_relr(section)
    }

    /// Whether a section is a table of relative relocations, as addresses and bitmaps.
    pub fn holds_relr(&self, section: &Section) -> bool {
        matches!(section.kind, SHT_RELR | SHT_ANDROID_RELR)
            || (section.kind == SHT_AARCH64_AUTH_RELR && self.machine() == EM_AARCH64)
    }

    /// The relocations in a REL, RELA, RELR, CREL or Android packed section.
    pub fn relocations(&self, section: &Section) -> Result<Relocations<'a>> {
        Ok(self.relocations_of(match section.kind {
            SHT_REL => Entries::Rel(self.section_table(section)?),
            SHT_RELA => Entries::Rela(self.section_table(section)?),
            SHT_CREL => self.unpack_crel(self.section_bytes(section)?)?,
            SHT_ANDROID_REL | SHT_ANDROID_RELA => {
                let layout = self.info_layout();
                let mut relocations = Vec::new();
                android::unpack(self.section_bytes(section)?, self.encoding(), |raw| {
                    relocations.push(layout.split(raw));
                })?;
                Entries::Unpacked { relocations, has_addends: true }
            }
            _ if self.holds_relr(section) => self.unpack_relr(self.section_table(section)?)?,
            _ => {
                let section = self.describe(section);
                return Err(Error::new(format_args!("{section} does not hold relocations")));
            }
        }))
    }

    /// The sections that `is_wanted` accepts, each with the section of its relocations, if any.
    pub fn sections_with_relocations(
        &self,
        is_wanted: impl Fn(&Section) -> bool,
    ) -> Result<Vec<(&Section, Option<&Section>)>> {
        let sections = self.sections()?;
        let (mut by_target, mut faults) = (vec![None; sections.len()], Vec::new());
        for table in
            sections.iter().filter(|section| matches!(section.kind, SHT_REL | SHT_RELA | SHT_CREL))
        {
            match self.section(table.info) {
                Ok(target) => by_target[target.index as usize] = Some(table),
                Err(error) => faults.push(format!(
                    "{}: failed to get a relocated section: {error}",
                    self.describe(table)
                )),
            }
        }
        if !faults.is_empty() {
            return Err(Error::new(faults.join("\n")));
        }
        Ok(sections.iter().zip(by_target).filter(|(section, _)| is_wanted(section)).collect())
    }

    /// The `r_info` of a relocation.
    #[inline]
    pub fn relocation_info(&self, &Relocation { symbol, kind, .. }: &Relocation) -> u64 {
        match self.info_layout() {
            InfoLayout::Narrow => (symbol << 8 | kind & 0xff).into(),
            InfoLayout::Wide => u64::from(symbol) << 32 | u64::from(kind),
            InfoLayout::LittleMips64 => u64::from(kind.swap_bytes()) << 32 | u64::from(symbol),
        }
    }

    /// The name of a relocation type, or `Unknown`. One of 64-bit MIPS has three parts.
    pub fn relocation_type_name(&self, kind: u32) -> Cow<'static, str> {
        let name = |kind: u32| relocation_types(self.machine()).name(kind.into());
        if self.machine() == EM_MIPS && self.encoding().is_64 {
            let parts = [0, 8, 16].map(|shift| name(kind >> shift & 0xff).unwrap_or("Unknown"));
            return parts.join("/").into();
        }
        name(kind).unwrap_or("Unknown").into()
    }

    pub(super) fn relocations_of(&self, entries: Entries<'a>) -> Relocations<'a> {
        Relocations { entries, info: self.info_layout() }
    }

    pub(super) fn unpack_crel(&self, bytes: &[u8]) -> Result<Entries<'a>> {
        check_packed_count(Cursor::new(bytes, self.encoding()).uleb128()? / 8)?;
        let crel::Table { has_addends, relocations } =
            crel::decode(bytes, self.encoding().is_64).map_err(Error::new)?;
        let widen = |crel::Relocation { offset, symbol, kind, addend }| Relocation {
            offset,
            symbol,
            kind,
            addend: has_addends.then_some(addend),
        };
        Ok(Entries::Unpacked {
            relocations: relocations.into_iter().map(widen).collect(),
            has_addends,
        })
    }

    pub(super) fn unpack_relr(&self, words: Table<'a, u64>) -> Result<Entries<'a>> {
        check_packed_count(words.iter().map(relr_entry_count).sum())?;
        let kind = self.relative_relocation_type();
        let offsets = relr::decode(words.iter(), self.encoding().word_size() as u64);
        let relative = |offset| Relocation { offset, kind, ..Relocation::default() };
        Ok(Entries::Unpacked { relocations: offsets.map(relative).collect(), has_addends: false })
    }

    fn relative_relocation_type(&self) -> u32 {
        let name = match self.machine() {
            EM_X86_64 => "R_X86_64_RELATIVE",
            EM_386 | EM_IAMCU => "R_386_RELATIVE",
            EM_AARCH64 => "R_AARCH64_RELATIVE",
            EM_ARM => "R_ARM_RELATIVE",
            EM_ARC_COMPACT | EM_ARC_COMPACT2 => "R_ARC_RELATIVE",
            EM_HEXAGON => "R_HEX_RELATIVE",
            EM_PPC64 => "R_PPC64_RELATIVE",
            EM_RISCV => "R_RISCV_RELATIVE",
            EM_S390 => "R_390_RELATIVE",
            EM_SPARC | EM_SPARC32PLUS | EM_SPARCV9 => "R_SPARC_RELATIVE",
            EM_CSKY => "R_CKCORE_RELATIVE",
            EM_VE => "R_VE_RELATIVE",
            EM_LOONGARCH => "R_LARCH_RELATIVE",
            _ => return 0,
        };
        relocation_types(self.machine()).value(name).unwrap_or_default() as u32
    }

    #[inline]
    fn info_layout(&self) -> InfoLayout {
        match self.encoding() {
            Encoding { is_64: false, .. } => InfoLayout::Narrow,
            Encoding { is_big_endian: false, .. } if self.machine() == EM_MIPS => {
                InfoLayout::LittleMips64
            }
            _ => InfoLayout::Wide,
        }
    }
}
