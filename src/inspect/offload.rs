//! The device images that an offloading compiler embeds in host objects.

pub use objlit_formats::offload::Image;
use objlit_formats::offload::{self, IMAGE_EXTENSIONS};

use super::binary::{Format, Object};
use super::elf::constants::SHT_LLVM_OFFLOADING;
use super::{Error, Result};

/// COFF has no section types, so the name marks the section.
const COFF_SECTION: &str = ".llvm.offloading";
/// The most of an image's strings that goes into a file name.
const MAX_NAME_PART: usize = 64;

/// The images in an ELF or COFF file, or in bare offload binaries. Other objects have none.
///
/// For an archive, call it from [`for_each_part`](super::binary::for_each_part).
pub fn images(data: &[u8]) -> Result<Vec<Image<'_>>> {
    find_images(data).map_err(|error| error.context("while extracting offloading files"))
}

fn find_images(data: &[u8]) -> Result<Vec<Image<'_>>> {
    let sections = if Format::detect(data) == Some(Format::Offload) {
        vec![data]
    } else {
        sections(&Object::parse(data)?)?
    };
    // Sections may overlap, and so could multiply the work.
    if sections.iter().map(|section| section.len()).sum::<usize>() > data.len() {
        return Err(Error::new("the offloading sections overlap"));
    }
    sections.into_iter().flat_map(offload::images).map(|image| image.map_err(Error::new)).collect()
}

fn sections<'a>(object: &Object<'a>) -> Result<Vec<&'a [u8]>> {
    match object {
        Object::Elf(elf) => (elf.sections_of_type(SHT_LLVM_OFFLOADING))
            .map(|section| elf.section_data(section))
            .map(|data| data.map_err(|error| error.context(offload::Error::Truncated)))
            .collect(),
        Object::Coff(coff) => coff.sections_named(COFF_SECTION).collect(),
        Object::CoffImport(_) | Object::MachO(_) => Ok(Vec::new()),
    }
}

/// A name to extract an image under: `NUMBER-TRIPLE-ARCH.EXTENSION`.
///
/// Whatever the image's strings are, it is one plain component of a path.
pub fn file_name(image: &Image<'_>, number: usize) -> String {
    let mut name = number.to_string();
    let parts = ["triple", "arch"].into_iter().filter_map(|key| image.string(key));
    for part in parts.filter(|part| !part.is_empty()) {
        name.push('-');
        name.extend(part.iter().take(MAX_NAME_PART).map(|&byte| match byte {
            b'-' | b'+' => char::from(byte),
            _ if byte.is_ascii_alphanumeric() => char::from(byte),
            _ => '_',
        }));
    }
    format!("{name}.{}", IMAGE_EXTENSIONS.name(image.image_kind.into()).unwrap_or("bin"))
}
