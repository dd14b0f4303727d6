//! AArch64's format of attributes, in which each subsection has values of one type.

use super::{Attribute, Group, Scope, Subsection, Value};
use crate::inspect::elf::cursor::Cursor;
use crate::inspect::{Error, Result};

/// A length, a name of one letter, and two parameters.
const MIN_LENGTH: u32 = 8;

pub(super) fn read_subsection<'a>(
    cursor: &mut Cursor<'a>,
    subsections: &mut Vec<Subsection<'a>>,
) -> Result<()> {
    let start = cursor.offset();
    let length = cursor.clone().u32()?;
    let mut body =
        cursor.split(length as usize).filter(|_| length >= MIN_LENGTH).ok_or_else(|| {
            Error::new(format_args!(
                "invalid Extended Build Attributes subsection size at offset: {start:x}"
            ))
        })?;
    body.u32()?;
    let vendor = body.string()?;
    let (is_optional, is_text) =
        (parameter(&mut body, "Optionality")?, parameter(&mut body, "Type")?);
    let subsection = subsections.push_mut(Subsection { length, vendor, groups: Vec::new() });
    let scope = Scope::Uniform { is_optional, is_text };
    let group = subsection.groups.push_mut(Group { scope, size: length, attributes: Vec::new() });
    while !body.rest().is_empty() {
        let tag = body.uleb128()?;
        let value =
            if is_text { Value::Text(body.string()?) } else { Value::Number(body.uleb128()?) };
        group.attributes.push(Attribute {
            tag,
            name: tag_name(vendor, tag),
            value,
            description: None,
        });
    }
    Ok(())
}

fn parameter(cursor: &mut Cursor<'_>, name: &str) -> Result<bool> {
    let offset = cursor.offset();
    match cursor.u8()? {
        value @ (0 | 1) => Ok(value == 1),
        value => Err(Error::new(format_args!(
            "invalid {name} at offset {offset:x}: {value:x} (Options are 1|0)"
        ))),
    }
}

fn tag_name(vendor: &[u8], tag: u64) -> Option<&'static str> {
    Some(match (vendor, tag) {
        (b"aeabi_pauthabi", 1) => "PAuth_Platform",
        (b"aeabi_pauthabi", 2) => "PAuth_Schema",
        (b"aeabi_feature_and_bits", 0) => "Feature_BTI",
        (b"aeabi_feature_and_bits", 1) => "Feature_PAC",
        (b"aeabi_feature_and_bits", 2) => "Feature_GCS",
        _ => return None,
    })
}
