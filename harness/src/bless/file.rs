//! The test file: read as bytes, and written back in the encoding that it had.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use objlit_filecheck::decode_byte_order_mark;

use crate::line_diff::{Layout, hunks};
use crate::tool::{describe_io_error, replace_file};

pub(super) struct TestFile<'a> {
    pub path: &'a Path,
    original: Vec<u8>,
    /// Its bytes without a byte order mark, and in UTF-8 if they were in UTF-16.
    pub text: Vec<u8>,
}

impl<'a> TestFile<'a> {
    /// Reads the file, which must still say what the runner read as `as_run`.
    pub fn read(path: &'a Path, as_run: &str) -> Result<Self, String> {
        let original = fs::read(path).map_err(|error| describe_io_error(&error))?;
        if UTF_8.decode(&original).0 != as_run {
            return Err("the file changed while the test ran".into());
        }
        Ok(Self { path, text: decode_byte_order_mark(&original).into_owned(), original })
    }

    pub fn replace(&self, text: &[u8]) -> Result<(), String> {
        if self.encode(&self.text) != self.original {
            return Err("the file is not valid UTF-16".into());
        }
        let failure = |error| format!("cannot write it: {}", describe_io_error(&error));
        if fs::metadata(self.path).map_err(failure)?.permissions().readonly() {
            return Err("the file is read-only".into());
        }
        replace_file(self.path, &self.encode(text)).map_err(failure)
    }

    fn encode(&self, text: &[u8]) -> Vec<u8> {
        let (encoding, mark) = Encoding::for_bom(&self.original).unwrap_or((UTF_8, 0));
        let mut bytes = self.original[..mark].to_vec();
        if encoding == UTF_8 {
            bytes.extend_from_slice(text);
        } else {
            let to_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            bytes.extend(String::from_utf8_lossy(text).encode_utf16().flat_map(to_bytes));
        }
        bytes
    }

    /// The change to `text`, as a unified diff.
    pub fn diff(&self, text: &[u8], color: bool) -> String {
        let [old, new] = [&self.text, text]
            .map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
        let unified = hunks(&old, &new, Layout::Unified, 2);
        let mut shown = format!("{}: blessed\n", self.path.display());
        for line in unified.lines() {
            let ink = match line.chars().next().filter(|_| color) {
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                Some('@') => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            let _ = writeln!(shown, "{ink}{line}{ink:#}");
        }
        shown
    }
}
