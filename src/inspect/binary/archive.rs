//! The members of `ar` archives, in the GNU, BSD and COFF flavours, thin ones too.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use object::archive::{Header, MAGIC, TERMINATOR, THIN_MAGIC};

use super::archive_index::{Index, Layout};
use super::{bytes_at, until_nul};
use crate::inspect::{Error, Result};

/// Any number of members may share a long name, so finding its end must be quick.
const MAX_NAME_LENGTH: usize = 32 << 10;

/// The size of the first field of a member's header.
const NAME_FIELD: usize = 16;

/// An archive.
#[derive(Clone, Copy, Debug)]
pub struct Archive<'a> {
    data: &'a [u8],
    long_names: &'a [u8],
    first_member: usize,
    pub(super) index: Option<Index<'a>>,
    pub(super) arm64ec_index: &'a [u8],
}

/// A file in an archive.
#[derive(Clone, Copy, Debug)]
pub struct Member<'a> {
    /// Its name; in a thin archive, its path.
    pub name: &'a [u8],
    /// Its bytes. A thin archive leaves them in the file at [`Member::path_beside`].
    pub data: Option<&'a [u8]>,
    /// The size in its header, which counts a long name in the BSD style.
    pub size: u64,
    /// Where its header starts in the archive.
    pub offset: usize,
    header: &'a Header,
    next_offset: usize,
}

pub(super) fn malformed(cause: impl Display) -> Error {
    Error::new(format_args!("truncated or malformed archive ({cause})"))
}

impl<'a> Archive<'a> {
    /// Reads the special members at the start of an archive.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        if !data.starts_with(&MAGIC) && !data.starts_with(&THIN_MAGIC) {
            return Err(Error::new("not an archive"));
        }
        let first_member = MAGIC.len();
        let mut archive =
            Self { data, long_names: &[], first_member, index: None, arm64ec_index: &[] };
        while archive.first_member < data.len() {
            let member = archive.member_at(archive.first_member)?;
            let data = member.data.unwrap_or_default();
            let index = |layout| Some(Index { layout, data });
            match member.name {
                b"/" if archive.index.is_some() => archive.index = index(Layout::Coff),
                b"/" => archive.index = index(Layout::Gnu(4)),
                b"/SYM64/" => archive.index = index(Layout::Gnu(8)),
                b"__.SYMDEF" | b"__.SYMDEF SORTED" => archive.index = index(Layout::Bsd(4)),
                b"__.SYMDEF_64" | b"__.SYMDEF_64 SORTED" => archive.index = index(Layout::Bsd(8)),
                b"//" => archive.long_names = data,
                b"/<ECSYMBOLS>/" => archive.arm64ec_index = data,
                _ => break,
            }
            archive.first_member = member.next_offset;
        }
        Ok(archive)
    }

    /// Whether the members are separate files.
    pub fn is_thin(&self) -> bool {
        self.data.starts_with(&THIN_MAGIC)
    }

    /// The members, without the symbol index and the table of names. An error is the last item.
    pub fn members(&self) -> impl Iterator<Item = Result<Member<'a>>> {
        self.members_from(self.first_member)
    }

    /// Like [`Archive::members`], with the special ones.
    pub fn all_members(&self) -> impl Iterator<Item = Result<Member<'a>>> {
        self.members_from(MAGIC.len())
    }

    fn members_from(&self, start: usize) -> impl Iterator<Item = Result<Member<'a>>> {
        let at = |offset| (offset < self.data.len()).then(|| self.member_at(offset));
        std::iter::successors(at(start), move |last| at(last.as_ref().ok()?.next_offset))
    }

    /// The member whose header starts at `offset`.
    pub fn member_at(&self, offset: usize) -> Result<Member<'a>> {
        let at = |cause: &str| malformed(format_args!("{cause} at offset {offset}"));
        let start = self.data.get(offset..).unwrap_or_default();
        let faulty = |cause: &str| match start.get(..NAME_FIELD).map(plain_name) {
            Some(name @ [first, ..]) if !b" /#".contains(first) => {
                malformed(format_args!("{cause} for {}", String::from_utf8_lossy(name)))
            }
            _ => at(cause),
        };
        let (header, rest) = object::from_bytes::<Header>(start).map_err(|()| {
            faulty("remaining size of archive too small for next archive member header")
        })?;
        if header.terminator != TERMINATOR {
            return Err(faulty(&format!(
                "terminator characters in archive member \"{}\" not the correct \"`\\n\" values \
                 for the archive member header",
                header.terminator.escape_ascii()
            )));
        }
        let size = field(&header.size, "size", 10, offset)?;
        let (name, name_size) = self
            .name(header, rest, size)
            .map_err(|cause| at(&format!("{cause} for archive member header")))?;
        let is_stored = !self.is_thin() || matches!(name, b"/" | b"//" | b"/SYM64/");
        let stored = bytes_at(rest, 0, if is_stored { size } else { 0 }).ok_or_else(|| {
            malformed(format_args!(
                "offset to next archive member past the end of the archive after member {}",
                String::from_utf8_lossy(name)
            ))
        })?;
        Ok(Member {
            name,
            data: is_stored.then(|| &stored[name_size..]),
            size,
            offset,
            header,
            next_offset: offset + size_of::<Header>() + stored.len().next_multiple_of(2),
        })
    }

    /// A member's name, and how many bytes of its contents the name takes.
    fn name(&self, header: &'a Header, rest: &'a [u8], size: u64) -> Result<(&'a [u8], usize)> {
        let not_decimal = |what, digits: &[u8]| {
            let digits = digits.escape_ascii();
            Error::new(format_args!("long name {what} are not all decimal numbers: '{digits}'"))
        };
        match header.name.trim_ascii_end() {
            [] | [b' ', ..] if self.data[MAGIC.len()..].starts_with(b"#1/") => {
                Err(Error::new("name contains a leading space"))
            }
            name @ (b"/" | b"//" | b"/SYM64/" | [b'/', b'<', ..]) => Ok((name, 0)),
            [b'/', digits @ ..] => {
                let start = number(digits, 10)
                    .ok_or_else(|| not_decimal("offset characters after the '/'", digits))?;
                Ok((self.long_name(start)?, 0))
            }
            [b'#', b'1', b'/', digits @ ..] => {
                let length = number(digits, 10)
                    .ok_or_else(|| not_decimal("length characters after the #1/", digits))?;
                let name = bytes_at(rest, 0, length).filter(|_| length <= size).ok_or_else(|| {
                    Error::new(format_args!(
                        "long name length: {length} extends past the end of the member or archive"
                    ))
                })?;
                Ok((until_nul(name), name.len()))
            }
            name => Ok((plain_name(name), 0)),
        }
    }

    fn long_name(&self, start: u64) -> Result<&'a [u8]> {
        let rest = self.long_names.get(start as usize..).filter(|rest| !rest.is_empty());
        let rest = rest.ok_or_else(|| {
            Error::new(format_args!("long name offset {start} past the end of the string table"))
        })?;
        // GNU ends a name with "/\n", and COFF with a NUL.
        let rest = &rest[..rest.len().min(MAX_NAME_LENGTH + 2)];
        let end = memchr::memchr2(b'\n', 0, rest)
            .or((rest.len() <= MAX_NAME_LENGTH).then_some(rest.len()));
        let name = &rest[..end.ok_or_else(|| {
            Error::new(format_args!("long name is over the limit of {MAX_NAME_LENGTH} bytes"))
        })?];
        Ok(name.strip_suffix(b"/").unwrap_or(name))
    }
}

impl Member<'_> {
    /// Where a member of the thin archive at `archive` is.
    pub fn path_beside(&self, archive: &Path) -> PathBuf {
        #[cfg(unix)]
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(self.name);
        #[cfg(not(unix))]
        let name = String::from_utf8_lossy(self.name).into_owned();
        archive.parent().unwrap_or(archive).join(name)
    }

    /// When it was last changed, in seconds since 1970.
    pub fn date(&self) -> Result<u64> {
        field(&self.header.date, "LastModified", 10, self.offset)
    }

    /// Its permission bits.
    pub fn mode(&self) -> Result<u64> {
        field(&self.header.mode, "AccessMode", 8, self.offset)
    }

    /// The user and group that own it. Windows leaves them blank, which reads as 0.
    pub fn owner(&self) -> Result<(u64, u64)> {
        let id = |text: &[u8], name| match text.trim_ascii_end() {
            [] => Ok(0),
            text => field(text, name, 10, self.offset),
        };
        Ok((id(&self.header.uid, "UID")?, id(&self.header.gid, "GID")?))
    }
}

/// A name that stands in the header itself. GNU ends it with a slash.
fn plain_name(field: &[u8]) -> &[u8] {
    let name = field.trim_ascii_end();
    name.strip_suffix(b"/").unwrap_or(name)
}

fn number(digits: &[u8], radix: u32) -> Option<u64> {
    u64::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

fn field(text: &[u8], name: &str, radix: u32, offset: usize) -> Result<u64> {
    let text = text.trim_ascii_end();
    number(text, radix).ok_or_else(|| {
        malformed(format_args!(
            "characters in {name} field in archive member header are not all {} numbers: '{}' \
             for the archive member header at offset {offset}",
            if radix == 8 { "octal" } else { "decimal" },
            text.escape_ascii()
        ))
    })
}
