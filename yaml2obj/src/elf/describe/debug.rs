//! The debug sections that are shown under `DWARF:`.

use objlit_formats::elf::{ET_REL, SHN_COMMON, SHT_CREL, SHT_REL, SHT_RELA};

use super::{Describer, is_raw};
use crate::dwarf::{self, Dwarf, Source};
use crate::elf::Section;
use crate::output::Output;

/// Those that LLVM shows as structure.
const STRUCTURED: [dwarf::Section; 4] =
    [dwarf::Section::Str, dwarf::Section::Aranges, dwarf::Section::Ranges, dwarf::Section::Addr];

impl Describer<'_> {
    /// Takes the content out of those of `sections`, which are in header order, that have structure.
    pub(super) fn take_dwarf(&self, sections: &mut [Section]) -> Dwarf {
        let target = self.file.target;
        let info = sections.iter().position(|section| section.name == ".debug_info");
        let source = Source {
            endian: target.endian,
            address_size: target.word_size() as u8,
            info: info.and_then(|index| self.file.content(index as u32).ok()).unwrap_or_default(),
            pads_sections: false,
            is_exact: self.is_exact,
        };
        let mut dwarf = Dwarf::default();
        for (section, index) in sections.iter_mut().zip(0..) {
            let kind = section.name.strip_prefix('.').and_then(dwarf::Section::named);
            let Some(kind) = kind.filter(|kind| STRUCTURED.contains(kind) && is_raw(&section.body))
            else {
                continue;
            };
            let bytes = section.content.as_deref().unwrap_or_default();
            if index == self.file.name_table() || (self.is_exact && bytes.is_empty()) {
                continue;
            }
            let is_relocated = kind == dwarf::Section::Addr && !self.is_exact;
            let relocated = is_relocated.then(|| self.relocated(index, bytes)).flatten();
            if dwarf.absorb(kind, relocated.as_deref().unwrap_or(bytes), &source) {
                section.content = None;
            }
        }
        dwarf
    }

    /// A table of addresses as LLVM shows it: with the words that linking replaces filled in.
    fn relocated(&self, index: u32, bytes: &[u8]) -> Option<Vec<u8>> {
        let (file, target) = (self.file, self.file.target);
        let (header, table) = (file.sections.iter().zip(0..))
            .filter(|_| file.header.kind == ET_REL)
            .find(|(header, _)| {
                matches!(header.kind, SHT_REL | SHT_RELA | SHT_CREL) && header.info == index
            })?;
        let mut out = Output::new(u64::MAX);
        out.endian = target.endian;
        out.bytes(bytes);
        for entry in file.relocations(table).ok()? {
            let symbol = self.described_symbol(header.link, entry.symbol);
            let value = symbol.and_then(|(symbol, _)| {
                if symbol.index == Some(SHN_COMMON) { symbol.size } else { symbol.value }
            });
            let place = &mut target.input(bytes.get(usize::try_from(entry.offset).ok()?..)?);
            let addend = if header.kind == SHT_REL {
                target.read_word(place).ok()?
            } else {
                entry.addend as u64
            };
            let mut word = out.scratch();
            target.write_word(value.unwrap_or(0).wrapping_add(addend), &mut word);
            out.patch(entry.offset, &word.finish().ok()?);
        }
        out.finish().ok()
    }
}
