//! A check file or an input, as it is matched.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr_iter, memchr2, memrchr2};

use crate::Options;
use crate::cursor::is_blank;

/// A check file or an input. All spans are offsets into [`Text::bytes`].
///
/// A byte order mark is decoded, CRLF becomes LF, and unless whitespace is strict, each run of
/// spaces and tabs becomes one space. Lines keep their numbers.
#[derive(Debug)]
pub struct Text<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> Text<'a> {
    /// Prepares `bytes`, which messages call `name`.
    pub fn new(name: impl Into<String>, bytes: &'a [u8], options: &Options) -> Self {
        let decoded = decode_byte_order_mark(bytes);
        let bytes = match (options.strict_whitespace, memchr::memchr(b'\r', &decoded)) {
            (true, None) => decoded,
            (true, Some(_)) => Cow::Owned(without_carriage_returns(decoded.into_owned())),
            (false, None) => Cow::Owned(with_single_spaces(&decoded)),
            (false, Some(_)) => Cow::Owned(without_carriage_returns(with_single_spaces(&decoded))),
        };
        Self::verbatim(name, bytes)
    }

    pub(crate) fn verbatim(name: impl Into<String>, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), line_starts: OnceLock::new() }
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The prepared bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr_iter(b'\n', &self.bytes).map(|end| end + 1)).collect()
        })
    }

    /// The number of lines. A final newline does not start another.
    pub fn line_count(&self) -> usize {
        self.line_starts().len() - usize::from(self.bytes.last().is_none_or(|&last| last == b'\n'))
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The span of a line, counted from 1, without its newline. Lines past the end are empty.
    pub fn line_span(&self, line: usize) -> Range<usize> {
        let (starts, end) = (self.line_starts(), self.bytes.len());
        starts.get(line - 1).map_or(end, |&start| start)..starts.get(line).map_or(end, |n| n - 1)
    }

    /// The line around `offset` as a message shows it, where a lone CR ends a line too.
    pub(crate) fn shown_line(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.bytes.split_at(offset);
        let start = memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        start..offset + memchr2(b'\n', b'\r', after).unwrap_or(after.len())
    }
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Other bytes stay as they are.
pub fn decode_byte_order_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        None => Cow::Borrowed(bytes),
        Some((encoding, length)) if encoding == UTF_8 => Cow::Borrowed(&bytes[length..]),
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
    }
}

fn without_carriage_returns(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut kept = 0;
    for index in 0..bytes.len() {
        let is_dropped = bytes[index] == b'\r' && bytes.get(index + 1) == Some(&b'\n');
        bytes[kept] = bytes[index];
        kept += usize::from(!is_dropped);
    }
    bytes.truncate(kept);
    bytes
}

/// This touches every byte of every input, so it works on blocks and has no branch for a byte.
fn with_single_spaces(bytes: &[u8]) -> Vec<u8> {
    const BLOCK: usize = 16;
    let untabbed = |&byte| if byte == b'\t' { b' ' } else { byte };
    let is_repeat = |(&before, &byte): (&u8, &u8)| is_blank(before) & (byte == b' ');
    let mut text: Vec<u8> = bytes.iter().map(untabbed).collect();
    let mut kept = text.len().min(1);
    // Each block of `text` starts one byte after its block of `bytes`.
    let (blocks, tail) = bytes[..bytes.len() - kept].as_chunks::<BLOCK>();
    for (index, before) in blocks.iter().enumerate() {
        let block: [u8; BLOCK] = *text[1 + index * BLOCK..].first_chunk().expect("it is as long");
        let packed = &mut text[kept..][..BLOCK];
        if !before.iter().zip(&block).map(is_repeat).fold(false, |any, next| any | next) {
            packed.copy_from_slice(&block);
            kept += BLOCK;
            continue;
        }
        let (mut length, mut last) = (0, untabbed(&before[0]));
        for byte in block {
            packed[length % BLOCK] = byte;
            length += usize::from((byte != b' ') | (last != b' '));
            last = byte;
        }
        kept += length;
    }
    for (before, index) in tail.iter().zip(1 + blocks.len() * BLOCK..) {
        text[kept] = text[index];
        kept += usize::from(!is_repeat((before, &text[index])));
    }
    text.truncate(kept);
    text
}
