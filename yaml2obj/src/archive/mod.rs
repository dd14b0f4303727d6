//! `!Arch` descriptions: archives, with every header field as text.

mod describe;
mod embedded;

pub use embedded::Embedded;

use crate::output::Output;
use crate::yaml::{Binary, Context, Hex, record};
use crate::{Error, Result};

const MAGIC: &str = "!<arch>\n";
const TERMINATOR: &str = "`\n";
const PADDING: u8 = b'\n';
/// The fields of a member's header, and their widths.
const FIELDS: [(&str, usize); 7] = [
    ("Name", 16),
    ("LastModified", 12),
    ("UID", 6),
    ("GID", 6),
    ("AccessMode", 8),
    ("Size", 10),
    ("Terminator", 2),
];

record! {
    /// An archive.
    pub struct Archive, validate = check_archive {
        /// Its first bytes.
        optional "Magic" magic: String = MAGIC.into(),
        /// Its members, with its symbol and name tables.
        optional "Members" members: Option<Vec<Member>>,
        /// All that follows the magic, in place of members.
        optional "Content" content: Option<Vec<u8>> => Binary,
    }

    /// A member. Spaces bring each field of its header to its width.
    pub struct Member, validate = check_member {
        /// Its name as the header has it, such as `a.o/` or `/12`.
        optional "Name" name: String,
        /// When it was changed.
        optional "LastModified" last_modified: String = "0".into(),
        /// Its owner.
        optional "UID" uid: String = "0".into(),
        /// Its group.
        optional "GID" gid: String = "0".into(),
        /// Its permissions, in octal.
        optional "AccessMode" access_mode: String = "0".into(),
        /// Its size. If there is none, it is 0, or with `object` the right one.
        optional "Size" size: Option<String>,
        /// The end of the header.
        optional "Terminator" terminator: String = TERMINATOR.into(),
        /// Its bytes.
        optional "Content" content: Option<Vec<u8>> => Binary,
        /// objlit's: an object, which follows `content`.
        optional "Object" object: Option<Embedded>,
        /// A last byte. With `object`, an odd size otherwise gets a line feed.
        optional "PaddingByte" padding_byte: Option<u8> => Hex,
    }
}

fn check_archive(archive: &Archive, _: &Context) -> Result<(), String> {
    if archive.members.is_some() && archive.content.is_some() {
        return Err(r#""Content" and "Members" cannot be used together"#.into());
    }
    Ok(())
}

fn check_member(member: &Member, _: &Context) -> Result<(), String> {
    member.header("").map(drop)
}

impl Archive {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        out.bytes(self.magic.as_bytes());
        out.bytes(self.content.as_deref().unwrap_or_default());
        self.members.iter().flatten().try_for_each(|member| member.emit(out))
    }
}

impl Member {
    fn header(&self, usual_size: &str) -> Result<Vec<u8>, String> {
        let size = self.size.as_deref().unwrap_or(usual_size);
        let Self { name, last_modified, uid, gid, access_mode, terminator, .. } = self;
        let texts: [&str; _] = [name, last_modified, uid, gid, access_mode, size, terminator];
        let mut header = Vec::new();
        for (text, (key, width)) in texts.into_iter().zip(FIELDS) {
            let spaces = (width.checked_sub(text.len()))
                .ok_or_else(|| format!(r#"the maximum length of "{key}" field is {width}"#))?;
            header.extend(text.bytes().chain(std::iter::repeat_n(b' ', spaces)));
        }
        Ok(header)
    }

    fn emit(&self, out: &mut Output) -> Result<()> {
        let content = self.content.as_deref().unwrap_or_default();
        let object = self.object.as_ref().map(|object| object.to_bytes(out)).transpose()?;
        let size = object.as_ref().map_or(0, |object| content.len() + object.len());
        out.bytes(&self.header(itoa::Buffer::new().format(size)).map_err(Error::invalid)?);
        out.bytes(content);
        out.bytes(&object.unwrap_or_default());
        out.bytes(self.padding_byte.or((size % 2 == 1).then_some(PADDING)).as_slice());
        out.check()
    }
}
