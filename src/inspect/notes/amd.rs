//! The notes of `AMD`, from version 2 of its GPU code objects and from PAL.

use super::{Description, Note};
use crate::inspect::elf::Encoding;
use crate::inspect::elf::constants::*;

pub(super) fn describe(note: &Note<'_>) -> Option<Description> {
    if note.owner != b"AMD" {
        return None;
    }
    // These GPUs are little-endian, whatever file carries their notes.
    let note = &Note { encoding: Encoding { is_big_endian: false, ..note.encoding }, ..*note };
    let bytes = note.descriptor;
    let (label, text) = match note.kind {
        NT_AMD_HSA_CODE_OBJECT_VERSION => {
            ("AMD HSA Code Object Version", code_object_version(note))
        }
        NT_AMD_HSA_HSAIL => ("AMD HSA HSAIL Properties", hsail(note)),
        NT_AMD_HSA_ISA_VERSION => ("AMD HSA ISA Version", isa_version(note)),
        NT_AMD_HSA_METADATA => ("AMD HSA Metadata", Some(without_last(bytes).into())),
        NT_AMD_HSA_ISA_NAME => ("AMD HSA ISA Name", Some(bytes.into())),
        NT_AMD_PAL_METADATA => ("AMD PAL Metadata", registers(note)),
        _ => return Some(Description::default()),
    };
    let name = AMD_NOTE_TYPES.name(note.kind.into())?;
    let text = text.unwrap_or_else(|| format!("Invalid {label}").into());
    Some(Description::new(format!("{name} ({label})")).block(label, text))
}

fn without_last(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().saturating_sub(1)]
}

fn code_object_version(note: &Note<'_>) -> Option<Vec<u8>> {
    let mut fields = note.fields();
    (note.descriptor.len() == 8)
        .then(|| format!("[Major: {}, Minor: {}]", fields.u32(), fields.u32()).into())
}

fn hsail(note: &Note<'_>) -> Option<Vec<u8>> {
    let mut fields = note.fields();
    let (major, minor) = (fields.u32(), fields.u32());
    let &[profile, model, rounding, _padding] = fields.rest else { return None };
    let text = format!(
        "[HSAIL Major: {major}, HSAIL Minor: {minor}, Profile: {profile}, Machine Model: {model}, \
         Default Float Round: {rounding}]"
    );
    Some(text.into())
}

fn isa_version(note: &Note<'_>) -> Option<Vec<u8>> {
    let mut fields = note.fields();
    let sizes = [fields.u16(), fields.u16()].map(usize::from);
    let [major, minor, stepping] = [(); 3].map(|()| fields.u32());
    if sizes.contains(&0) {
        return None;
    }
    let (vendor, rest) = fields.rest.split_at_checked(sizes[0])?;
    let [vendor, architecture] = [vendor, rest.get(..sizes[1])?].map(without_last);
    let numbers = format!(", Major: {major}, Minor: {minor}, Stepping: {stepping}]");
    Some([b"[Vendor: ", vendor, b", Architecture: ", architecture, numbers.as_bytes()].concat())
}

fn registers(note: &Note<'_>) -> Option<Vec<u8>> {
    let pair = |bytes| {
        let mut fields = note.encoding.fields(bytes);
        format!("[{}: {}]", fields.u32(), fields.u32()).into_bytes()
    };
    note.descriptor
        .len()
        .is_multiple_of(8)
        .then(|| note.descriptor.chunks(8).flat_map(pair).collect())
}
