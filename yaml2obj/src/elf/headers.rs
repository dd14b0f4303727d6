//! The fixed records of an ELF file, as plain numbers whatever its class and byte order.

use object::Endianness;
use objlit_formats::elf::{ELFCLASS64, ELFDATA2LSB, EM_MIPS};

use super::FileHeader;
use crate::output::Output;

/// What the size and the encoding of records depend on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) is_64: bool,
    pub(super) endian: Endianness,
    pub(super) machine: u16,
}

impl Target {
    pub(super) fn of(header: &FileHeader) -> Self {
        let endian = if header.data == ELFDATA2LSB { Endianness::Little } else { Endianness::Big };
        Self { is_64: header.class == ELFCLASS64, endian, machine: header.machine.unwrap_or(0) }
    }

    fn by_class(self, narrow: u64, wide: u64) -> u64 {
        if self.is_64 { wide } else { narrow }
    }

    pub(super) fn word_size(self) -> u64 {
        self.by_class(4, 8)
    }

    pub(super) fn file_header_size(self) -> u64 {
        self.by_class(52, 64)
    }

    pub(super) fn program_header_size(self) -> u64 {
        self.by_class(32, 56)
    }

    pub(super) fn section_header_size(self) -> u64 {
        self.by_class(40, 64)
    }

    pub(super) fn symbol_size(self) -> u64 {
        self.by_class(16, 24)
    }

    /// The part of `value` that fits in a word.
    pub(super) fn narrow(self, value: u64) -> u64 {
        value & self.by_class(u32::MAX.into(), u64::MAX)
    }

    pub(super) fn write_word(self, value: u64, out: &mut Output) {
        if self.is_64 { out.u64(value) } else { out.u32(value as u32) }
    }

    /// Whether `r_info` is a little-endian symbol index followed by a big-endian type.
    pub(super) fn has_split_relocation_info(self) -> bool {
        self.is_64 && self.machine == EM_MIPS && self.endian == Endianness::Little
    }
}

/// A section header.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SectionHeader {
    pub(super) name: u32,
    pub(super) kind: u32,
    pub(super) flags: u64,
    pub(super) address: u64,
    pub(super) offset: u64,
    pub(super) size: u64,
    pub(super) link: u32,
    pub(super) info: u32,
    pub(super) align: u64,
    pub(super) entry_size: u64,
}

impl SectionHeader {
    pub(super) fn write(&self, target: Target, out: &mut Output) {
        out.u32(self.name);
        out.u32(self.kind);
        for word in [self.flags, self.address, self.offset, self.size] {
            target.write_word(word, out);
        }
        out.u32(self.link);
        out.u32(self.info);
        target.write_word(self.align, out);
        target.write_word(self.entry_size, out);
    }
}

/// A program header.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SegmentHeader {
    pub(super) kind: u32,
    pub(super) flags: u32,
    pub(super) offset: u64,
    pub(super) address: u64,
    pub(super) physical_address: u64,
    pub(super) file_size: u64,
    pub(super) memory_size: u64,
    pub(super) align: u64,
}

impl SegmentHeader {
    pub(super) fn write(&self, target: Target, out: &mut Output) {
        out.u32(self.kind);
        if target.is_64 {
            out.u32(self.flags);
        }
        let Self { offset, address, physical_address, file_size, memory_size, .. } = *self;
        for word in [offset, address, physical_address, file_size, memory_size] {
            target.write_word(word, out);
        }
        if !target.is_64 {
            out.u32(self.flags);
        }
        target.write_word(self.align, out);
    }
}

/// The fields of the file header that locate the two tables of headers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TableFields {
    pub(super) e_phoff: u64,
    pub(super) e_shoff: u64,
    pub(super) e_phentsize: u16,
    pub(super) e_phnum: u16,
    pub(super) e_shentsize: u16,
    pub(super) e_shnum: u16,
    pub(super) e_shstrndx: u16,
}
