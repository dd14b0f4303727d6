//! What kind of file some bytes are, and the objects inside archives and universal binaries.

mod archive;
mod archive_index;
mod fields;
mod format;
mod object_file;
mod record;
mod timestamp;
mod universal;

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Deref;
use std::path::Path;

pub use archive::{Archive, Member};
pub use archive_index::IndexEntry;
pub use fields::{Encoding, Fields, Record, Table};
pub use format::Format;
pub use object_file::Object;
pub(crate) use record::{Only32, Only64, records};
pub use timestamp::Timestamp;
pub use universal::{Slice, slices};

use super::{Error, Result};

/// A whole file, a member of an archive, or a slice of a universal binary.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// Its bytes.
    pub data: &'a [u8],
    /// What it is. An archive or universal binary here is inside an archive, and is not entered.
    pub format: Option<Format>,
    /// The archive member that it is.
    pub member: Option<Member<'a>>,
    /// The slice that it is, or that holds its archive.
    pub slice: Option<Slice<'a>>,
}

impl<'a> Part<'a> {
    fn new(data: &'a [u8], member: Option<Member<'a>>, slice: Option<Slice<'a>>) -> Self {
        Self { data, format: Format::detect(data), member, slice }
    }

    /// Whether [`Object::parse`] reads its format.
    pub fn is_object(&self) -> bool {
        matches!(self.format, Some(Format::Elf | Format::Coff | Format::CoffImport | Format::MachO))
    }

    /// `FILE`, or `FILE(MEMBER)` for a member of an archive.
    pub fn name_in(&self, file: impl Display) -> String {
        match &self.member {
            Some(member) => format!("{file}({})", String::from_utf8_lossy(member.name)),
            None => file.to_string(),
        }
    }
}

/// Calls `visit` on each part of the file at `path`, whose bytes are `data`.
///
/// `open` reads a member of a thin archive. Damage to a container reaches `visit` as an error,
/// after the parts before it.
pub fn for_each_part<Bytes: Deref<Target = [u8]>, Cause: Display, Stop>(
    path: &Path,
    data: &[u8],
    open: impl Fn(&Path) -> std::result::Result<Bytes, Cause>,
    mut visit: impl FnMut(Result<Part<'_>>) -> std::result::Result<(), Stop>,
) -> std::result::Result<(), Stop> {
    let wholes = match Format::detect(data) {
        Some(Format::Universal) => match slices(data) {
            Ok(slices) => slices.into_iter().map(|slice| (slice.data, Some(slice))).collect(),
            Err(error) => return visit(Err(error)),
        },
        _ => vec![(data, None)],
    };
    for (data, slice) in wholes {
        if Format::detect(data) != Some(Format::Archive) {
            visit(Ok(Part::new(data, None, slice)))?;
            continue;
        }
        let archive = match Archive::parse(data) {
            Ok(archive) => archive,
            Err(error) => return visit(Err(error)),
        };
        for member in archive.members() {
            match member {
                Err(error) => visit(Err(error))?,
                Ok(member @ Member { data: Some(data), .. }) => {
                    visit(Ok(Part::new(data, Some(member), slice)))?;
                }
                Ok(member) => {
                    let file = member.path_beside(path);
                    visit(match &open(&file) {
                        Ok(data) => Ok(Part::new(data, Some(member), slice)),
                        Err(cause) => Err(Error::new(format_args!(
                            "'{}': {cause}",
                            String::from_utf8_lossy(member.name)
                        ))),
                    })?;
                }
            }
        }
    }
    Ok(())
}

/// The bytes before the first NUL, or all of them.
pub(crate) fn until_nul(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// The `size` bytes at `offset`, if `data` has them all.
pub(crate) fn bytes_at(data: &[u8], offset: u64, size: u64) -> Option<&[u8]> {
    data.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?)
}

/// Passes `items` on, and touches the name of each some way ahead.
///
/// Names are scattered over a large table, and waiting for many at once halves the time of a listing.
#[inline]
pub(crate) fn reading_ahead<'a, T>(
    mut items: impl Iterator<Item = T>,
    name: impl Fn(&T) -> Option<&'a [u8]>,
) -> impl Iterator<Item = T> {
    const BATCH: usize = 64;
    let (mut batch, mut names) = (VecDeque::new(), Vec::new());
    std::iter::from_fn(move || {
        if batch.is_empty() {
            batch.extend(items.by_ref().take(BATCH));
            names.clear();
            names.extend(batch.iter().filter_map(&name));
            touch(&names);
        }
        batch.pop_front()
    })
}

/// Loads as much of each name as a search for its end reads. In a loop this tight, loads overlap.
#[inline(never)]
fn touch(names: &[&[u8]]) {
    const CACHE_LINE: usize = 64;
    let sum = names.iter().filter(|name| !name.is_empty()).fold(0, |sum, name| {
        (0..4).fold(sum, |sum, line| sum ^ name[(line * CACHE_LINE).min(name.len() - 1)])
    });
    std::hint::black_box(sum);
}
