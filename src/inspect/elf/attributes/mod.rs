//! Build attributes of ARM, AArch64, RISC-V, MSP430 and Hexagon.

mod aarch64;
mod arm;
mod tags;

use std::borrow::Cow;

use super::constants::*;
use super::cursor::Cursor;
use super::{Elf, Section};
use crate::inspect::{Error, Result};
use tags::{Form, Vendor};

/// The section type of attributes, on each machine that has them.
const SHT_ATTRIBUTES: u32 = 0x7000_0003;
const FORMAT_VERSION: u8 = b'A';

/// One section of attributes, as far as it can be read.
#[derive(Clone, Debug, Default)]
pub struct Attributes<'a> {
    /// Its subsections.
    pub subsections: Vec<Subsection<'a>>,
    /// What ended the reading early.
    pub error: Option<Error>,
}

/// The attributes of one vendor.
#[derive(Clone, Debug, Default)]
pub struct Subsection<'a> {
    /// Its size in bytes.
    pub length: u32,
    /// The vendor's name.
    pub vendor: &'a [u8],
    /// Its attributes, by what they apply to. Those of an unknown vendor are not read.
    pub groups: Vec<Group<'a>>,
}

/// Attributes that apply to the same thing.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    /// What that is.
    pub scope: Scope,
    /// Its size in bytes.
    pub size: u32,
    /// The attributes.
    pub attributes: Vec<Attribute<'a>>,
}

/// What attributes apply to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole file.
    File,
    /// The sections with these indices.
    Sections(Vec<u64>),
    /// The symbols with these indices.
    Symbols(Vec<u64>),
    /// The whole file, in AArch64's format, where a subsection has values of one type.
    Uniform {
        /// Whether a linker may ignore the subsection.
        is_optional: bool,
        /// Whether the values are strings.
        is_text: bool,
    },
}

/// A tag and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// The tag's number.
    pub tag: u64,
    /// The tag's name, without `Tag_`.
    pub name: Option<&'static str>,
    /// The value.
    pub value: Value<'a>,
    /// What the value means.
    pub description: Option<Cow<'static, str>>,
}

/// The value of an [`Attribute`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// A plain number.
    Number(u64),
    /// A number that stands for something.
    Choice(u64),
    /// A string.
    Text(&'a [u8]),
    /// A flag and a vendor, for ARM's `Tag_compatibility`.
    Compatibility(u64, &'a [u8]),
    /// The encoding of another attribute, for ARM's `Tag_also_compatible_with`.
    Nested(&'a [u8]),
}

impl<'a> Elf<'a> {
    /// The sections of build attributes, or none if the machine has no such thing.
    pub fn attribute_sections(&self) -> Option<impl Iterator<Item = &Section>> {
        let has_attributes = self.machine() == EM_AARCH64 || Vendor::of(self.machine()).is_some();
        has_attributes.then(|| self.sections_of_type(SHT_ATTRIBUTES))
    }

    /// Decodes the contents of one of the [`Elf::attribute_sections`].
    pub fn attributes(&self, bytes: &'a [u8]) -> Attributes<'a> {
        let mut cursor = Cursor::new(bytes, self.encoding());
        let mut subsections = Vec::new();
        let mut read = || {
            let version = cursor.u8()?;
            if version != FORMAT_VERSION {
                return Err(Error::new(format_args!("unrecognized format-version: {version:#x}")));
            }
            while !cursor.rest().is_empty() {
                match Vendor::of(self.machine()) {
                    Some(vendor) => read_subsection(&mut cursor, vendor, &mut subsections)?,
                    None => aarch64::read_subsection(&mut cursor, &mut subsections)?,
                }
            }
            Ok(())
        };
        let error = read().err();
        Attributes { subsections, error }
    }
}

fn read_subsection<'a>(
    cursor: &mut Cursor<'a>,
    vendor: Vendor,
    subsections: &mut Vec<Subsection<'a>>,
) -> Result<()> {
    let start = cursor.offset();
    let mut head = *cursor;
    let length = head.u32().unwrap_or(0);
    let subsection = subsections.push_mut(Subsection { length, ..Subsection::default() });
    if length < 4 || length as usize > cursor.rest().len() {
        return Err(Error::new(format_args!(
            "invalid section length {length} at offset {start:#x}"
        )));
    }
    // As in LLVM, the name may reach past the length.
    subsection.vendor = head.string()?;
    let mut body =
        head.split((start + length as usize).saturating_sub(head.offset())).unwrap_or(head);
    *cursor = head;
    if subsection.vendor.eq_ignore_ascii_case(vendor.name().as_bytes()) {
        while !body.rest().is_empty() {
            read_group(&mut body, vendor, &mut subsection.groups)?;
        }
    }
    Ok(())
}

fn read_group<'a>(
    cursor: &mut Cursor<'a>,
    vendor: Vendor,
    groups: &mut Vec<Group<'a>>,
) -> Result<()> {
    let start = cursor.offset();
    let (tag, size) = (cursor.u8()?, cursor.u32()?);
    let mut body =
        (size.checked_sub(5).and_then(|rest| cursor.split(rest as usize))).ok_or_else(|| {
            Error::new(format_args!("invalid attribute size {size} at offset {start:#x}"))
        })?;
    let mut indices = || -> Result<Vec<u64>> {
        std::iter::repeat_with(|| body.uleb128()).take_while(|index| *index != Ok(0)).collect()
    };
    let scope = match tag {
        1 => Scope::File,
        2 => Scope::Sections(indices()?),
        3 => Scope::Symbols(indices()?),
        _ => {
            return Err(Error::new(format_args!("unrecognized tag {tag:#x} at offset {start:#x}")));
        }
    };
    let group = groups.push_mut(Group { scope, size, attributes: Vec::new() });
    while !body.rest().is_empty() {
        read_attribute(&mut body, vendor, &mut group.attributes)?;
    }
    Ok(())
}

/// An attribute whose value has no meaning is kept, and ends the reading.
fn read_attribute<'a>(
    cursor: &mut Cursor<'a>,
    vendor: Vendor,
    attributes: &mut Vec<Attribute<'a>>,
) -> Result<()> {
    let start = cursor.offset();
    let tag = cursor.uleb128()?;
    let (name, form) = match vendor.tag(tag) {
        Some((name, form)) => (Some(name), form),
        None if tag < 32 => {
            return Err(Error::new(format_args!("invalid tag {tag:#x} at offset {start:#x}")));
        }
        None => (None, if tag % 2 == 0 { Form::Number } else { Form::Text }),
    };
    let (value, description) = match form {
        Form::Number => (Value::Number(cursor.uleb128()?), Ok(None)),
        Form::Text => (Value::Text(cursor.string()?), Ok(None)),
        Form::Choice(choices) => {
            let value = cursor.uleb128()?;
            let unknown =
                || Error::new(format_args!("unknown {} value: {value}", name.unwrap_or_default()));
            (
                Value::Choice(value),
                tags::choose(choices, value).ok_or_else(unknown).map(|text| text.map(Cow::from)),
            )
        }
        Form::Described(describe) => {
            let value = cursor.uleb128()?;
            (Value::Choice(value), Ok(Some(describe(value))))
        }
        Form::Compatibility => {
            let flag = cursor.uleb128()?;
            (
                Value::Compatibility(flag, cursor.string()?),
                Ok(Some(arm::compatibility(flag).into())),
            )
        }
        Form::Nested => {
            let inner = *cursor;
            (
                Value::Nested(cursor.string()?),
                arm::describe_nested(inner).map(|text| Some(text.into())),
            )
        }
    };
    attributes.push(Attribute {
        tag,
        name,
        value,
        description: description.clone().unwrap_or_default(),
    });
    description.map(drop)
}
