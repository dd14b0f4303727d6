//! Load commands.

use std::fmt::{self, Display};

use objlit_formats::macho::*;

use super::{Header, MachO, malformed};
use crate::inspect::binary::{Encoding, Fields, Record, records, until_nul};
use crate::inspect::{Error, Result};

/// The size of the kind and the size that start a command.
const HEADER_SIZE: usize = 8;

/// The names of the words of `LC_DYSYMTAB`, with spaces between them.
pub const DYSYMTAB_FIELDS: &str = "ilocalsym nlocalsym iextdefsym nextdefsym iundefsym nundefsym \
    tocoff ntoc modtaboff nmodtab extrefsymoff nextrefsyms indirectsymoff nindirectsyms extreloff \
    nextrel locreloff nlocrel";

objlit_formats::names! {
    static PLATFORMS = {
        unknown = 0, macos = 1, ios = 2, tvos = 3, watchos = 4, bridgeos = 5, macCatalyst = 6,
        iossimulator = 7, tvossimulator = 8, watchossimulator = 9, driverkit = 10, xros = 11,
        xrsimulator = 12,
    }
}

/// A load command.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    /// Its place among the commands, from 0.
    pub index: u32,
    /// An `LC_*` value.
    pub kind: u32,
    /// Its bytes, from the kind on.
    pub bytes: &'a [u8],
    pub(super) encoding: Encoding,
}

records! {
    /// A version, packed as 16, 8 and 8 bits. It is shown as `1.2`, or `1.2.3`.
    pub struct Version {
        packed: u32,
    }

    /// The fields of `LC_LOAD_DYLIB` and its relatives.
    pub struct Dylib {
        name_offset: u32,
        timestamp: u32,
        current_version: Version,
        compatibility_version: Version,
    }

    /// The fields of `LC_BUILD_VERSION`, before its tools.
    pub struct BuildVersion {
        platform: u32,
        minimum: Version,
        sdk: Version,
        tool_count: u32,
    }

    /// The fields of a command that points at data in the `__LINKEDIT` segment.
    pub struct LinkeditData {
        offset: u32,
        size: u32,
    }

    /// A range of a text section that holds data.
    pub struct DataInCode {
        offset: u32,
        length: u16,
        kind: u16,
    }
}

impl BuildVersion {
    /// The name of the platform, or else its number.
    pub fn platform_name(&self) -> String {
        let name = PLATFORMS.name(self.platform.into());
        name.map_or_else(|| format!("{:#08X}", self.platform), String::from)
    }
}

impl Version {
    /// The version as text, or `n/a` for zero.
    pub fn or_not_available(self) -> String {
        if self.packed == 0 { "n/a".into() } else { self.to_string() }
    }

    /// The major, minor and patch numbers.
    pub fn parts(self) -> [u32; 3] {
        [self.packed >> 16, self.packed >> 8 & 0xff, self.packed & 0xff]
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            [major, minor, 0] => write!(f, "{major}.{minor}"),
            [major, minor, patch] => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

/// Reads the commands from the rest of the file. As in LLVM, the last may outgrow the header's size.
pub(super) fn split<'a>(
    mut rest: &'a [u8],
    header: &Header,
    encoding: Encoding,
) -> Result<Vec<Command<'a>>> {
    let after_commands = rest.len() - header.commands_size as usize;
    let next = |index| {
        let wrong = |cause: &str| malformed(format_args!("load command {index} {cause}"));
        let (kind, size): (u32, u32) =
            (encoding.read(rest).filter(|_| rest.len() >= after_commands + HEADER_SIZE))
                .ok_or_else(|| wrong("extends past the end all load commands in the file"))?;
        if (size as usize) < HEADER_SIZE {
            return Err(wrong("with size less than 8 bytes"));
        }
        let bytes =
            rest.split_off(..size as usize).ok_or_else(|| wrong("extends past end of file"))?;
        Ok(Command { index, kind, bytes, encoding })
    };
    (0..header.command_count).map(next).collect()
}

impl<'a> Command<'a> {
    /// The name of its kind, such as `LC_SYMTAB`.
    pub fn name(&self) -> Option<&'static str> {
        LOAD_COMMANDS.name(self.kind.into())
    }

    /// The bytes after its kind and size.
    pub fn body(&self) -> &'a [u8] {
        &self.bytes[HEADER_SIZE..]
    }

    /// Its body as 32-bit words.
    pub fn words(&self) -> impl Iterator<Item = u32> + use<'a> {
        self.encoding.records(self.body())
    }

    /// A reader of its body, in which a `u64` has 64 bits.
    pub(crate) fn fields(&self) -> Fields<'a> {
        Encoding { is_64: true, ..self.encoding }.fields(self.body())
    }

    /// The record at the start of its body.
    pub(crate) fn read<T: Record>(&self) -> Result<T> {
        self.fields().read().ok_or_else(|| self.too_small())
    }

    pub(crate) fn too_small(&self) -> Error {
        self.malformed("cmdsize too small")
    }

    pub(super) fn malformed(&self, cause: &str) -> Error {
        let name = self.name().unwrap_or_default();
        malformed(format_args!("load command {} {name} {cause}", self.index))
    }

    /// The path or name that its first word points at, as in `LC_RPATH` and `LC_LOAD_DYLIB`.
    pub fn string(&self) -> Result<&'a [u8]> {
        let rest = self.bytes.get(self.read::<u32>()? as usize..).filter(|rest| !rest.is_empty());
        let wrong = || self.malformed("name.offset field extends past the end of the load command");
        rest.map(until_nul).ok_or_else(wrong)
    }

    /// Whether it names a library that the file needs.
    pub fn loads_dylib(&self) -> bool {
        matches!(
            self.kind,
            LC_LOAD_DYLIB
                | LC_LOAD_WEAK_DYLIB
                | LC_REEXPORT_DYLIB
                | LC_LAZY_LOAD_DYLIB
                | LC_LOAD_UPWARD_DYLIB
        )
    }

    /// Whether it is one of the `LC_VERSION_MIN_*` commands.
    pub fn is_version_min(&self) -> bool {
        self.name().is_some_and(|name| name.starts_with("LC_VERSION_MIN_"))
    }

    /// The versions of a library that it names.
    pub fn dylib(&self) -> Result<Dylib> {
        self.read()
    }

    /// The oldest system and the SDK, of an `LC_VERSION_MIN_*` command.
    pub fn version_min(&self) -> Result<(Version, Version)> {
        self.read()
    }

    /// The fields of `LC_BUILD_VERSION`, and the kind and version of each tool.
    pub fn build_version(&self) -> Result<(BuildVersion, impl Iterator<Item = (u32, Version)>)> {
        let mut fields = self.fields();
        let build: BuildVersion = fields.read().ok_or_else(|| self.too_small())?;
        Ok((build, self.encoding.records(fields.rest).take(build.tool_count as usize)))
    }

    /// The arguments that `LC_LINKER_OPTION` gives the linker.
    pub fn linker_options(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let strings = self.body().get(4..).unwrap_or_default();
        strings.split(|&byte| byte == 0).filter(|option| !option.is_empty())
    }
}

impl MachO<'_> {
    /// Where the table of `LC_DATA_IN_CODE` is, and its entries.
    pub fn data_in_code(
        &self,
        command: &Command<'_>,
    ) -> Result<(LinkeditData, impl Iterator<Item = DataInCode>)> {
        let place: LinkeditData = command.read()?;
        let table = self.table(place.offset, place.size, 1, "the table of LC_DATA_IN_CODE")?;
        Ok((place, self.encoding.records(table)))
    }

    /// The indirect symbol table of `LC_DYSYMTAB`: a symbol's index for each stub and pointer.
    pub fn indirect_symbols(&self, command: &Command<'_>) -> Result<Vec<u32>> {
        let (_, (offset, count)): ([u8; 48], _) = command.read()?;
        let table = self.table(offset, count, 4, "the indirect symbol table of LC_DYSYMTAB")?;
        Ok(self.encoding.records(table).collect())
    }
}
