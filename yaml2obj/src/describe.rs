//! From an object's bytes to its description.

use object::FileKind;

use crate::output::Output;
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

/// Describes an object as YAML.
pub fn obj2yaml(bytes: &[u8], options: &DescribeOptions) -> Result<String> {
    Document::describe(bytes, options).map(|document| document.to_yaml())
}

impl Document {
    /// Describes an object. An exact description has been rebuilt and compared.
    pub fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let document = describe_unchecked(bytes, options)?;
        if !options.exact {
            return Ok(document);
        }
        // Rebuilding and comparing is how an ELF description is made exact in the first place.
        if !matches!(document, Self::Elf(_)) {
            check_rebuild(bytes, |out| document.emit(out))?;
        }
        // The text says all that the typed description does, which every test thus checks.
        if cfg!(debug_assertions) {
            let reread = Self::parse(document.to_yaml(), &Options::default())?;
            check_rebuild(bytes, |out| reread.emit(out))?;
        }
        Ok(document)
    }
}

fn describe_unchecked(bytes: &[u8], options: &DescribeOptions) -> Result<Document> {
    let unsupported = |name| Err(Error::Unsupported(format!("the format {name}")));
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
        ([0, b'a', b's', b'm', ..], _) => return unsupported("Wasm"),
        ([0x01, 0xdf | 0xf7, ..], _) => return unsupported("XCOFF"),
        ([0x03, 0xf0, 0x00, ..], _) => return unsupported("GOFF"),
        ([b'M', b'D', b'M', b'P', ..], _) => return unsupported("minidump"),
        ([b'D', b'X', b'B', b'C', ..], _) => return unsupported("DXContainer"),
        _ if coff::is_coff(bytes) => coff::Object::describe(bytes, options)?.into(),
        _ => return Err(Error::invalid("The file was not recognized as a valid object file")),
    })
}

/// Fails unless `emit` writes `original`.
pub(crate) fn check_rebuild(
    original: &[u8],
    emit: impl FnOnce(&mut Output) -> Result<()>,
) -> Result<()> {
    // Room to spare, so that a rebuild that is too long still shows where it first differs.
    let mut out = Output::new(2 * original.len() as u64 + (1 << 20));
    emit(&mut out)?;
    let rebuilt = out.finish()?;
    if rebuilt == original {
        return Ok(());
    }
    let offset = rebuilt.iter().zip(original).take_while(|(ours, theirs)| ours == theirs).count();
    Err(Error::invalid(format_args!(
        "cannot describe the file exactly: the rebuilt file differs at offset {offset:#x}"
    )))
}
