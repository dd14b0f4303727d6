//! `cat`, `mkdir` and `rm`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::parse_options;
use crate::execute::remove_tree;
use crate::tool::{Call, Stop, describe_io_error};

/// Does `work` for every path, even after one has failed.
fn for_each_path(
    call: &mut Call<'_>,
    paths: &[PathBuf],
    work: impl Fn(&mut Call<'_>, &Path) -> io::Result<()>,
) -> Result<(), Stop> {
    let mut result = Ok(());
    for path in paths {
        match work(call, path) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Err(error.into()),
            Err(error) => {
                let cause = describe_io_error(&error);
                result = Err(Stop::Status(
                    Stop::Error(format!("'{}': {cause}", path.display())).report(call),
                ));
            }
        }
    }
    result
}

#[derive(clap::Parser)]
struct Cat {
    #[arg(short = 'v', long)]
    show_nonprinting: bool,
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
}

pub(super) fn cat(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Cat = parse_options(call)?;
    for_each_path(call, &flags.files, |call, path| match path.to_str() {
        Some("-" | "/dev/stdin") => copy(call.stdin, call.stdout, flags.show_nonprinting),
        _ => copy(&mut File::open(call.cwd.join(path))?, call.stdout, flags.show_nonprinting),
    })
}

fn copy(input: &mut dyn Read, output: &mut dyn Write, show_nonprinting: bool) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(count) if show_nonprinting => output.write_all(&visible(&buffer[..count]))?,
            Ok(count) => output.write_all(&buffer[..count])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// The `^X` and `M-x` notation.
fn visible(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        if !byte.is_ascii() {
            text.extend(b"M-");
        }
        match byte & 0x7f {
            low if low.is_ascii_control() && byte != b'\n' && byte != b'\t' => {
                text.extend([b'^', low ^ 0x40]);
            }
            low => text.push(low),
        }
    }
    text
}

#[derive(clap::Parser)]
struct Mkdir {
    #[arg(short)]
    parents: bool,
    #[arg(required = true)]
    folders: Vec<PathBuf>,
}

pub(super) fn mkdir(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Mkdir = parse_options(call)?;
    for_each_path(call, &flags.folders, |call, path| {
        fs::DirBuilder::new().recursive(flags.parents).create(call.cwd.join(path))
    })
}

#[derive(clap::Parser)]
struct Rm {
    #[arg(short)]
    force: bool,
    #[arg(short, short_alias = 'R', long)]
    recursive: bool,
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub(super) fn rm(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Rm = parse_options(call)?;
    for_each_path(call, &flags.paths, |call, path| {
        let full = call.cwd.join(path);
        let removed = match (flags.recursive, flags.force) {
            _ if path.file_name().is_none() => Err(io::Error::other("refusing to remove it")),
            (true, _) => remove_tree(&full),
            (false, _) => fs::remove_file(full),
        };
        match removed {
            Err(error) if flags.force && error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    })
}
