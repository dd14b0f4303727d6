//! LLVM's offload binary: one device image, with strings that say what it is for.
//!
//! It holds a header, an entry, a list of key and value offsets, their strings, and the image.

use object::endian::{LittleEndian as LE, U16, U32, U64};
use object::read::ReadRef;

/// The first bytes of an offload binary.
pub const MAGIC: [u8; 4] = [0x10, 0xff, 0x10, 0xad];
const VERSION: u32 = 1;
const HEADER_SIZE: u64 = 32;
const ENTRY_SIZE: u64 = 40;
const PAIR_SIZE: u64 = 16;
const ALIGNMENT: usize = 8;

crate::names! {
    /// What an image holds.
    pub static IMAGE_KINDS with u16 constants = {
        IMG_None = 0, IMG_Object = 1, IMG_Bitcode = 2, IMG_Cubin = 3, IMG_Fatbinary = 4,
        IMG_PTX = 5, IMG_LAST = 7,
    }

    /// The programming models that produce images.
    pub static OFFLOAD_KINDS with u16 constants = {
        OFK_None = 0, OFK_OpenMP = 1, OFK_Cuda = 2, OFK_HIP = 4, OFK_LAST = 16,
    }

    /// Image kinds as `objdump` lists them. Any other is `<none>`.
    pub static IMAGE_KIND_WORDS = { "elf" = 1, "llvm ir" = 2, "cubin" = 3, "fatbinary" = 4, "ptx" = 5 }

    /// The usual file extension of each image kind.
    pub static IMAGE_EXTENSIONS = { "o" = 1, "bc" = 2, "cubin" = 3, "fatbin" = 4, "s" = 5, "spv" = 6 }

    /// Programming models as `objdump` lists them. Any other is `none`.
    pub static PRODUCERS = { "openmp" = 1, "cuda" = 2, "hip" = 4, "sycl" = 8 }
}

/// Why bytes are not an offload binary, in LLVM's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The magic or the version is wrong.
    #[error("Invalid data was encountered while parsing the file")]
    Invalid,
    /// A size or an offset leads outside the binary.
    #[error("The end of the file was unexpectedly encountered")]
    Truncated,
}

/// The content of one offload binary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image<'a> {
    /// One of [`IMAGE_KINDS`].
    pub image_kind: u16,
    /// One of [`OFFLOAD_KINDS`].
    pub offload_kind: u16,
    /// Flags that the producer defines.
    pub flags: u32,
    /// Keys and values, in the file's order.
    pub strings: Vec<(&'a [u8], &'a [u8])>,
    /// The device code.
    pub bytes: &'a [u8],
}

/// Values to write in the header in place of the right ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// The format's version.
    pub version: Option<u32>,
    /// The size of the whole binary.
    pub size: Option<u64>,
    /// Where the entry starts.
    pub entry_offset: Option<u64>,
    /// The entry's size.
    pub entry_size: Option<u64>,
}

/// The images of the binaries that follow one another in `bytes`. An error is the last item.
///
/// Zeros between binaries, which a linker adds to align them, are skipped.
pub fn images(mut bytes: &[u8]) -> impl Iterator<Item = Result<Image<'_>, Error>> {
    std::iter::from_fn(move || {
        if bytes.is_empty() {
            return None;
        }
        let parsed = Image::parse(std::mem::take(&mut bytes));
        Some(parsed.map(|(image, rest)| {
            bytes = &rest[rest.iter().take_while(|byte| **byte == 0).count()..];
            image
        }))
    })
}

impl<'a> Image<'a> {
    /// Reads the binary at the start of `bytes`, and returns what follows it too.
    pub fn parse(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        let is_long_enough = bytes.len() as u64 >= HEADER_SIZE + ENTRY_SIZE;
        if !is_long_enough || bytes[..4] != MAGIC || bytes[4..8] != VERSION.to_le_bytes() {
            return Err(Error::Invalid);
        }
        Self::parse_body(bytes).map_err(|()| Error::Truncated)
    }

    fn parse_body(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), ()> {
        let [size, mut at, entry_size] = words(bytes, 8)?;
        let binary = bytes.read_bytes_at(0, size)?;
        if size.checked_sub(HEADER_SIZE).is_none_or(|room| entry_size > room) {
            return Err(());
        }
        let image_kind = binary.read::<U16<LE>>(&mut at)?.get(LE);
        let offload_kind = binary.read::<U16<LE>>(&mut at)?.get(LE);
        let flags = binary.read::<U32<LE>>(&mut at)?.get(LE);
        let [pairs_offset, pair_count, image_offset, image_size] = words(binary, at)?;
        let pair_count = usize::try_from(pair_count).map_err(drop)?;
        let pairs = binary.read_slice_at::<[U64<LE>; 2]>(pairs_offset, pair_count)?;
        // Strings may be shared, but not so often that reading them takes quadratic time.
        let mut budget = 16 * binary.len() + (1 << 20);
        let mut string = |offset: &U64<LE>| {
            let string = binary.read_bytes_at_until(offset.get(LE)..size, 0)?;
            budget = budget.checked_sub(string.len()).ok_or(())?;
            Ok::<_, ()>(string)
        };
        let strings = (pairs.iter().map(|[key, value]| Ok((string(key)?, string(value)?))))
            .collect::<Result<_, ()>>()?;
        let image = binary.read_bytes_at(image_offset, image_size)?;
        Ok((
            Self { image_kind, offload_kind, flags, strings, bytes: image },
            &bytes[binary.len()..],
        ))
    }

    /// The value of `key`, such as `triple` or `arch`. The last of several counts.
    pub fn string(&self, key: &str) -> Option<&'a [u8]> {
        self.strings.iter().rev().find(|pair| pair.0 == key.as_bytes()).map(|pair| pair.1)
    }

    /// The binary, with `table` as its strings. `offset_of` tells where each is in that table.
    pub fn write(
        &self,
        table: &[u8],
        offset_of: impl Fn(&[u8]) -> u64,
        overrides: Overrides,
    ) -> Vec<u8> {
        let (pairs_offset, pair_count) = (HEADER_SIZE + ENTRY_SIZE, self.strings.len() as u64);
        let table_offset = pairs_offset + PAIR_SIZE * pair_count;
        let image_offset = (table_offset as usize + table.len()).next_multiple_of(ALIGNMENT);
        let size = (image_offset + self.bytes.len()).next_multiple_of(ALIGNMENT);
        let header = [
            overrides.size.unwrap_or(size as u64),
            overrides.entry_offset.unwrap_or(HEADER_SIZE),
            overrides.entry_size.unwrap_or(ENTRY_SIZE),
        ];
        let entry = [pairs_offset, pair_count, image_offset as u64, self.bytes.len() as u64];
        let strings = self.strings.iter().flat_map(|&(key, value)| [key, value]);

        let mut out = Vec::with_capacity(size);
        out.extend(MAGIC);
        out.extend(overrides.version.unwrap_or(VERSION).to_le_bytes());
        out.extend(header.into_iter().flat_map(u64::to_le_bytes));
        out.extend([self.image_kind, self.offload_kind].into_iter().flat_map(u16::to_le_bytes));
        out.extend(self.flags.to_le_bytes());
        out.extend(entry.into_iter().flat_map(u64::to_le_bytes));
        out.extend(strings.flat_map(|string| (table_offset + offset_of(string)).to_le_bytes()));
        out.extend(table);
        out.resize(image_offset, 0);
        out.extend(self.bytes);
        out.resize(size, 0);
        out
    }
}

fn words<const N: usize>(bytes: &[u8], offset: u64) -> Result<[u64; N], ()> {
    Ok(bytes.read_at::<[U64<LE>; N]>(offset)?.map(|word| word.get(LE)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Image<'static>, Vec<u8>) {
        let strings = vec![(&b"arch"[..], &b"sm_70"[..])];
        let image = Image { image_kind: IMG_PTX, strings, bytes: b"code", ..Image::default() };
        let offset_of = |string: &[u8]| if string == b"arch" { 0 } else { 5 };
        let bytes = image.write(b"arch\0sm_70\0", offset_of, Overrides::default());
        (image, bytes)
    }

    #[test]
    fn binaries_follow_one_another_at_any_alignment() {
        let (image, bytes) = sample();
        assert_eq!(image.string("arch"), Some(&b"sm_70"[..]));
        let joined = [&bytes[..], &[0; 3], &bytes, b"junk"].concat();
        let read: Vec<_> = images(&joined).collect();
        assert_eq!(read, [Ok(image.clone()), Ok(image), Err(Error::Invalid)]);
    }

    #[test]
    fn a_damaged_binary_gives_one_image_or_ends_in_an_error() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut bytes = sample().1;
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            let read: Vec<_> = images(&bytes).collect();
            assert!(matches!(read[..], [_] | [Ok(_), Err(_)]), "{read:?}");
        }
    }
}
