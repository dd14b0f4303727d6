//! String tables in which a string may be the tail of another.

use rustc_hash::FxHashMap;

/// Zero-terminated strings in LLVM's order, with their offsets.
pub(crate) struct StringTable<'a> {
    /// The table, beginning with the prefix that it was given.
    pub(crate) bytes: Vec<u8>,
    offsets: FxHashMap<&'a [u8], u32>,
    /// From the offset of a string that is listed again, to that of its next copy.
    next_copies: FxHashMap<u32, u32>,
}

impl<'a> StringTable<'a> {
    /// Lays out `strings` after `prefix`, such as ELF's leading zero or COFF's room for a size.
    ///
    /// They are sorted by their reversed text, descending, which puts each right after a string
    /// that ends with it. `object`'s table does the same, but refuses a zero inside a string.
    pub(crate) fn merged(prefix: &[u8], strings: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self::continued(prefix, [], strings)
    }

    /// Lays out `listed` as they come, and then merges in those of `needed` that they lack.
    pub(crate) fn continued(
        prefix: &[u8],
        listed: impl IntoIterator<Item = &'a [u8]>,
        needed: impl IntoIterator<Item = &'a [u8]>,
    ) -> Self {
        let (offsets, next_copies) = Default::default();
        let mut table = Self { bytes: prefix.to_vec(), offsets, next_copies };
        let listed: Vec<_> =
            listed.into_iter().map(|string| (string, table.push(string))).collect();
        table.offsets.reserve(listed.len());
        for &(string, offset) in listed.iter().rev().filter(|(string, _)| !string.is_empty()) {
            table
                .next_copies
                .extend(table.offsets.insert(string, offset).map(|next| (offset, next)));
        }
        let is_missing = |string: &&[u8]| !table.offsets.contains_key(string);
        let mut unplaced: Vec<_> = needed.into_iter().filter(is_missing).map(Piece::new).collect();
        if !unplaced.is_empty() {
            table.offsets.reserve(unplaced.len());
            let placed = |(string, offset)| Piece { offset: Some(offset), ..Piece::new(string) };
            unplaced.extend(listed.into_iter().map(placed));
            table.merge(unplaced);
        }
        table
    }

    fn push(&mut self, string: &[u8]) -> u32 {
        let offset = self.bytes.len() as u32;
        self.bytes.extend_from_slice(string);
        self.bytes.push(0);
        offset
    }

    fn merge(&mut self, mut pieces: Vec<Piece<'a>>) {
        pieces.sort_unstable_by(|left, right| {
            (right.last_bytes.cmp(&left.last_bytes))
                .then_with(|| compare_reversed(right.string, left.string))
        });
        let mut previous: Option<(&[u8], u32)> = None;
        for Piece { string, offset, .. } in pieces {
            let offset = match (offset, previous) {
                (Some(offset), _) => {
                    previous = Some((string, offset));
                    continue;
                }
                (None, Some((whole, start))) if whole.ends_with(string) => {
                    start + (whole.len() - string.len()) as u32
                }
                (None, _) => previous.insert((string, self.push(string))).1,
            };
            self.offsets.insert(string, offset);
        }
    }

    /// Where `string` first starts, if it was among the strings.
    pub(crate) fn offset(&self, string: &[u8]) -> Option<u32> {
        self.offsets.get(string).copied()
    }

    /// The offsets of `strings`, or 0. Each use of a string takes its next copy, while there is one.
    pub(crate) fn offsets_in_turn<'s>(&self, strings: impl Iterator<Item = &'s [u8]>) -> Vec<u32> {
        let mut turns = FxHashMap::default();
        let mut take = |first: u32| {
            if !self.next_copies.contains_key(&first) {
                return first;
            }
            let turn = turns.entry(first).or_insert(first);
            std::mem::replace(turn, self.next_copies.get(turn).copied().unwrap_or(*turn))
        };
        strings.map(|string| self.offset(string).map_or(0, &mut take)).collect()
    }
}

/// Whether the first strings of `table` are in the order of [`StringTable::merged`].
pub(crate) fn is_merge_order(table: &[u8]) -> bool {
    let strings = table.split(|&byte| byte == 0).filter(|string| !string.is_empty());
    strings.take(100).is_sorted_by(|left, right| compare_reversed(left, right).is_gt())
}

struct Piece<'a> {
    /// These settle most comparisons without following a pointer.
    last_bytes: u64,
    string: &'a [u8],
    offset: Option<u32>,
}

impl<'a> Piece<'a> {
    fn new(string: &'a [u8]) -> Self {
        let mut key = [0; 8];
        key.iter_mut().zip(string.iter().rev()).for_each(|(slot, byte)| *slot = *byte);
        Self { last_bytes: u64::from_be_bytes(key), string, offset: None }
    }
}

/// Compares from the last byte back, a word at a time, as mangled names share long tails.
fn compare_reversed(mut left: &[u8], mut right: &[u8]) -> std::cmp::Ordering {
    while let (Some((left_rest, left_word)), Some((right_rest, right_word))) =
        (left.split_last_chunk::<8>(), right.split_last_chunk::<8>())
    {
        if left_word != right_word {
            return u64::from_le_bytes(*left_word).cmp(&u64::from_le_bytes(*right_word));
        }
        (left, right) = (left_rest, right_rest);
    }
    left.iter().rev().cmp(right.iter().rev())
}

#[cfg(test)]
mod tests {
    use super::StringTable;

    fn words(text: &str) -> impl Iterator<Item = &[u8]> {
        text.split(' ').map(str::as_bytes)
    }

    #[test]
    fn a_tail_shares_the_bytes_of_the_string_before_it() {
        let table = StringTable::merged(&[0], words("bar a_long_foobar baz a_long_foobar"));
        assert_eq!(table.bytes, b"\0baz\0a_long_foobar\0");
        assert_eq!(table.offset(b"bar"), Some(15));
    }

    #[test]
    fn listed_strings_keep_their_order_and_their_copies() {
        let table = StringTable::continued(&[0], words("x ab x"), words("x b new"));
        assert_eq!(table.bytes, b"\0x\0ab\0x\0new\0");
        assert_eq!(table.offsets_in_turn(words("x b x x new")), [1, 4, 6, 6, 8]);
    }
}
