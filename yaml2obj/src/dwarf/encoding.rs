//! The numbers, lengths and strings that every section is made of.

use std::fmt::Display;

use gimli::{EndianSlice, Reader, RunTimeEndian};
use objlit_formats::names;

use crate::output::Output;
use crate::yaml::{Codec, Context, Enumerated, Node, Read, Value, Writer};
use crate::{Error, Result};

/// How wide a table's lengths and offsets are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Four bytes.
    #[default]
    Dwarf32,
    /// Eight bytes.
    Dwarf64,
}

names! {
    static FORMATS = { DWARF32 = 0, DWARF64 = 1 }
}

impl Value for Format {
    fn read(node: Node<'_>, context: &mut Context) -> Read<Self> {
        match Enumerated(&FORMATS).read(node, context)? {
            0u8 => Ok(Self::Dwarf32),
            1 => Ok(Self::Dwarf64),
            _ => Err(node.fault("unknown enumerated scalar")),
        }
    }

    fn write(&self, out: &mut Writer) {
        Enumerated(&FORMATS).write(&(*self as u8), out);
    }
}

impl Format {
    pub(super) fn offset_size(self) -> u8 {
        match self {
            Self::Dwarf32 => 4,
            Self::Dwarf64 => 8,
        }
    }

    pub(super) fn emit_offset(self, offset: u64, out: &mut Output) {
        match self {
            Self::Dwarf32 => out.u32(offset as u32),
            Self::Dwarf64 => out.u64(offset),
        }
    }

    /// Writes the length that opens a table.
    pub(super) fn emit_length(self, length: u64, out: &mut Output) {
        if self == Self::Dwarf64 {
            out.u32(u32::MAX);
        }
        self.emit_offset(length, out);
    }

    /// Writes `length`, or else the true one, and then what `body` writes.
    pub(super) fn emit_table(
        self,
        length: Option<u64>,
        out: &mut Output,
        body: impl FnOnce(&mut Output) -> Result<()>,
    ) -> Result<()> {
        let body = built(out, body)?;
        self.emit_length(length.unwrap_or(body.len() as u64), out);
        out.bytes(&body);
        out.check()
    }

    pub(super) fn read_offset(self, input: &mut Input<'_>) -> Decoded<u64> {
        read_sized(input, self.offset_size())
    }

    /// Reads the length that opens a table.
    pub(super) fn read_length(input: &mut Input<'_>) -> Decoded<(Self, u64)> {
        let (length, format) = input.read_initial_length()?;
        Ok((if format.word_size() == 8 { Self::Dwarf64 } else { Self::Dwarf32 }, length as u64))
    }

    /// Reads a table's length, and takes that many bytes.
    pub(super) fn read_table<'a>(input: &mut Input<'a>) -> Decoded<(Self, Option<u64>, Input<'a>)> {
        let (format, length) = Self::read_length(input)?;
        Ok((format, Some(length), input.split(length as usize)?))
    }
}

/// What `write` writes, for a part whose length goes in front of it.
pub(super) fn built(
    out: &Output,
    write: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut part = out.scratch();
    write(&mut part)?;
    part.finish()
}

/// Writes the low `size` bytes of `value`.
pub(super) fn emit_sized(value: u64, size: u8, out: &mut Output) -> Result<()> {
    match size {
        1 => out.u8(value as u8),
        2 => out.u16(value as u16),
        4 => out.u32(value as u32),
        8 => out.u64(value),
        _ => return Err(Error::invalid(format_args!("invalid integer write size: {size}"))),
    }
    Ok(())
}

/// Like [`emit_sized`], with the name of the value in the error.
pub(super) fn emit_named(what: impl Display, value: u64, size: u8, out: &mut Output) -> Result<()> {
    emit_sized(value, size, out)
        .map_err(|error| Error::invalid(format_args!("unable to write {what}: {error}")))
}

/// Checks a key that is required `when` a condition holds, and refused otherwise.
pub(crate) fn key_applies<T>(
    key: &str,
    value: &Option<T>,
    applies: bool,
    when: &str,
) -> Result<(), String> {
    match (value, applies) {
        (None, true) => Err(format!("missing required key '{key}'")),
        (Some(_), false) => Err(format!("unknown key '{key}': it applies only {when}")),
        _ => Ok(()),
    }
}

/// Bytes that are being read.
pub(crate) type Input<'a> = EndianSlice<'a, RunTimeEndian>;

/// Bytes that the description has no structure for, which are therefore kept as they are.
pub(crate) struct Unfit;

pub(crate) type Decoded<T> = Result<T, Unfit>;

impl From<gimli::Error> for Unfit {
    fn from(_: gimli::Error) -> Self {
        Self
    }
}

pub(super) fn require(condition: bool) -> Decoded<()> {
    if condition { Ok(()) } else { Err(Unfit) }
}

pub(super) fn read_sized(input: &mut Input<'_>, size: u8) -> Decoded<u64> {
    Ok(input.read_address(size)?)
}

/// Reads text up to a zero.
pub(crate) fn read_text(input: &mut Input<'_>) -> Decoded<String> {
    let text = input.split(memchr::memchr(0, input).ok_or(Unfit)?)?;
    input.skip(1)?;
    Ok(text.to_string()?.to_owned())
}

/// Reads items until no bytes are left.
pub(crate) fn read_all<'a, T>(
    mut input: Input<'a>,
    mut read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(read(&mut input)?);
    }
    Ok(items)
}

/// Whether only zeros are left.
pub(super) fn is_padding(input: &Input<'_>) -> bool {
    input.iter().all(|&byte| byte == 0)
}

/// Reads items until only zeros are left.
pub(super) fn read_until_padding<'a, T>(
    input: Input<'a>,
    mut read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Vec<T>> {
    if is_padding(&input) {
        return Ok(Vec::new());
    }
    read_all(input, |input| {
        let item = read(input)?;
        if is_padding(input) {
            input.empty();
        }
        Ok(item)
    })
}

/// Reads items up to and including `zeros` zero bytes.
pub(super) fn read_terminated<'a, T>(
    input: &mut Input<'a>,
    zeros: usize,
    mut read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Vec<T>> {
    let mut items = Vec::new();
    while input.iter().take(zeros).any(|&byte| byte != 0) {
        items.push(read(input)?);
    }
    input.skip(zeros)?;
    Ok(items)
}
