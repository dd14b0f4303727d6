//! The differences between two lists of lines, as `diff` prints them.

use std::ops::Range;
use std::time::{Duration, Instant};

use objlit_filecheck::align::edits;
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

/// After this time the differences that are shown are no longer the fewest.
const SEARCH_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Unified,
    Context,
}

/// Each group of changes, with `context` lines around it. The lines include their ends.
pub(crate) fn hunks(old: &[&[u8]], new: &[&[u8]], layout: Layout, context: usize) -> String {
    let changes = edits(old, new, Some(Instant::now() + SEARCH_TIME));
    let mut report = Report { old, new, text: String::new() };
    for hunk in similar::group_diff_ops(changes, context.min(old.len() + new.len())) {
        match layout {
            Layout::Unified => report.unified(&hunk),
            Layout::Context => report.context(&hunk),
        }
    }
    report.text
}

struct Report<'a> {
    old: &'a [&'a [u8]],
    new: &'a [&'a [u8]],
    text: String,
}

impl Report<'_> {
    fn unified(&mut self, hunk: &[DiffOp]) {
        self.text += &format!("{}\n", UnifiedHunkHeader::new(hunk));
        for (tag, old, new) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                self.add(" ", &self.old[old]);
            } else {
                self.add("-", &self.old[old]);
                self.add("+", &self.new[new]);
            }
        }
    }

    fn context(&mut self, hunk: &[DiffOp]) {
        self.text += "***************\n";
        self.context_side(hunk, self.old, "***", "****", DiffOp::old_range);
        self.context_side(hunk, self.new, "---", "----", DiffOp::new_range);
    }

    fn context_side(
        &mut self,
        hunk: &[DiffOp],
        lines: &[&[u8]],
        before: &str,
        after: &str,
        range: fn(&DiffOp) -> Range<usize>,
    ) {
        let (start, end) = (range(&hunk[0]).start, range(&hunk[hunk.len() - 1]).end);
        let first = if start + 1 < end { format!("{},", start + 1) } else { String::new() };
        self.text += &format!("{before} {first}{end} {after}\n");
        if hunk.iter().all(|change| change.tag() == DiffTag::Equal || range(change).is_empty()) {
            return;
        }
        for change in hunk {
            let mark = match change.tag() {
                DiffTag::Equal => "  ",
                DiffTag::Delete => "- ",
                DiffTag::Insert => "+ ",
                DiffTag::Replace => "! ",
            };
            self.add(mark, &lines[range(change)]);
        }
    }

    fn add(&mut self, mark: &str, lines: &[&[u8]]) {
        for line in lines {
            self.text += mark;
            for chunk in line.utf8_chunks() {
                self.text.extend([chunk.valid(), &chunk.invalid().escape_ascii().to_string()]);
            }
            if !line.ends_with(b"\n") {
                self.text += "\n\\ No newline at end of file\n";
            }
        }
    }
}
