//! The order of equal symbols.
//!
//! LLVM leaves it to an unstable sort, and yet it shows: the `$d` and `.L0` symbols of different
//! sections are equal. Taking the same steps, those of Musser's introsort, gives the same list.

/// Ranges of at most this many items are left to the final, stable pass.
const SMALL: usize = 16;

/// Sorts pairs by their first number.
pub(super) fn sort(items: &mut [(u32, u32)]) {
    split(items, 2 * items.len().max(1).ilog2());
    items.sort_by_key(|&(key, _)| key);
}

fn split(items: &mut [(u32, u32)], depth: u32) {
    if items.len() > SMALL && depth > 0 {
        let cut = partition(items);
        let (low, high) = items.split_at_mut(cut);
        split(low, depth - 1);
        split(high, depth - 1);
    }
}

/// Hoare's partition, around the median of three items, which is first moved to the front.
fn partition(items: &mut [(u32, u32)]) -> usize {
    let (mut low, middle, mut high) = (1, items.len() / 2, items.len() - 1);
    let [a, b, c] = [low, middle, high].map(|at| items[at].0);
    let median = match (a < b, b < c, a < c) {
        (true, true, _) | (false, false, false) => middle,
        (true, false, true) | (false, true, false) => high,
        _ => low,
    };
    items.swap(0, median);
    let pivot = items[0].0;
    loop {
        low += items[low..].iter().take_while(|item| item.0 < pivot).count();
        high -= items[..=high].iter().rev().take_while(|item| pivot < item.0).count();
        if low >= high {
            return low;
        }
        items.swap(low, high);
        (low, high) = (low + 1, high - 1);
    }
}
