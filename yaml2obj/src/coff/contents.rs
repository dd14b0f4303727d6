//! The bytes of each section, from whichever keys give them.

use std::borrow::Cow;

use super::{Object, Section};
use crate::codeview::FileNames;
use crate::output::Output;
use crate::{Error, Result};

/// The content of each section of `object`. Together they fit within the limit of `out`.
pub(super) fn section_contents<'a>(object: &'a Object, out: &Output) -> Result<Vec<Cow<'a, [u8]>>> {
    let is_built = |section: &&Section| section.bytes().is_empty();
    let files = FileNames::of(object.sections.iter().filter(is_built).map(|s| &s.debug_info));
    let mut built = out.scratch();
    let mut ranges = Vec::with_capacity(object.sections.len());
    for section in &object.sections {
        let start = built.position() as usize;
        if is_built(&section) {
            build(section, object.header.machine, &files, &mut built)?;
        }
        ranges.push(start..built.position() as usize);
    }
    let built = built.finish()?;
    let contents = object.sections.iter().zip(ranges).map(|(section, range)| {
        if range.is_empty() { section.bytes().into() } else { built[range].to_vec().into() }
    });
    Ok(contents.collect())
}

fn build(section: &Section, machine: u16, files: &FileNames<'_>, out: &mut Output) -> Result<()> {
    for item in &section.structured_data {
        item.word.into_iter().for_each(|word| out.u32(word));
        out.bytes(&item.binary);
        item.load_config.iter().for_each(|config| config.emit(machine, out));
    }
    // A CodeView section without records still has a signature, unless its size is given.
    if section.overrides.raw_size.is_none() || !section.debug_info.is_empty() {
        let in_section =
            |cause| Error::invalid(format_args!("section '{}': {cause}", section.name));
        out.bytes(&section.debug_info.encode(&section.name, files).map_err(in_section)?);
    }
    out.check()
}
