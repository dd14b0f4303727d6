//! `diff`, with lit's options and layouts: a context diff unless `-u` asks for a unified one.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::parse_options;
use crate::line_diff::{Layout, hunks};
use crate::pattern;
use crate::tool::{Call, Stop, describe_io_error};

const CONTEXT_LINES: usize = 3;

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
        let [old, new] = [&old, &new].map(|lines| lines.iter().map(|it| &**it).collect::<Vec<_>>());
        let ([old_mark, new_mark], layout) = match self.unified || self.unified_context.is_some() {
            true => (["---", "+++"], Layout::Unified),
            false => (["***", "---"], Layout::Context),
        };
        let [old_path, new_path] = paths.map(Path::display);
        let hunks = hunks(&old, &new, layout, self.unified_context.unwrap_or(CONTEXT_LINES));
        let text = format!("{old_mark} {old_path}\n{new_mark} {new_path}\n{hunks}");
        call.stdout.write_all(text.as_bytes())?;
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
