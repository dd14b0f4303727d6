//! Reading data of variable length, with errors that name the offset.

use gimli::{EndianSlice, LittleEndian, Reader};

use super::Encoding;
use crate::inspect::{Error, Result};

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    data: &'a [u8],
    offset: usize,
    encoding: Encoding,
}

impl<'a> Cursor<'a> {
    pub fn new(data: &'a [u8], encoding: Encoding) -> Self {
        Self { data, offset: 0, encoding }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.data[self.offset..]
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let bytes = self.rest().get(..count).ok_or_else(|| {
            Error::new(format_args!(
                "unexpected end of data at offset {:#x} while reading [{:#x}, {:#x})",
                self.data.len(),
                self.offset,
                self.offset.saturating_add(count)
            ))
        })?;
        self.offset += count;
        Ok(bytes)
    }

    /// Skips `count` bytes, and returns a cursor over only those, with the same offsets.
    pub fn split(&mut self, count: usize) -> Option<Self> {
        let start = self.offset;
        self.bytes(count).ok()?;
        Some(Self { data: &self.data[..self.offset], offset: start, ..*self })
    }

    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(self.encoding.fields(self.bytes(4)?).u32())
    }

    pub fn string(&mut self) -> Result<&'a [u8]> {
        let length = memchr::memchr(0, self.rest()).ok_or_else(|| {
            Error::new(format_args!("no null terminated string at offset {:#x}", self.offset))
        })?;
        Ok(&self.bytes(length + 1)?[..length])
    }

    pub fn uleb128(&mut self) -> Result<u64> {
        self.leb128(Reader::read_uleb128, "uleb128", "uint64")
    }

    pub fn sleb128(&mut self) -> Result<i64> {
        self.leb128(Reader::read_sleb128, "sleb128", "int64")
    }

    fn leb128<T>(
        &mut self,
        read: fn(&mut Bytes<'a>) -> gimli::Result<T>,
        name: &str,
        number: &str,
    ) -> Result<T> {
        let mut rest = Bytes::new(self.rest(), LittleEndian);
        let value = read(&mut rest).map_err(|error| {
            let cause = leb128_fault(error, name, number);
            let offset = self.offset;
            Error::new(format_args!("unable to decode LEB128 at offset {offset:#010x}: {cause}"))
        })?;
        self.offset = self.data.len() - rest.len();
        Ok(value)
    }
}

/// What is wrong with a LEB128 number called `name`, which should fit in a `number`.
pub(crate) fn leb128_fault(error: gimli::Error, name: &str, number: &str) -> String {
    match error {
        gimli::Error::UnexpectedEof(_) => format!("malformed {name}, extends past end"),
        _ => format!("{name} too big for {number}"),
    }
}
