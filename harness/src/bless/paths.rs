//! Finding the paths in a line of output, which differ from one machine or run to the next.

use std::ops::Range;
use std::path::Path;

use memchr::memmem;
use objlit_filecheck::Options;

use crate::script::TestPaths;

/// A path, or the start of one, and the variable that holds it, if one does.
pub(super) struct PathSpan<'a> {
    pub span: Range<usize>,
    pub variable: Option<&'a [u8]>,
}

/// The folders of one test. They are found by name, as they may hold spaces.
pub(super) struct Places {
    known: Vec<Vec<u8>>,
    /// The system's folder for temporary files, where even the last name is random.
    temporary: Vec<u8>,
}

impl Places {
    pub fn new(paths: &TestPaths) -> Self {
        let bytes = |path: &Path| path.as_os_str().as_encoded_bytes().to_vec();
        let folders = [paths.temporary.parent(), paths.source.parent(), paths.suite.as_deref()];
        let known =
            [&*paths.temporary, &paths.cwd].into_iter().chain(folders.into_iter().flatten());
        let mut known: Vec<_> =
            known.filter(|path| path.is_absolute() && path.parent().is_some()).map(bytes).collect();
        known.sort_by_key(|path| std::cmp::Reverse(path.len()));
        Self { known, temporary: bytes(&std::env::temp_dir().join("")) }
    }

    /// The parts of `line` that must not be written into a test, from left to right.
    pub fn find<'a>(&self, line: &[u8], options: &'a Options) -> Vec<PathSpan<'a>> {
        let (mut found, mut start) = (Vec::new(), 0);
        while start < line.len() {
            match self.path_at(line, start, options) {
                Some((length, variable)) => {
                    found.push(PathSpan { span: start..start + length, variable });
                    start += length;
                }
                None => start += 1,
            }
        }
        found
    }

    fn path_at<'a>(
        &self,
        line: &[u8],
        start: usize,
        options: &'a Options,
    ) -> Option<(usize, Option<&'a [u8]>)> {
        let (before, rest) = line.split_at(start);
        let root = match rest {
            [b'/', ..] => 1,
            [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_uppercase() => 3,
            _ => return None,
        };
        let defined = |define: &'a Vec<u8>| {
            let (name, value) = define.split_at(memmem::find(define, b"=")?);
            (value.len() > 1 + root && rest.starts_with(&value[1..]))
                .then_some((value.len() - 1, Some(name)))
        };
        let known =
            self.known.iter().find(|path| rest.starts_with(path)).map(|path| (path.len(), None));
        let named = known
            .into_iter()
            .chain(options.defines.iter().filter_map(defined))
            .max_by_key(|found| found.0);
        if named.is_some() || !may_start_path(before) {
            return named;
        }
        let path =
            &rest[..root + rest[root..].iter().take_while(|&&byte| is_path_byte(byte)).count()];
        if path.starts_with(&self.temporary) {
            return Some((path.len(), None));
        }
        // Of any other path, the file's name stays. `//` starts a comment or a host, not a path.
        let last_slash = path.iter().rposition(|byte| b"/\\".contains(byte))?;
        (last_slash > 1 && !path.starts_with(b"//")).then_some((last_slash, None))
    }
}

fn is_path_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"/\\._-+~@".contains(&byte)
}

/// After a separator, a one-letter flag such as `-I`, or `file://`.
fn may_start_path(before: &[u8]) -> bool {
    before.last().is_none_or(|&last| !is_path_byte(last))
        || matches!(before, [.., b' ', b'-', _] | [b'-', _])
        || before.ends_with(b"file://")
}
