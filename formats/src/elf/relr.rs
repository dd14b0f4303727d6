//! `SHT_RELR`: the places of relative relocations, as addresses and bitmaps.

/// The addresses that `entries` stand for, in a file whose words have `word_size` bytes (4 or 8).
///
/// An even entry is an address. An odd one has a bit for each of the words that come next.
pub fn decode(entries: impl IntoIterator<Item = u64>, word_size: u64) -> impl Iterator<Item = u64> {
    let word_bits = word_size * 8;
    let mut next = 0u64;
    entries.into_iter().flat_map(move |entry| {
        let (base, bitmap, words) =
            if entry & 1 == 0 { (entry, 1, 1) } else { (next, entry >> 1, word_bits - 1) };
        next = base.wrapping_add(words * word_size);
        (0..words)
            .filter(move |bit| bitmap >> bit & 1 == 1)
            .map(move |bit| base.wrapping_add(bit * word_size) & (u64::MAX >> (64 - word_bits)))
    })
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_bitmap_continues_from_the_entry_before_it() {
        let addresses: Vec<_> = decode([0x1000, 0b1011, 0b11], 8).collect();
        assert_eq!(addresses, [0x1000, 0x1008, 0x1018, 0x1008 + 63 * 8]);
    }

    #[test]
    fn addresses_wrap_at_the_word_size() {
        assert_eq!(decode([0xffff_fffc, 0b11], 4).collect::<Vec<_>>(), [0xffff_fffc, 0]);
    }
}
