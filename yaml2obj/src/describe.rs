//! From an object's bytes to its description.

use object::FileKind;

use crate::{Document, Error, Options, Result, archive, coff, elf, macho, offload};

/// How to describe an object.
#[derive(Clone, Debug, Default)]
pub struct DescribeOptions {
    /// Describe the file so that it is rebuilt byte for byte, or fail.
    pub exact: bool,
    /// Keep Mach-O's `__DATA` segment as bytes.
    pub raw_data_segment: bool,
    /// Keep Mach-O's `__LINKEDIT` segment as bytes.
    pub raw_link_edit_segment: bool,
}

/// Describes an object as YAML. An exact description has been rebuilt from this very text.
pub fn obj2yaml(bytes: &[u8], options: &DescribeOptions) -> Result<String> {
    let yaml = describe_unchecked(bytes, options)?.to_yaml();
    if options.exact {
        check_rebuild(&Document::parse(&yaml, &Options::default())?, bytes)?;
    }
    Ok(yaml)
}

impl Document {
    /// Describes an object. An exact description has been rebuilt and compared.
    pub fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let document = describe_unchecked(bytes, options)?;
        if options.exact {
            check_rebuild(&document, bytes)?;
        }
        Ok(document)
    }
}

fn describe_unchecked(bytes: &[u8], options: &DescribeOptions) -> Result<Document> {
    Ok(match (bytes, FileKind::parse(bytes)) {
        ([b'!', b'<', ..], _) => archive::Archive::describe(bytes, options)?.into(),
        ([0x10, 0xff, 0x10, 0xad, ..], _) => offload::Binary::describe(bytes, options)?.into(),
        ([0x7f, b'E', b'L', b'F', ..], _) => elf::Object::describe(bytes, options)?.into(),
        (_, Ok(FileKind::MachO32 | FileKind::MachO64)) => {
            macho::Object::describe(bytes, options)?.into()
        }
        ([0xca, 0xfe, 0xba, 0xbe | 0xbf, ..], _) => {
            macho::Universal::describe(bytes, options)?.into()
        }
        _ if coff::is_coff(bytes) => coff::Object::describe(bytes, options)?.into(),
        _ => return Err(Error::invalid("The file was not recognized as a valid object file")),
    })
}

fn check_rebuild(document: &Document, original: &[u8]) -> Result<()> {
    // Room to spare, so that a rebuild that is too long still shows where it first differs.
    let rebuilt = document.to_bytes(Some(2 * original.len() as u64 + (1 << 20)))?;
    if rebuilt == original {
        return Ok(());
    }
    let offset = rebuilt.iter().zip(original).take_while(|(ours, theirs)| ours == theirs).count();
    Err(Error::invalid(format_args!(
        "cannot describe the file exactly: the rebuilt file differs at offset {offset:#x}"
    )))
}
