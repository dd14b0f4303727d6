//! The note of `AMDGPU`: metadata in MessagePack, which is shown as YAML.

mod schema;
mod yaml;

use rmpv::ValueRef;

use super::{Description, Note};
use crate::inspect::elf::constants::NT_AMDGPU_METADATA;

/// The decoder counts two for each level of nesting.
const MAX_DEPTH: usize = 2 * 32;
/// A byte can become a node of 32 bytes, and a line of the text.
const MAX_SIZE: usize = 1 << 23;

pub(super) fn describe(note: &Note<'_>) -> Option<Description> {
    if note.owner != b"AMDGPU" {
        return None;
    }
    if note.kind != NT_AMDGPU_METADATA {
        return Some(Description::default());
    }
    let description = Description::new("NT_AMDGPU_METADATA (AMDGPU Metadata)");
    if note.descriptor.len() > MAX_SIZE {
        return Some(
            description
                .warning(format_args!("the metadata is larger than the limit of {MAX_SIZE} bytes")),
        );
    }
    Some(match as_text(note.descriptor) {
        Some(text) => description.block("AMDGPU Metadata", text),
        None => description,
    })
}

fn as_text(bytes: &[u8]) -> Option<String> {
    let root = rmpv::decode::read_value_ref_with_max_depth(&mut &*bytes, MAX_DEPTH).ok()?;
    if !matches!(root, ValueRef::Map(_) | ValueRef::Array(_)) {
        return None;
    }
    // PAL's metadata has the same note type, and no schema to check.
    let is_hsa = memchr::memmem::find(bytes, b"amdhsa.").is_some();
    let verdict =
        if is_hsa && !schema::is_valid_hsa(&root) { "Invalid AMDGPU Metadata\n" } else { "" };
    Some(format!("{verdict}{}", yaml::document(&root)?))
}
