//! Sorting symbols.
//!
//! Mangled names share long prefixes and lie all over a large string table. So they are sorted a
//! few bytes at a time, by keys kept beside the indices, and a prefix is read only once.

use super::{Entry, Order, introsort};

/// The bytes of a name in a key, whose last byte counts how many there were.
const KEY_BYTES: usize = 15;

/// The indices of the entries that are shown, in the order to show them.
pub(super) fn order(entries: &[Entry<'_>], order: Order, is_reversed: bool) -> Vec<u32> {
    let all = 0..entries.len() as u32;
    let is_shown = |&index: &u32| entries[index as usize].is_shown;
    if order == Order::Table {
        return all.filter(is_shown).collect();
    }
    let shown = sorted(entries, all.clone().filter(is_shown), order, is_reversed);
    let is_tie = |&a: &u32, &b: &u32| {
        let (a, b) = (&entries[a as usize], &entries[b as usize]);
        (a.address, a.size) == (b.address, b.size) && a.name_parts() == b.name_parts()
    };
    if !shown.is_sorted_by(|a, b| !is_tie(a, b)) {
        let mut ranked: Vec<_> = all.clone().map(|index| (0, index)).collect();
        for (equals, rank) in sorted(entries, all, order, is_reversed).chunk_by(is_tie).zip(0..) {
            equals.iter().for_each(|&index| ranked[index as usize].0 = rank);
        }
        introsort::sort(&mut ranked);
        return ranked.into_iter().map(|(_, index)| index).filter(is_shown).collect();
    }
    shown
}

fn sorted(
    entries: &[Entry<'_>],
    indices: impl Iterator<Item = u32>,
    order: Order,
    is_reversed: bool,
) -> Vec<u32> {
    let mut indices = by_name(entries, indices);
    let entry = |&index: &u32| &entries[index as usize];
    match order {
        Order::Address => {
            indices.sort_by_cached_key(|at| (!entry(at).is_undefined, entry(at).address))
        }
        Order::Size => indices.sort_by_cached_key(|at| entry(at).size),
        Order::Name | Order::Table => {}
    }
    if is_reversed {
        indices.reverse();
    }
    indices
}

fn by_name(entries: &[Entry<'_>], indices: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut keyed: Vec<_> = indices.map(|index| (0, index)).collect();
    let mut unsorted = vec![(0..keyed.len(), 0)];
    while let Some((range, depth)) = unsorted.pop() {
        let mut start = range.start;
        let group = &mut keyed[range];
        for (key, index) in group.iter_mut() {
            *key = key_at(&entries[*index as usize], depth);
        }
        group.sort_unstable_by_key(|&(key, _)| key);
        for run in group.chunk_by_mut(|a, b| a.0 == b.0) {
            if run.len() > 1 && usize::from(run[0].0 as u8) == KEY_BYTES {
                unsorted.push((start..start + run.len(), depth + KEY_BYTES));
            } else {
                run.sort_unstable_by_key(|&(_, index)| {
                    let entry = &entries[index as usize];
                    (entry.size, entry.address, index)
                });
            }
            start += run.len();
        }
    }
    keyed.into_iter().map(|(_, index)| index).collect()
}

#[inline]
fn key_at(entry: &Entry<'_>, depth: usize) -> u128 {
    if let Some(bytes) = entry.name.get(depth..).and_then(<[u8]>::first_chunk) {
        return u128::from_be_bytes(*bytes) & !0xff | KEY_BYTES as u128;
    }
    let (mut key, mut length, mut skipped) = ([0; KEY_BYTES + 1], 0, depth);
    for part in entry.name_parts() {
        let rest = part.get(skipped..).unwrap_or_default();
        let taken = rest.len().min(KEY_BYTES - length);
        key[length..length + taken].copy_from_slice(&rest[..taken]);
        (length, skipped) = (length + taken, skipped.saturating_sub(part.len()));
    }
    key[KEY_BYTES] = length as u8;
    u128::from_be_bytes(key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inspect::elf::SymbolVersion;

    #[test]
    fn names_sort_as_whole_strings_with_their_versions() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = |longest| -> Vec<u8> {
            let byte =
                |random: &mut fastrand::Rng| *b"\0@B\xff".get(random.usize(..40)).unwrap_or(&b'a');
            (0..random.usize(..longest)).map(|_| byte(&mut random)).collect()
        };
        let words: Vec<_> = (0..3000).map(|_| (word(50), word(4))).collect();
        let entries: Vec<_> = (words.iter().zip(0..))
            .map(|((name, version), size)| Entry {
                name,
                version: SymbolVersion { name: version, is_default: size % 2 == 0 },
                size: size * 7 % 3001,
                is_shown: true,
                ..Entry::default()
            })
            .collect();
        let mut expected: Vec<_> = (0..entries.len() as u32).collect();
        expected.sort_by_key(|&at| (entries[at as usize].full_name(), entries[at as usize].size));
        assert_eq!(order(&entries, Order::Name, false), expected);
    }
}
