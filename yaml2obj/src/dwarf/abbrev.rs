//! `debug_abbrev`.

use gimli::{DW_FORM_implicit_const, Reader};
use objlit_formats::dwarf::{ATTRIBUTES, CHILDREN, FORMS, TAGS};

use super::encoding::{Decoded, Input, key_applies, read_terminated, require};
use crate::output::Output;
use crate::yaml::{Context, Hex, Named, record};

record! {
    /// One table of `debug_abbrev`.
    pub struct AbbrevTable {
        /// What units call this table. The default is its index.
        optional "ID" id: Option<u64>,
        /// An entry's code chooses one of these by position, from 1.
        optional "Table" abbreviations: Vec<Abbreviation>,
    }

    /// The shape of an entry.
    pub struct Abbreviation {
        /// The default is one more than the code before.
        optional "Code" code: Option<u64> => Hex,
        /// `DW_TAG_*`.
        required "Tag" tag: u16 => Named(&TAGS),
        /// `DW_CHILDREN_*`, of which the low byte is written.
        required "Children" children: u16 => Named(&CHILDREN),
        /// The attributes, in the order of an entry's values.
        optional "Attributes" attributes: Vec<AttributeSpec>,
    }

    /// An attribute and how its value is stored.
    pub struct AttributeSpec, validate = check_attribute {
        /// `DW_AT_*`.
        required "Attribute" attribute: u16 => Named(&ATTRIBUTES),
        /// `DW_FORM_*`.
        required "Form" form: u16 => Named(&FORMS),
        /// The value of a `DW_FORM_implicit_const`.
        optional "Value" value: Option<u64> => Hex,
    }
}

fn check_attribute(spec: &AttributeSpec, _: &Context) -> Result<(), String> {
    let is_implicit = spec.form == DW_FORM_implicit_const.0;
    key_applies("Value", &spec.value, is_implicit, "to DW_FORM_implicit_const")
}

impl AbbrevTable {
    pub(super) fn emit(&self, out: &mut Output) {
        let mut code = 0u64;
        for abbreviation in &self.abbreviations {
            code = abbreviation.code.unwrap_or(code.wrapping_add(1));
            out.uleb128(code);
            out.uleb128(abbreviation.tag.into());
            out.u8(abbreviation.children as u8);
            for spec in &abbreviation.attributes {
                out.uleb128(spec.attribute.into());
                out.uleb128(spec.form.into());
                if let Some(value) = spec.value {
                    out.sleb128(value as i64);
                }
            }
            out.u16(0);
        }
        out.u8(0);
    }

    /// Each of `tables`, after its offset in the section.
    pub(super) fn with_offsets(tables: &[Self]) -> impl Iterator<Item = (u64, &Self)> {
        // With no room, the buffer only counts.
        let mut counter = Output::new(0);
        tables.iter().map(move |table| {
            let offset = counter.position();
            table.emit(&mut counter);
            (offset, table)
        })
    }

    pub(super) fn read(input: &mut Input<'_>) -> Decoded<Self> {
        Ok(Self { id: None, abbreviations: read_terminated(input, 1, Abbreviation::read)? })
    }
}

impl Abbreviation {
    fn read(input: &mut Input<'_>) -> Decoded<Self> {
        let (code, tag) = (input.read_uleb128()?, input.read_uleb128_u16()?);
        require(tag != 0)?;
        let children = input.read_u8()?.into();
        let attributes = read_terminated(input, 2, AttributeSpec::read)?;
        Ok(Self { code: Some(code), tag, children, attributes })
    }
}

impl AttributeSpec {
    fn read(input: &mut Input<'_>) -> Decoded<Self> {
        let (attribute, form) = (input.read_uleb128_u16()?, input.read_uleb128_u16()?);
        let value = (form == DW_FORM_implicit_const.0).then(|| input.read_sleb128()).transpose()?;
        Ok(Self { attribute, form, value: value.map(|value| value as u64) })
    }
}
