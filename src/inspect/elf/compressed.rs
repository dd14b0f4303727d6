//! Sections with the flag `SHF_COMPRESSED`.

use std::borrow::Cow;
use std::io::Read;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::constants::SHF_COMPRESSED;
use super::{Elf, Section};
use crate::inspect::{Error, Result};

const MAX_DECOMPRESSED_SIZE: u64 = 512 << 20;

/// `Elf_Chdr`, and the bytes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compressed<'a> {
    /// `ch_type`.
    pub kind: u32,
    /// The size after decompression.
    pub size: u64,
    /// The alignment after decompression.
    pub alignment: u64,
    /// The compressed stream.
    pub stream: &'a [u8],
}

impl Compressed<'_> {
    /// `ELFCOMPRESS_ZLIB`.
    pub const ZLIB: u32 = 1;
    /// `ELFCOMPRESS_ZSTD`.
    pub const ZSTD: u32 = 2;

    /// The original bytes.
    pub fn decompress(&self) -> Result<Vec<u8>> {
        let inflate = match self.kind {
            Self::ZLIB => inflate_zlib,
            Self::ZSTD => inflate_zstd,
            kind => return Err(Error::new(format_args!("unsupported compression type ({kind})"))),
        };
        if self.size > MAX_DECOMPRESSED_SIZE {
            return Err(Error::new(format_args!(
                "the decompressed size ({}) is more than the limit of \
                 {MAX_DECOMPRESSED_SIZE} bytes",
                self.size
            )));
        }
        inflate(self.stream, self.size as usize)
    }
}

fn inflate_zlib(stream: &[u8], size: usize) -> Result<Vec<u8>> {
    decompress_to_vec_zlib_with_limit(stream, size).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::new("zlib error: Z_BUF_ERROR"),
        _ => Error::new("zlib error: Z_DATA_ERROR"),
    })
}

/// A linker that compresses in parallel writes several frames.
fn inflate_zstd(mut stream: &[u8], size: usize) -> Result<Vec<u8>> {
    let failure = |cause: &dyn std::fmt::Display| Error::new(format_args!("zstd error: {cause}"));
    let mut bytes = Vec::new();
    while !stream.is_empty() {
        let frame = ruzstd::decoding::StreamingDecoder::new(&mut stream)
            .map_err(|error| failure(&error))?;
        let room = (size + 1 - bytes.len()) as u64;
        frame.take(room).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
        if bytes.len() > size {
            return Err(Error::new("Destination buffer is too small"));
        }
    }
    Ok(bytes)
}

impl<'a> Elf<'a> {
    /// Reads the header at the start of a compressed section.
    pub fn compressed(&self, section: &Section) -> Result<Compressed<'a>> {
        let bytes = self.section_data(section)?;
        if bytes.len() < 3 * self.encoding().word_size() {
            return Err(Error::new("corrupted compressed section header"));
        }
        let mut fields = self.encoding().fields(bytes);
        let kind = fields.u32();
        if self.encoding().is_64 {
            fields.u32();
        }
        Ok(Compressed { kind, size: fields.word(), alignment: fields.word(), stream: fields.rest })
    }

    /// Like [`Elf::section_data`], but a compressed section is decompressed.
    pub fn decompressed_data(&self, section: &Section) -> Result<Cow<'a, [u8]>> {
        Ok(match section.flags & SHF_COMPRESSED {
            0 => self.section_data(section)?.into(),
            _ => self.compressed(section)?.decompress()?.into(),
        })
    }
}
