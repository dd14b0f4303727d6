//! Finding the debug sections of a file.

use std::borrow::Cow;

use gimli::RunTimeEndian;
use object::{CompressionFormat, Object, ObjectKind, ObjectSection};

use super::relocate::Relocator;
use super::{DebugSections, Labels};
use crate::inspect::Result;
use crate::inspect::elf::Compressed;
use crate::inspect::ptx::Ptx;

impl<'a> DebugSections<'a> {
    /// The debug sections of an ELF, COFF, PE or Mach-O file.
    pub fn of_object(data: &'a [u8]) -> Result<Self> {
        let file = object::File::parse(data)?;
        let mut relocator = Relocator::new(&file, data);
        let mut sections = Vec::new();
        for section in file.sections() {
            let Some(name) = section.name().ok().and_then(elf_name) else { continue };
            let bytes = contents(&section, &mut relocator).map_err(|error| error.context(&name))?;
            sections.push((name, bytes));
        }
        Ok(Self {
            sections,
            endian: if file.is_little_endian() {
                RunTimeEndian::Little
            } else {
                RunTimeEndian::Big
            },
            address_size: file
                .architecture()
                .address_size()
                .map_or(if file.is_64() { 8 } else { 4 }, |size| size.bytes()),
            architecture: file.architecture(),
            labels: Labels::default(),
            unapplied: relocator.unapplied,
        })
    }

    /// The debug sections of a PTX module.
    pub fn of_ptx(ptx: &Ptx<'a>) -> Self {
        let mut labels = Labels::for_module(ptx);
        let mut sections = Vec::new();
        for section in &ptx.sections {
            let mut bytes = section.bytes.clone();
            for reference in
                section.references.iter().filter(|reference| reference.resolved.is_none())
            {
                let number = labels.add(reference.value).to_le_bytes();
                bytes[reference.offset..][..reference.size]
                    .copy_from_slice(&number[..reference.size]);
            }
            sections.push((section.name.into(), bytes.into()));
        }
        let (address_size, architecture) = (ptx.address_size, object::Architecture::Unknown);
        Self {
            sections,
            endian: RunTimeEndian::Little,
            address_size,
            architecture,
            labels,
            unapplied: Default::default(),
        }
    }
}

fn elf_name(name: &str) -> Option<Cow<'_, str>> {
    match name.strip_prefix("__debug_") {
        // Mach-O's names end after 16 bytes.
        Some("str_offs") => Some(".debug_str_offsets".into()),
        Some(rest) => Some(format!(".debug_{rest}").into()),
        None => name.starts_with(".debug_").then_some(name.into()),
    }
}

fn contents<'a>(
    section: &object::Section<'a, '_>,
    relocator: &mut Relocator<'_, 'a>,
) -> Result<Cow<'a, [u8]>> {
    let stored = section.compressed_data()?;
    let inflate = |kind| {
        Compressed { kind, size: stored.uncompressed_size, alignment: 1, stream: stored.data }
            .decompress()
    };
    let mut bytes = match stored.format {
        CompressionFormat::None => Cow::Borrowed(stored.data),
        CompressionFormat::Zstandard => inflate(Compressed::ZSTD)?.into(),
        _ => inflate(Compressed::ZLIB)?.into(),
    };
    if relocator.file.kind() == ObjectKind::Relocatable {
        for (offset, relocation) in section.relocations() {
            relocator.apply(&relocation, bytes.to_mut(), offset)?;
        }
    }
    Ok(bytes)
}
