//! Universal binaries: one slice for each architecture.

use gimli::RunTimeEndian;
use object::macho::FAT_MAGIC_64;
use object::{Endianness, FileKind};

use super::describe::{clamped, malformed};
use super::exact::trial_output;
use super::stored::{Stored, stored};
use super::{Object, Remainder};
use crate::archive::Archive;
use crate::dwarf::{Decoded, Input};
use crate::output::Output;
use crate::yaml::{Fields, Hex, Read, Record, Writer, record};
use crate::{DescribeOptions, Error, Result};

record! {
    /// A universal binary.
    pub struct Universal {
        /// The header.
        required "FatHeader" header: UniversalHeader,
        /// Where the slices are.
        required "FatArchs" architectures: Vec<Architecture>,
        /// The slices, in the order of the architectures.
        required "Slices" slices: Vec<Slice>,
        /// The bytes that have no other description.
        flatten remainder: Remainder,
    }
}

stored! {
    /// `fat_header`.
    pub struct UniversalHeader {
        required "magic" magic: u32 => Hex,
        required "nfat_arch" nfat_arch: u32,
    }

    /// `fat_arch` or `fat_arch_64`.
    pub struct Architecture {
        required "cputype" cputype: u32 => Hex,
        required "cpusubtype" cpusubtype: u32 => Hex,
        required "offset" offset: u64 => Hex,
        required "size" size: u64,
        required "align" align: u32,
        optional "reserved" reserved: Option<u32> => Hex,
    }
}

/// The file of one architecture.
#[derive(Clone, Debug, PartialEq)]
pub enum Slice {
    /// `!mach-o`.
    MachO(Box<Object>),
    /// `!Arch`: a static library. LLVM has no such slices.
    Archive(Box<Archive>),
}

impl Record for Slice {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        Ok(match fields.node.tag() {
            Some("!Arch") => Self::Archive(Box::new(Archive::read_fields(fields)?)),
            _ => Self::MachO(Box::new(Object::read_fields(fields)?)),
        })
    }

    fn write_fields(&self, out: &mut Writer) {
        match self {
            Self::MachO(object) => object.write_fields(out),
            Self::Archive(archive) => archive.write_fields(out),
        }
    }

    fn tag(&self) -> Option<&'static str> {
        Some(if matches!(self, Self::MachO(_)) { "!mach-o" } else { "!Arch" })
    }
}

impl Slice {
    fn emit(&self, out: &mut Output) -> Result<()> {
        // Its offsets count from its own start, and it has its own byte order.
        let mut part = out.scratch();
        match self {
            Self::MachO(object) => object.emit(&mut part)?,
            Self::Archive(archive) => archive.emit(&mut part)?,
        }
        out.warnings.append(&mut part.warnings);
        out.bytes(&part.finish()?);
        out.check()
    }

    fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        Ok(match FileKind::parse(bytes) {
            Ok(FileKind::MachO32 | FileKind::MachO64) => {
                Self::MachO(Box::new(Object::describe(bytes, options)?))
            }
            Ok(FileKind::Archive) => Self::Archive(Box::new(Archive::describe(bytes, options)?)),
            _ => return Err(Error::invalid("Unrecognized MachO magic number")),
        })
    }
}

impl Universal {
    pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
        if self.slices.len() > self.architectures.len() {
            return Err(Error::invalid("cannot write 'Slices' if not described in 'FatArches'"));
        }
        out.endian = Endianness::Big;
        self.header.store(false, out);
        for architecture in &self.architectures {
            architecture.store(self.header.magic == FAT_MAGIC_64, out);
        }
        for (slice, architecture) in self.slices.iter().zip(&self.architectures) {
            out.pad_to(architecture.offset);
            slice.emit(out)?;
            out.pad_to(architecture.offset.wrapping_add(architecture.size));
        }
        self.remainder.emit(out)
    }

    pub(crate) fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let mut input = Input::new(bytes, RunTimeEndian::Big);
        let mut universal = Self::load_headers(&mut input)
            .map_err(|_| malformed("the fat_arch structs extend past the end of the file"))?;
        let headers_end = (bytes.len() - input.len()) as u64;
        let damage = universal.load_slices(bytes, headers_end, options);
        let is_whole = universal.slices.len() == universal.architectures.len();
        if !options.exact {
            damage?;
        }
        // The slices that are left out are kept as bytes.
        if options.exact || !is_whole {
            let mut out = trial_output(bytes);
            universal.emit(&mut out)?;
            universal.remainder = Remainder::between(out.finish()?, bytes);
        }
        Ok(universal)
    }

    fn load_headers(input: &mut Input<'_>) -> Decoded<Self> {
        let header = UniversalHeader::load(input, false)?;
        let mut architectures = Vec::new();
        for _ in 0..header.nfat_arch {
            let mut architecture = Architecture::load(input, header.magic == FAT_MAGIC_64)?;
            architecture.reserved.take_if(|reserved| *reserved == 0);
            architectures.push(architecture);
        }
        Ok(Self { header, architectures, ..Self::default() })
    }

    /// Reads slices for as long as each starts after `end`, the end of what came before.
    fn load_slices(&mut self, bytes: &[u8], mut end: u64, options: &DescribeOptions) -> Result<()> {
        for (index, &Architecture { offset, size, .. }) in self.architectures.iter().enumerate() {
            let slice = clamped(bytes, (offset, size));
            if (slice.len() as u64) < size {
                return Err(malformed(format_args!(
                    "slice {index} extends past the end of the file"
                )));
            }
            if offset < end {
                break;
            }
            self.slices.push(Slice::describe(slice, options)?);
            end = offset + size;
        }
        Ok(())
    }
}
