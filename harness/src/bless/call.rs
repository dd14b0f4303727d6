//! One FileCheck call of a test, with its options and the place of its checks.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use objlit_filecheck::Options;

use super::Run;
use super::file::TestFile;
use crate::filecheck::Flags;
use crate::script::keyword_lines;
use crate::shell::checks::CheckCall;
use crate::tool::Call;

pub(super) struct Check<'a> {
    pub call: &'a CheckCall,
    pub options: Options,
    /// The part of the test file that is its check file: all of it, or a `split-file` part.
    pub region: Option<Range<usize>>,
    /// How many of the runner's directives come before its RUN line. Blessing adds none.
    pub directives_before: usize,
}

impl<'a> Check<'a> {
    /// `None` if FileCheck would not accept the arguments.
    pub fn new(call: &'a CheckCall, run: &Run<'_>, file: &TestFile<'_>) -> Option<Self> {
        let flags = Flags::of(&mut Call {
            name: "FileCheck",
            args: &call.args,
            cwd: &call.cwd,
            env: &call.env,
            stdin: &mut io::empty(),
            stdout: &mut io::sink(),
            stderr: &mut io::sink(),
            stdout_is_terminal: false,
            stderr_is_terminal: false,
        })
        .ok()?;
        Some(Self {
            call,
            options: flags.options(),
            region: locate(&call.cwd.join(flags.check_file?), run, file),
            directives_before: keyword_lines(run.text)
                .take_while(|found| found.0 < call.line)
                .count(),
        })
    }

    /// The last of its prefixes that none of `others` has.
    pub fn own_prefix(&self, others: &[&Check<'_>]) -> Option<&str> {
        let is_shared = |prefix| {
            others.iter().any(|other| other.options.effective_check_prefixes().contains(&prefix))
        };
        self.options.effective_check_prefixes().into_iter().rfind(|&prefix| !is_shared(prefix))
    }

    /// Follows the replacement of `edited` with `length` bytes.
    pub fn move_region(&mut self, edited: &Range<usize>, length: usize) {
        let moved = |offset: usize| {
            if offset < edited.end { offset } else { offset - edited.len() + length }
        };
        self.region = self.region.take().map(|region| moved(region.start)..moved(region.end));
    }
}

/// Where the test file has the text of `check_file`, if that is the test or was split from it.
fn locate(check_file: &Path, run: &Run<'_>, file: &TestFile<'_>) -> Option<Range<usize>> {
    let real = fs::canonicalize(check_file).ok()?;
    if Some(&real) == fs::canonicalize(file.path).ok().as_ref() {
        return Some(0..file.text.len());
    }
    let is_scratch = real.starts_with(fs::canonicalize(run.paths.temporary.parent()?).ok()?);
    let part = fs::read(&real).ok().filter(|_| is_scratch)?;
    let name = check_file.file_name()?.as_encoded_bytes();
    let is_a_part = |&start: &usize| {
        let before = file.text[..start].trim_ascii_end();
        let last_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or(before);
        memchr::memmem::find(last_line, b"--- ").is_some() && last_line.ends_with(name)
    };
    let body = part.trim_ascii_start();
    let mut starts = memchr::memmem::find_iter(&file.text, body).filter(is_a_part);
    let start = starts.next().filter(|_| !body.is_empty() && starts.next().is_none())?;
    let line_start = memchr::memrchr(b'\n', &file.text[..start]).map_or(0, |end| end + 1);
    Some(line_start..start + body.len())
}
