//! `diff`, with lit's options and layouts: a context diff unless `-u` asks for a unified one.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use similar::{Algorithm, DiffOp, DiffTag};

use super::parse_options;
use crate::pattern;
use crate::tool::{Call, Stop, describe_io_error};

const CONTEXT_LINES: usize = 3;

/// After this time the differences that are shown are no longer the fewest. The status is exact.
const SEARCH_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Parser)]
struct Flags {
    #[arg(short = 'w')]
    ignore_all_space: bool,
    #[arg(short = 'b')]
    ignore_space_change: bool,
    #[arg(short = 'I', value_parser = pattern::compile)]
    ignore_lines: Option<regress::Regex>,
    #[arg(long)]
    strip_trailing_cr: bool,
    #[arg(short)]
    unified: bool,
    #[arg(short = 'U')]
    unified_context: Option<usize>,
    #[arg(short)]
    recursive: bool,
    old: PathBuf,
    new: PathBuf,
}

type Line<'a> = Cow<'a, [u8]>;

pub(super) fn diff(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = parse_options(call)?;
    if flags.old == Path::new("-") && flags.new == flags.old {
        return Err(Stop::Unsupported("only one of the files can be standard input".into()));
    }
    let place = |path: &Path| if path == "-" { path.to_owned() } else { call.cwd.join(path) };
    let paths = [place(&flags.old), place(&flags.new)];
    if flags.compare(call, paths.each_ref().map(|path| &**path))? {
        Ok(())
    } else {
        Err(Stop::Status(1))
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Stop {
    move |error| Stop::Error(format!("'{}': {}", path.display(), describe_io_error(&error)))
}

impl Flags {
    /// Prints the differences, and returns whether there are none.
    fn compare(&self, call: &mut Call<'_>, paths @ [old, new]: [&Path; 2]) -> Result<bool, Stop> {
        match paths.map(|path| self.recursive && path.is_dir()) {
            [false, false] => self.compare_files(call, paths),
            [true, true] => self.compare_folders(call, paths),
            _ => {
                let (old_kind, new_kind, old, new) =
                    (kind(old)?, kind(new)?, old.display(), new.display());
                writeln!(
                    call.stdout,
                    "File {old} is a {old_kind} while file {new} is a {new_kind}"
                )?;
                Ok(false)
            }
        }
    }

    fn compare_folders(&self, call: &mut Call<'_>, [old, new]: [&Path; 2]) -> Result<bool, Stop> {
        let list = |folder| -> Result<BTreeSet<OsString>, Stop> {
            let entries = fs::read_dir(folder).map_err(unreadable(folder))?;
            entries.map(|entry| Ok(entry.map_err(unreadable(folder))?.file_name())).collect()
        };
        let (old_names, new_names) = (list(old)?, list(new)?);
        let mut same = old_names == new_names;
        for name in old_names.union(&new_names) {
            let folder = match (old_names.contains(name), new_names.contains(name)) {
                (true, true) => {
                    same &= self.compare(call, [&old.join(name), &new.join(name)])?;
                    continue;
                }
                (true, false) => old,
                _ => new,
            };
            writeln!(call.stdout, "Only in {}: {}", folder.display(), name.display())?;
        }
        Ok(same)
    }

    fn compare_files(
        &self,
        call: &mut Call<'_>,
        paths @ [old, new]: [&Path; 2],
    ) -> Result<bool, Stop> {
        let old = call.read_input(old).map_err(unreadable(old))?;
        let new = call.read_input(new).map_err(unreadable(new))?;
        if *old == *new || self.lines(&old).eq(self.lines(&new)) {
            return Ok(true);
        }
        let (old, new): (Vec<_>, Vec<_>) = (self.lines(&old).collect(), self.lines(&new).collect());
        let deadline = Some(Instant::now() + SEARCH_TIME);
        let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
        let unified = self.unified || self.unified_context.is_some();
        let ([old_mark, new_mark], [old_path, new_path]) =
            (if unified { ["---", "+++"] } else { ["***", "---"] }, paths.map(Path::display));
        let text = format!("{old_mark} {old_path}\n{new_mark} {new_path}\n");
        let mut report = Report { old: &old, new: &new, text };
        let context = self.unified_context.unwrap_or(CONTEXT_LINES).min(old.len() + new.len());
        for hunk in similar::group_diff_ops(changes, context) {
            if unified { report.unified(&hunk) } else { report.context(&hunk) }
        }
        call.stdout.write_all(report.text.as_bytes())?;
        Ok(false)
    }

    /// The lines that count, in the form in which they are compared.
    fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = Line<'a>> {
        let is_ignored = |line: &[u8]| {
            let found =
                self.ignore_lines.as_ref().and_then(|it| it.find(&String::from_utf8_lossy(line)));
            found.is_some_and(|found| found.start() == 0)
        };
        let lines =
            text.split_inclusive(|&byte| byte == b'\n').filter(move |line| !is_ignored(line));
        lines.map(|line| match line.strip_suffix(b"\r\n") {
            _ if self.ignore_all_space || self.ignore_space_change => {
                let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                let space = if self.ignore_all_space { "" } else { " " };
                [&words.collect::<Vec<_>>().join(space.as_bytes())[..], b"\n"].concat().into()
            }
            Some(content) if self.strip_trailing_cr => [content, b"\n"].concat().into(),
            _ => line.into(),
        })
    }
}

fn kind(path: &Path) -> Result<&'static str, Stop> {
    Ok(match fs::metadata(path).map_err(unreadable(path))? {
        metadata if metadata.is_dir() => "directory",
        metadata if metadata.len() == 0 => "regular empty file",
        _ => "regular file",
    })
}

struct Report<'a> {
    old: &'a [Line<'a>],
    new: &'a [Line<'a>],
    text: String,
}

impl Report<'_> {
    fn unified(&mut self, hunk: &[DiffOp]) {
        self.text += &format!("{}\n", similar::udiff::UnifiedHunkHeader::new(hunk));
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
        lines: &[Line<'_>],
        before: &str,
        after: &str,
        range: fn(&DiffOp) -> Range<usize>,
    ) {
        let (first, last) = (range(&hunk[0]).start + 1, range(&hunk[hunk.len() - 1]).end);
        let span = if first < last { format!("{first},{last}") } else { last.to_string() };
        self.text += &format!("{before} {span} {after}\n");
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

    fn add(&mut self, mark: &str, lines: &[Line<'_>]) {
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
