//! String tables in which a string may be the tail of another.

use rustc_hash::FxHashMap;

/// Zero-terminated strings in LLVM's order, with their offsets.
pub(crate) struct StringTable<'a> {
    /// The table, beginning with the prefix that it was given.
    pub(crate) bytes: Vec<u8>,
    offsets: FxHashMap<&'a [u8], u32>,
}

impl<'a> StringTable<'a> {
    /// Lays out `strings` after `prefix`, such as ELF's leading zero or COFF's room for a size.
    ///
    /// They are sorted by their reversed text, descending, which puts each right after a string
    /// that ends with it. `object`'s table does the same, but refuses a zero inside a string.
    pub(crate) fn merged(prefix: &[u8], strings: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut sorted: Vec<_> =
            strings.into_iter().map(|string| (last_bytes(string), string)).collect();
        sorted.sort_unstable_by(|(left_end, left), (right_end, right)| {
            right_end.cmp(left_end).then_with(|| right.iter().rev().cmp(left.iter().rev()))
        });
        let mut bytes = prefix.to_vec();
        let mut offsets = FxHashMap::with_capacity_and_hasher(sorted.len(), Default::default());
        let mut previous: Option<&[u8]> = None;
        for (_, string) in sorted {
            if !previous.is_some_and(|previous| previous.ends_with(string)) {
                bytes.extend_from_slice(string);
                bytes.push(0);
                previous = Some(string);
            }
            offsets.insert(string, (bytes.len() - string.len() - 1) as u32);
        }
        Self { bytes, offsets }
    }

    /// Where `string` starts, if it was among the strings.
    pub(crate) fn offset(&self, string: &[u8]) -> Option<u32> {
        self.offsets.get(string).copied()
    }
}

/// The last eight bytes, last first, which settle most comparisons without following a pointer.
fn last_bytes(string: &[u8]) -> u64 {
    let mut key = [0; 8];
    key.iter_mut().zip(string.iter().rev()).for_each(|(slot, byte)| *slot = *byte);
    u64::from_be_bytes(key)
}
