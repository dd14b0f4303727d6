//! `SHT_CREL`: relocations as LEB128 differences from the one before.

use gimli::leb128::write::Leb128;
use gimli::{EndianSlice, LittleEndian, Reader};

const HAS_ADDENDS: u64 = 4;

/// One relocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relocation {
    /// `r_offset`.
    pub offset: u64,
    /// The index of the symbol.
    pub symbol: u32,
    /// The relocation type.
    pub kind: u32,
    /// `r_addend`.
    pub addend: i64,
}

/// A decoded section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Whether the entries have explicit addends.
    pub has_addends: bool,
    /// The entries.
    pub relocations: Vec<Relocation>,
}

/// Content that is cut short, with the offset at which the missing part starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The first byte of an entry.
    #[error("unexpected end of data at offset {0:#x} while reading [{0:#x}, {end:#x})", end = .0 + 1)]
    Byte(usize),
    /// An unsigned number.
    #[error("unable to decode LEB128 at offset {0:#010x}: malformed uleb128, extends past end")]
    Unsigned(usize),
    /// A signed number.
    #[error("unable to decode LEB128 at offset {0:#010x}: malformed sleb128, extends past end")]
    Signed(usize),
}

impl Relocation {
    /// The same, with the offset and addend cut to the class's word.
    fn narrowed(self, is_64: bool) -> Self {
        if is_64 {
            return self;
        }
        Self { offset: (self.offset as u32).into(), addend: (self.addend as i32).into(), ..self }
    }
}

/// Encodes `relocations`, with addends.
///
/// An assembler's encoding `is_shortest`. That of LLVM's yaml2obj is not: in a 64-bit file, a step
/// back to an earlier symbol wraps around in five bytes.
pub fn encode(relocations: &[Relocation], is_64: bool, is_shortest: bool) -> Vec<u8> {
    let shift = relocations.iter().fold(8, |bits, entry| bits | entry.offset).trailing_zeros();
    let header = relocations.len() as u64 * 8 + HAS_ADDENDS + u64::from(shift);
    let mut bytes = Leb128::unsigned(header).bytes().to_vec();
    let mut last = Relocation::default();
    for entry in relocations {
        let step = Relocation {
            offset: entry.offset.wrapping_sub(last.offset),
            symbol: entry.symbol.wrapping_sub(last.symbol),
            kind: entry.kind.wrapping_sub(last.kind),
            addend: entry.addend.wrapping_sub(last.addend),
        }
        .narrowed(is_64);
        let wraps = is_64 && !is_shortest;
        let symbol = if wraps { step.symbol.into() } else { (step.symbol as i32).into() };
        let changes = [symbol, (step.kind as i32).into(), step.addend];
        let flags = changes.iter().rfold(0, |flags, &change| flags << 1 | u8::from(change != 0));
        let distance = step.offset >> shift;
        let first = (distance as u8) << 3 | flags;
        if distance < 0x10 {
            bytes.push(first);
        } else {
            bytes.push(first | 0x80);
            bytes.extend(Leb128::unsigned(distance >> 4).bytes());
        }
        for change in changes.into_iter().filter(|&change| change != 0) {
            bytes.extend(Leb128::signed(change).bytes());
        }
        last = *entry;
    }
    bytes
}

/// Decodes a section's content.
pub fn decode(bytes: &[u8], is_64: bool) -> Result<Table, Error> {
    let mut input = Input { rest: EndianSlice::new(bytes, LittleEndian), size: bytes.len() };
    let header = input.read(Error::Unsigned, Reader::read_uleb128)?;
    let has_addends = header & HAS_ADDENDS != 0;
    let (flag_bits, shift) = (if has_addends { 3 } else { 2 }, header & 3);
    let mut relocations = Vec::new();
    let mut entry = Relocation::default();
    for _ in 0..header / 8 {
        let first = input.read(Error::Byte, Reader::read_u8)?;
        let mut distance = u64::from((first & 0x7f) >> flag_bits);
        if first & 0x80 != 0 {
            distance |= input.read(Error::Unsigned, Reader::read_uleb128)? << (7 - flag_bits);
        }
        let mut change = |is_present| match is_present {
            true => input.read(Error::Signed, Reader::read_sleb128),
            false => Ok(0),
        };
        entry = Relocation {
            offset: entry.offset.wrapping_add(distance << shift),
            symbol: entry.symbol.wrapping_add(change(first & 1 != 0)? as u32),
            kind: entry.kind.wrapping_add(change(first & 2 != 0)? as u32),
            addend: entry.addend.wrapping_add(change(has_addends && first & 4 != 0)?),
        };
        relocations.push(entry.narrowed(is_64));
    }
    Ok(Table { has_addends, relocations })
}

struct Input<'a> {
    rest: EndianSlice<'a, LittleEndian>,
    size: usize,
}

impl<'a> Input<'a> {
    fn read<T>(
        &mut self,
        error: fn(usize) -> Error,
        read: fn(&mut EndianSlice<'a, LittleEndian>) -> gimli::Result<T>,
    ) -> Result<T, Error> {
        let offset = self.size - self.rest.len();
        read(&mut self.rest).map_err(|_| error(offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_encoded_is_decoded_and_no_prefix_of_it_is() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..500 {
            let is_64 = round % 2 == 0;
            let mut number = || random.u64(..) >> random.u32(0..64) << (round % 5);
            let mut entry = || Relocation {
                offset: number(),
                symbol: number() as u32,
                kind: number() as u32 % 3,
                addend: number() as i64,
            };
            let relocations: Vec<_> = (0..round % 7).map(|_| entry().narrowed(is_64)).collect();
            let bytes = encode(&relocations, is_64, round % 3 == 0);
            assert_eq!(decode(&bytes, is_64), Ok(Table { has_addends: true, relocations }));
            assert!(decode(&bytes[..bytes.len() - 1], is_64).is_err());
        }
    }

    #[test]
    fn without_addends_an_entry_has_two_flag_bits() {
        let table = decode(&[8 + 1, 5 << 2 | 1, 7], true).unwrap();
        assert!(!table.has_addends);
        assert_eq!(table.relocations, [Relocation { offset: 10, symbol: 7, kind: 0, addend: 0 }]);
    }
}
