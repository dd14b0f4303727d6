//! `objlit split-file`.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use clap::Parser;
use objlit_filecheck::decode_byte_order_mark;
use objlit_harness::tool::{Call, Stop, describe_io_error, replace_file};

/// Write each part of a file, from a line such as '#--- name' or '//--- name', to its own file
#[derive(Parser)]
struct Flags {
    /// The file to split, or - for standard input
    input: Option<PathBuf>,
    /// The folder for the parts, which is made if need be
    directory: Option<PathBuf>,
    /// Start each part with empty lines, so that its lines keep their numbers
    #[arg(long)]
    leading_lines: bool,
    /// Do not, which is the default
    #[arg(long)]
    no_leading_lines: bool,
}

struct Part<'a> {
    name: &'a str,
    /// The line of the separator, counted from 1.
    line: usize,
    /// Where the separator starts, and where the text after it does.
    start: usize,
    text_start: usize,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags()?;
    let input = flags.input.ok_or_else(|| Stop::error("input filename is not specified"))?;
    let folder = flags.directory.ok_or_else(|| Stop::error("output directory is not specified"))?;
    let contents = call.read_input(&input).map_err(|error| failure(&input, &error))?;
    let in_the_way = fs::metadata(call.cwd.join(&folder)).ok().filter(|found| !found.is_dir());
    if in_the_way.as_ref().is_some_and(|found| !found.is_file()) {
        return Err(Stop::Error(format!("{}: output cannot be a special file", folder.display())));
    }
    let text = decode_byte_order_mark(&contents);
    let (parts, mistakes) = find_parts(&text);
    for (line, mistake) in &mistakes {
        writeln!(call.stderr, "{}:{line}: error: {mistake}", input.display())?;
    }
    if parts.is_empty() {
        return Err(Stop::Error(format!("{}: no part separator was found", input.display())));
    }
    if !mistakes.is_empty() {
        return Err(Stop::Status(1));
    }
    // An earlier `-o %t` leaves a plain file where the folder goes.
    if in_the_way.is_some() {
        fs::remove_file(call.cwd.join(&folder)).map_err(|error| failure(&folder, &error))?;
    }
    let is_crlf = memchr::memchr(b'\n', &text).is_some_and(|end| text[..end].ends_with(b"\r"));
    let newline = if is_crlf { &b"\r\n"[..] } else { b"\n" };
    let ends = parts.iter().skip(1).map(|next| next.start).chain([text.len()]);
    for (part, end) in parts.iter().zip(ends) {
        let mut bytes = newline.repeat(if flags.leading_lines { part.line } else { 0 });
        bytes.extend_from_slice(&text[part.text_start..end]);
        let path = folder.join(part.name.trim_start_matches('/'));
        write_part(&call.cwd.join(&path), &bytes).map_err(|error| failure(&path, &error))?;
    }
    Ok(())
}

/// The parts, and the mistakes in separators with their lines.
fn find_parts(text: &[u8]) -> (Vec<Part<'_>>, Vec<(usize, String)>) {
    let (mut parts, mut mistakes) = (Vec::new(), Vec::new());
    let (mut names, mut offset) = (BTreeSet::new(), 0);
    for (whole, line) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        let start = offset;
        offset += whole.len();
        let content = whole.strip_suffix(b"\r\n").or(whole.strip_suffix(b"\n")).unwrap_or(whole);
        let after_comment = content.strip_prefix(b"//").or(content.get(1..));
        let Some(name) = after_comment.and_then(|rest| rest.strip_prefix(b"--- ")) else {
            continue;
        };
        let mistake = match str::from_utf8(name) {
            Err(_) => "part name is not UTF-8".into(),
            Ok("") => "empty part name".into(),
            Ok(name) if name.trim_ascii() != name => {
                "part name cannot have leading or trailing space".into()
            }
            Ok(name) if leaves_folder(name) => "part name leads out of the output directory".into(),
            Ok(name) if !names.insert(name) => {
                format!("'{}' occurs more than once", String::from_utf8_lossy(content))
            }
            Ok(name) => {
                parts.push(Part { name, line, start, text_start: offset });
                continue;
            }
        };
        mistakes.push((line, mistake));
    }
    (parts, mistakes)
}

fn leaves_folder(name: &str) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::ParentDir => depth.checked_sub(1),
        Component::Prefix(_) => None,
        Component::CurDir | Component::RootDir => Some(depth),
    };
    Path::new(name).components().try_fold(0, step).is_none()
}

fn write_part(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, bytes).or_else(|error| match path.parent() {
        Some(folder) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            replace_file(path, bytes)
        }
        _ => Err(error),
    })
}

fn failure(path: &Path, error: &io::Error) -> Stop {
    Stop::Error(format!("{}: {}", path.display(), describe_io_error(error)))
}
