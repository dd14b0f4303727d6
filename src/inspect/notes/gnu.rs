//! The notes of `GNU`.

use super::{Description, Item, Note, gnu_property};
use crate::inspect::elf::constants::*;

pub(super) fn describe(note: &Note<'_>) -> Option<Description> {
    (note.owner == b"GNU").then(|| match note.kind {
        NT_GNU_ABI_TAG => Description::new("NT_GNU_ABI_TAG (ABI version tag)").item(abi_tag(note)),
        NT_GNU_HWCAP => Description::new("NT_GNU_HWCAP (DSO-supplied software HWCAP info)"),
        NT_GNU_BUILD_ID => Description::new("NT_GNU_BUILD_ID (unique build ID bitstring)")
            .text("Build ID", const_hex::encode(note.descriptor)),
        NT_GNU_GOLD_VERSION => {
            Description::new("NT_GNU_GOLD_VERSION (gold version)").text("Version", note.descriptor)
        }
        NT_GNU_PROPERTY_TYPE_0 => Description::new("NT_GNU_PROPERTY_TYPE_0 (property note)")
            .item(Item::Properties(gnu_property::describe_all(note))),
        _ => Description::default(),
    })
}

fn abi_tag(note: &Note<'_>) -> Item {
    let mut fields = note.fields();
    let system = match fields.u32() {
        0 => "Linux",
        1 => "Hurd",
        2 => "Solaris",
        3 => "FreeBSD",
        4 => "NetBSD",
        5 => "Syllable",
        _ => "Unknown",
    };
    Item::AbiTag((note.descriptor.len() >= 16).then(|| (system, [(); 3].map(|()| fields.u32()))))
}
