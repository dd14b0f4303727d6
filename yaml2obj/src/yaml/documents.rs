//! Finding one document in a file, without parsing the others.

use std::ops::Range;

/// The bytes of document `number`, counted from 1. An empty file holds one empty document.
pub(crate) fn find_document(text: &str, number: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut seen = 0;
    let mut open: Option<usize> = None;
    for start in std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|at| at + 1)) {
        let line = &bytes[start..];
        let (starts, ends) = (is_marker(line, b"---"), is_marker(line, b"..."));
        if (starts || ends)
            && let Some(from) = open.take()
            && seen == number
        {
            return Some(from..start);
        }
        if starts || (!ends && open.is_none() && has_content(line)) {
            open = Some(start);
            seen += 1;
        }
    }
    match open {
        Some(from) if seen == number => Some(from..text.len()),
        _ => (seen == 0 && number == 1).then_some(text.len()..text.len()),
    }
}

fn is_marker(line: &[u8], marker: &[u8; 3]) -> bool {
    line.starts_with(marker) && line.get(3).is_none_or(u8::is_ascii_whitespace)
}

/// Whether a line between documents is more than a comment, a directive or blanks.
fn has_content(line: &[u8]) -> bool {
    let first = line.iter().find(|byte| !matches!(byte, b' ' | b'\t'));
    !matches!(first, None | Some(b'#' | b'\r' | b'\n')) && !line.starts_with(b"%")
}
