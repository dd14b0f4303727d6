//! `!Offload` descriptions: LLVM's offload binaries, one after another.

use objlit_formats::offload::{IMAGE_KINDS, Image, OFFLOAD_KINDS, Overrides, images};
use rustc_hash::FxHashMap;

use crate::output::Output;
use crate::string_table::StringTable;
use crate::yaml::{self, Named, record};
use crate::{DescribeOptions, Error, Result};

record! {
    /// Offload binaries. The header fields, if given, replace the right ones in each.
    pub struct Binary {
        /// The format's version.
        optional "Version" version: Option<u32>,
        /// The size of a whole binary.
        optional "Size" size: Option<u64>,
        /// Where its entry starts.
        optional "EntryOffset" entry_offset: Option<u64>,
        /// Its entry's size.
        optional "EntrySize" entry_size: Option<u64>,
        /// One for each binary.
        required "Members" members: Vec<Member>,
    }

    /// A device image, and what it is for.
    pub struct Member {
        /// One of `IMG_*`.
        optional "ImageKind" image_kind: Option<u16> => Named(&IMAGE_KINDS),
        /// One of `OFK_*`.
        optional "OffloadKind" offload_kind: Option<u16> => Named(&OFFLOAD_KINDS),
        /// Flags that the producer defines.
        optional "Flags" flags: Option<u32>,
        /// Such as `triple` and `arch`. A repeated key keeps its first place and its last value.
        optional "String" strings: Option<Vec<StringEntry>>,
        /// The image.
        optional "Content" content: Option<Vec<u8>> => yaml::Binary,
    }

    /// A key and its value.
    pub struct StringEntry {
        /// The key.
        required "Key" key: String,
        /// The value.
        required "Value" value: String,
    }
}

impl Binary {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        let Self { version, size, entry_offset, entry_size, .. } = *self;
        for image in self.members.iter().map(Member::image) {
            let strings = image.strings.iter().flat_map(|&(key, value)| [key, value]);
            let table = StringTable::merged(&[0], strings.filter(|string| !string.is_empty()));
            let offset_of = |string: &[u8]| table.offset(string).unwrap_or(0).into();
            let overrides = Overrides { version, size, entry_offset, entry_size };
            out.bytes(&image.write(&table.bytes, offset_of, overrides));
        }
        Ok(())
    }

    pub(crate) fn describe(bytes: &[u8], _: &DescribeOptions) -> Result<Self> {
        let members = images(bytes).map(|image| image.map(Member::of).map_err(Error::invalid));
        Ok(Self { members: members.collect::<Result<_>>()?, ..Self::default() })
    }
}

impl Member {
    fn of(image: Image<'_>) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let entry = |&(key, value)| StringEntry { key: text(key), value: text(value) };
        Self {
            image_kind: Some(image.image_kind),
            offload_kind: Some(image.offload_kind),
            flags: Some(image.flags),
            strings: (!image.strings.is_empty()).then(|| image.strings.iter().map(entry).collect()),
            content: (!image.bytes.is_empty()).then(|| image.bytes.to_vec()),
        }
    }

    fn image(&self) -> Image<'_> {
        let mut strings: Vec<(&[u8], &[u8])> = Vec::new();
        let mut places = FxHashMap::default();
        for StringEntry { key, value } in self.strings.iter().flatten() {
            let place = *places.entry(key).or_insert_with(|| {
                strings.push((key.as_bytes(), &[]));
                strings.len() - 1
            });
            strings[place].1 = value.as_bytes();
        }
        Image {
            image_kind: self.image_kind.unwrap_or(0),
            offload_kind: self.offload_kind.unwrap_or(0),
            flags: self.flags.unwrap_or(0),
            strings,
            bytes: self.content.as_deref().unwrap_or_default(),
        }
    }
}
