//! Sections and their relocations.

use gimli::{Endianity, Reader};
use object::Endian;

use super::stored::{Stored, stored, stored_name};
use crate::dwarf::{self, Decoded, Input};
use crate::output::Output;
use crate::yaml::{Binary, Context, Hex, record};

const RELOCATION_SIZE: u64 = 8;
const SCATTERED: u32 = 1 << 31;

stored! {
    /// `section` or `section_64`.
    pub struct SectionHeader {
        required "sectname" sectname: String,
        required "segname" segname: String,
        required "addr" addr: u64 => Hex,
        required "size" size: u64,
        required "offset" offset: u32 => Hex,
        required "align" align: u32,
        required "reloff" reloff: u32 => Hex,
        required "nreloc" nreloc: u32,
        required "flags" flags: u32 => Hex,
        required "reserved1" reserved1: u32 => Hex,
        required "reserved2" reserved2: u32 => Hex,
        optional "reserved3" reserved3: Option<u32> => Hex,
    }
}

record! {
    /// A section.
    pub struct Section, validate = check_section {
        /// The header.
        flatten header: SectionHeader,
        /// The bytes, which are padded with zeros. Without them the section repeats 0xDEADBEEF.
        optional "content" content: Option<Vec<u8>> => Binary,
        /// The relocations, which go at `reloff`.
        optional "relocations" relocations: Vec<Relocation>,
    }

    /// A relocation, plain or scattered.
    pub struct Relocation {
        /// The offset in the section.
        required "address" address: u32 => Hex,
        /// The index of a plain relocation's symbol or section.
        required "symbolnum" symbol: u32,
        /// Whether it is relative to the program counter.
        required "pcrel" is_relative: bool,
        /// The logarithm of its size.
        required "length" length: u8,
        /// Whether `symbol` is a symbol rather than a section.
        required "extern" is_extern: bool,
        /// The machine's relocation type.
        required "type" kind: u8,
        /// Whether it has `value` in place of `symbol`.
        required "scattered" is_scattered: bool,
        /// The address that a scattered relocation refers to.
        required "value" value: i32,
    }
}

fn check_section(section: &Section, _: &Context) -> Result<(), String> {
    if section.content.as_ref().is_some_and(|bytes| bytes.len() as u64 > section.header.size) {
        return Err("Section size must be greater than or equal to the content size".into());
    }
    Ok(())
}

impl SectionHeader {
    /// LLVM keeps this one field little-endian in either byte order, and shows it in both widths.
    fn little_endian_reserved3(&self, is_big_endian: bool) -> Option<u32> {
        let value = self.reserved3.unwrap_or(0);
        Some(if is_big_endian { value.swap_bytes() } else { value })
    }
}

impl Section {
    pub(super) fn emit_header(&self, is_wide: bool, out: &mut Output) {
        let reserved3 = self.header.little_endian_reserved3(out.endian.is_big_endian());
        SectionHeader { reserved3, ..self.header.clone() }.store(is_wide, out);
    }

    pub(super) fn load(input: &mut Input<'_>, is_wide: bool) -> Decoded<Self> {
        let mut header = SectionHeader::load(input, is_wide)?;
        header.reserved3 = header.little_endian_reserved3(input.endian().is_big_endian());
        Ok(Self { header, ..Self::default() })
    }

    /// Whether it is one of the kinds of zero fill, which take no room in the file.
    pub(super) fn is_virtual(&self) -> bool {
        matches!(self.header.flags & 0xff, 0x01 | 0x0c | 0x12)
    }

    /// Whether only its header is in the file, as with the code of a dSYM file.
    pub(super) fn is_absent(&self) -> bool {
        matches!(self.content_extent(), (0, 1..))
    }

    /// The debug section that it is, in whichever segment and after whichever two characters.
    pub(super) fn debug_section(&self) -> Option<dwarf::Section> {
        dwarf::Section::named(stored_name(&self.header.sectname).get(2..)?)
    }

    /// The offset and size of the contents in the file.
    pub(super) fn content_extent(&self) -> (u64, u64) {
        (self.header.offset.into(), if self.is_virtual() { 0 } else { self.header.size })
    }

    /// The offset and size of the relocations.
    pub(super) fn relocation_extent(&self) -> (u64, u64) {
        (self.header.reloff.into(), u64::from(self.header.nreloc) * RELOCATION_SIZE)
    }
}

/// Where the symbol, relative, length, extern and type fields start in a plain relocation.
fn plain_shifts(is_big_endian: bool) -> [u32; 5] {
    if is_big_endian { [8, 7, 5, 4, 0] } else { [0, 24, 25, 27, 28] }
}

impl Relocation {
    /// A field that is too large runs into the others.
    pub(super) fn emit(&self, out: &mut Output) {
        let [relative, length, external, kind]: [u32; 4] =
            [self.is_relative.into(), self.length.into(), self.is_extern.into(), self.kind.into()];
        if self.is_scattered {
            out.u32(SCATTERED | relative << 30 | length << 28 | kind << 24 | self.address);
            out.u32(self.value as u32);
        } else {
            let fields = [self.symbol, relative, length, external, kind];
            let shifts = plain_shifts(out.endian.is_big_endian());
            out.u32(self.address);
            out.u32(fields.iter().zip(shifts).fold(0, |word, (field, at)| word | field << at));
        }
    }

    pub(super) fn load(input: &mut Input<'_>, may_scatter: bool) -> Decoded<Self> {
        let (first, second) = (input.read_u32()?, input.read_u32()?);
        if may_scatter && first & SCATTERED != 0 {
            return Ok(Self {
                address: first & 0xff_ffff,
                is_relative: first >> 30 & 1 != 0,
                length: (first >> 28 & 3) as u8,
                kind: (first >> 24 & 15) as u8,
                is_scattered: true,
                value: second as i32,
                ..Self::default()
            });
        }
        let [symbol, relative, length, external, kind] =
            plain_shifts(input.endian().is_big_endian()).map(|at| second >> at);
        Ok(Self {
            address: first,
            symbol: symbol & 0xff_ffff,
            is_relative: relative & 1 != 0,
            length: (length & 3) as u8,
            is_extern: external & 1 != 0,
            kind: (kind & 15) as u8,
            ..Self::default()
        })
    }
}
