//! Telling a file's format from its first bytes.

use object::pe;
use objlit_formats::coff::starts_an_object;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An ELF file of any class and byte order.
    Elf,
    /// A COFF object, plain or bigobj, or a PE image.
    Coff,
    /// The short member of a Windows import library that stands for one export.
    CoffImport,
    /// A Mach-O file for one architecture.
    MachO,
    /// Mach-O files or archives for several architectures.
    Universal,
    /// An `ar` archive, ordinary or thin.
    Archive,
    /// One or more of LLVM's offload binaries.
    Offload,
    /// A format that LLVM's tools read and objlit does not, by its name.
    Unsupported(&'static str),
}

impl Format {
    /// What LLVM's tools say of a file that has no known format.
    pub const UNRECOGNIZED: &'static str = "The file was not recognized as a valid object file";

    /// The format that `data` claims to have. The rest of the file may still be damaged.
    pub fn detect(data: &[u8]) -> Option<Self> {
        Some(match data {
            [0x7f, b'E', b'L', b'F', ..] if data.len() >= 18 => Self::Elf,
            [0xfe, 0xed, 0xfa, 0xce, ..] | [0xce, 0xfa, 0xed, 0xfe, ..] if data.len() >= 28 => {
                Self::MachO
            }
            [0xfe, 0xed, 0xfa, 0xcf, ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] if data.len() >= 32 => {
                Self::MachO
            }
            // A Java class has the same magic, and then a version of at least 43.
            [0xca, 0xfe, 0xba, 0xbe | 0xbf, _, _, _, ..43, ..] => Self::Universal,
            [0x10, 0xff, 0x10, 0xad, ..] => Self::Offload,
            [0, 0, 0xff, 0xff, ..] => Self::of_anonymous_object(data),
            [b'M', b'Z', ..] if has_pe_signature(data) => Self::Coff,
            [0, b'a', b's', b'm', ..] => Self::Unsupported("WebAssembly"),
            [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
                Self::Unsupported("LLVM bitcode")
            }
            [0x01, 0xdf | 0xf7, _, _, ..] => Self::Unsupported("XCOFF"),
            [0x03, 0xf0, 0x00, _, ..] => Self::Unsupported("GOFF"),
            [0, 0, 0, 0, 0x20, 0, 0, 0, 0xff, 0xff, ..] => Self::Unsupported("Windows resource"),
            _ if data.starts_with(b"!<arch>\n") || data.starts_with(b"!<thin>\n") => Self::Archive,
            _ if data.starts_with(b"<bigaf>\n") => Self::Unsupported("AIX big archive"),
            _ if data.starts_with(b"--- !tapi") => Self::Unsupported("TAPI"),
            _ if data.starts_with(b"DXBC") => Self::Unsupported("DXContainer"),
            &[low, high, _, _, ..] if starts_an_object(u16::from_le_bytes([low, high])) => {
                Self::Coff
            }
            _ => return None,
        })
    }

    fn of_anonymous_object(data: &[u8]) -> Self {
        match data.get(12..28) {
            Some(class) if *class == pe::ANON_OBJECT_HEADER_BIGOBJ_CLASS_ID.0 => Self::Coff,
            _ => Self::CoffImport,
        }
    }
}

fn has_pe_signature(data: &[u8]) -> bool {
    let offset = data.get(0x3c..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    offset.and_then(|at| data.get(at as usize..)).is_some_and(|rest| rest.starts_with(b"PE\0\0"))
}
