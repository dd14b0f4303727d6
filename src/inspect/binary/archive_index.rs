//! An archive's index, which says what member defines each symbol.

use super::archive::{Archive, malformed};
use super::{bytes_at, until_nul};
use crate::inspect::Result;

/// How an index is stored. The number is the size of its words.
#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// Big-endian: a count, the members' offsets, and the names in order.
    Gnu(usize),
    /// Little-endian: a size, pairs of name and member offsets, a size, and the names.
    Bsd(usize),
    /// Little-endian: the members' offsets, then a member's number for each name.
    Coff,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Index<'a> {
    pub layout: Layout,
    pub data: &'a [u8],
}

/// A symbol of an archive's index.
#[derive(Clone, Copy, Debug)]
pub struct IndexEntry<'a> {
    /// The symbol's name.
    pub symbol: &'a [u8],
    /// The member that defines it, for [`Archive::member_at`].
    pub member_offset: usize,
}

impl<'a> Archive<'a> {
    /// The symbols of the index, if there is one.
    pub fn index(&self) -> Result<Vec<IndexEntry<'a>>> {
        let Some(Index { layout, data }) = self.index.filter(|index| !index.data.is_empty()) else {
            return Ok(Vec::new());
        };
        let entries = match layout {
            Layout::Gnu(word) => read_gnu(data, word),
            Layout::Bsd(word) => read_bsd(data, word),
            Layout::Coff => read_coff(data),
        };
        entries.ok_or_else(|| malformed("the symbol index is shorter than its counts need"))
    }

    /// The symbols of the second index that a COFF library has for its ARM64EC members.
    pub fn arm64ec_index(&self) -> Result<Vec<IndexEntry<'a>>> {
        let (data, size) = (self.arm64ec_index, self.arm64ec_index.len());
        if data.is_empty() {
            return Ok(Vec::new());
        }
        let count = data.get(..4).map(little_endian);
        let count = count.ok_or_else(|| malformed(format!("invalid EC symbols size ({size})")))?;
        let main = self.index.map_or(&[][..], |index| index.data);
        let (offsets, _) = counted(main, 4, 4, little_endian)
            .ok_or_else(|| malformed(format!("invalid symbols size ({})", main.len())))?;
        let (numbers, names) = counted(data, 4, 2, little_endian).ok_or_else(|| {
            let expected = 4 + 2 * count;
            malformed(format!("invalid EC symbols size. Size was {size}, but expected {expected}"))
        })?;
        let mut names = names.split_inclusive(|&byte| byte == 0);
        let entry = |number| {
            let member_offset = coff_member(offsets, number).ok_or_else(|| match number {
                0 => malformed("invalid EC symbol index 0"),
                _ => malformed(format!(
                    "invalid EC symbol index {number} is larger than member count {}",
                    offsets.len() / 4
                )),
            })?;
            let symbol = (names.next().and_then(|name| name.strip_suffix(&[0])))
                .ok_or_else(|| malformed("malformed EC symbol names: not null-terminated"))?;
            Ok(IndexEntry { symbol, member_offset })
        };
        numbers.chunks_exact(2).map(little_endian).map(entry).collect()
    }
}

fn big_endian(word: &[u8]) -> u64 {
    word.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn little_endian(word: &[u8]) -> u64 {
    word.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Splits off a word that counts items of `item` bytes, and returns them and what follows.
fn counted(data: &[u8], word: usize, item: u64, read: fn(&[u8]) -> u64) -> Option<(&[u8], &[u8])> {
    let (count, rest) = data.split_at_checked(word)?;
    let items = bytes_at(rest, 0, read(count).checked_mul(item)?)?;
    Some((items, &rest[items.len()..]))
}

fn read_gnu(data: &[u8], word: usize) -> Option<Vec<IndexEntry<'_>>> {
    let (offsets, names) = counted(data, word, word as u64, big_endian)?;
    let mut names = names.split(|&byte| byte == 0);
    let entry =
        |at| Some(IndexEntry { symbol: names.next()?, member_offset: big_endian(at) as usize });
    offsets.chunks_exact(word).map(entry).collect()
}

fn read_bsd<'a>(data: &'a [u8], word: usize) -> Option<Vec<IndexEntry<'a>>> {
    let (pairs, rest) = counted(data, word, 1, little_endian)?;
    let names = rest.get(word..)?;
    let entry = |pair: &[u8]| {
        let symbol = until_nul(names.get(little_endian(&pair[..word]) as usize..)?);
        Some(IndexEntry { symbol, member_offset: little_endian(&pair[word..]) as usize })
    };
    pairs.chunks_exact(2 * word).map(entry).collect()
}

fn read_coff(data: &[u8]) -> Option<Vec<IndexEntry<'_>>> {
    let (offsets, rest) = counted(data, 4, 4, little_endian)?;
    let (numbers, names) = counted(rest, 4, 2, little_endian)?;
    let mut names = names.split(|&byte| byte == 0);
    let entry = |number| {
        Some(IndexEntry { symbol: names.next()?, member_offset: coff_member(offsets, number)? })
    };
    numbers.chunks_exact(2).map(little_endian).map(entry).collect()
}

/// The offset of the member with this number, counted from 1.
fn coff_member(offsets: &[u8], number: u64) -> Option<usize> {
    Some(little_endian(bytes_at(offsets, number.checked_sub(1)? * 4, 4)?) as usize)
}
