//! The matches of a DAG group so far.

use std::collections::BTreeSet;
use std::ops::Range;

/// Each span as its end and its start.
#[derive(Default)]
pub(crate) struct Taken(BTreeSet<(usize, usize)>);

impl Taken {
    pub fn insert(&mut self, span: &Range<usize>) {
        self.0.insert((span.end, span.start));
    }

    pub fn remove(&mut self, span: &Range<usize>) {
        self.0.remove(&(span.end, span.start));
    }

    /// The first span that `span` overlaps.
    pub fn overlapped_by(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let &(end, start) = self.0.range((span.start + 1, 0)..).next()?;
        (start < span.end).then_some(start..end)
    }

    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().map(|&(end, start)| start..end)
    }

    /// Where the last span ends.
    pub fn end(&self) -> Option<usize> {
        self.0.last().map(|&(end, _)| end)
    }
}
