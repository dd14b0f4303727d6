//! Where the DAGs of a large group can first match, from one pass over the input.
//!
//! Without it, each of them would read the input from the start of the group.

use std::ops::Range;

use aho_corasick::Input;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::noncontiguous::NFA;

use crate::directive::Meaning;
use crate::{Checks, Directive};

/// With fewer directives, or fewer of them times bytes of input, separate searches are faster.
const MIN_DIRECTIVES: usize = 200;
const MIN_WORK: usize = 200 << 20;
/// This much of a text is looked for beyond what it shares with another.
const MARGIN: usize = 6;
/// At most this much of a text is looked for, which bounds the matches that can end at one byte.
const MAX_NEEDLE: usize = 200;

impl Checks<'_> {
    /// For each directive of `group`, the start of the first line in `range` that may have its
    /// fixed text, or else the end of `range`. It is empty if the pass does not pay.
    pub(crate) fn first_lines(
        &self,
        group: &[Directive<'_>],
        input: &[u8],
        range: &Range<usize>,
    ) -> Vec<usize> {
        if group.len() < MIN_DIRECTIVES || group.len().saturating_mul(range.len()) < MIN_WORK {
            return Vec::new();
        }
        let mut needles: Vec<_> = group.iter().filter_map(|it| self.fixed_text(it)).collect();
        needles.sort_unstable();
        needles.dedup();
        let starts = (0..needles.len()).map(|index| telling_start(&needles, index));
        // The other automata are built from this one, and would double the memory.
        let mut builder = NFA::builder();
        builder.dense_depth(1);
        let Ok(finder) = builder.ascii_case_insensitive(self.options.ignore_case).build(starts)
        else {
            return Vec::new();
        };
        let (mut lines, mut missing) = (vec![range.end; needles.len()], needles.len());
        let mut start = range.start;
        for line in input[range.clone()].split_inclusive(|&byte| byte == b'\n') {
            for found in
                finder.try_find_overlapping_iter(Input::new(line)).expect("it is unanchored")
            {
                let first = &mut lines[found.pattern().as_usize()];
                missing -= usize::from(*first == range.end);
                *first = start.min(*first);
            }
            if missing == 0 {
                break;
            }
            start += line.len();
        }
        let line_of = |needle| lines[needles.partition_point(|&other| other < needle)];
        group.iter().map(|it| self.fixed_text(it).map_or(range.start, line_of)).collect()
    }

    /// The longest text that every match of a directive holds.
    fn fixed_text<'d>(&'d self, directive: &Directive<'d>) -> Option<&'d [u8]> {
        let texts =
            self.parts_of(directive).iter().filter(|it| matches!(it.meaning, Meaning::Text));
        let whole = directive.parts.is_empty().then_some(directive.pattern);
        let text = whole.or(texts.map(|part| part.source).max_by_key(|text| text.len()))?;
        Some(&text[..text.len().min(MAX_NEEDLE)])
    }
}

/// Enough of one of the sorted needles to tell it from the others. The rest would only take memory.
fn telling_start<'n>(needles: &[&'n [u8]], index: usize) -> &'n [u8] {
    let needle = needles[index];
    let shared = |other: &&[u8]| needle.iter().zip(*other).take_while(|(a, b)| a == b).count();
    let neighbours = needles[..index].last().into_iter().chain(needles.get(index + 1));
    &needle[..needle.len().min(neighbours.map(shared).max().unwrap_or(0) + MARGIN)]
}
