//! Symbols about a whole object or image.

use super::Address;
use crate::codeview::constants::*;
use crate::codeview::forms::{BeforeEmpty, Environment};
use crate::coff::wire::{AfterGap, Known, layout};
use crate::yaml::{Enumerated, Flags, record};

record! {
    /// The object's path.
    pub struct ObjectName {
        /// The signature of its precompiled types.
        required "Signature" signature: u32,
        /// The path.
        required "ObjectName" name: String,
    }

    /// The compiler, in the older form.
    pub struct Compile2 {
        /// Its options and language.
        required "Flags" flags: u32 => Flags(&COMPILE2_FLAGS),
        /// Its target.
        required "Machine" processor: u16 => Enumerated(&PROCESSORS),
        /// The front end's major version.
        required "FrontendMajor" frontend_major: u16,
        /// Its minor version.
        required "FrontendMinor" frontend_minor: u16,
        /// Its build.
        required "FrontendBuild" frontend_build: u16,
        /// The back end's major version.
        required "BackendMajor" backend_major: u16,
        /// Its minor version.
        required "BackendMinor" backend_minor: u16,
        /// Its build.
        required "BackendBuild" backend_build: u16,
        /// The compiler's name and version.
        required "Version" version: String,
    }

    /// The compiler.
    pub struct Compile3 {
        /// Its options and language.
        required "Flags" flags: u32 => Flags(&COMPILE3_FLAGS),
        /// Its target.
        required "Machine" processor: u16 => Enumerated(&PROCESSORS),
        /// The front end's major version.
        required "FrontendMajor" frontend_major: u16,
        /// Its minor version.
        required "FrontendMinor" frontend_minor: u16,
        /// Its build.
        required "FrontendBuild" frontend_build: u16,
        /// Its patch.
        required "FrontendQFE" frontend_patch: u16,
        /// The back end's major version.
        required "BackendMajor" backend_major: u16,
        /// Its minor version.
        required "BackendMinor" backend_minor: u16,
        /// Its build.
        required "BackendBuild" backend_build: u16,
        /// Its patch.
        required "BackendQFE" backend_patch: u16,
        /// The compiler's name and version.
        required "Version" version: String,
    }

    /// How the compiler or linker was run.
    pub struct EnvironmentBlock {
        /// Keys and values, in turn.
        required "Entries" entries: Vec<String>,
    }

    /// A link to the record of how the object was built.
    pub struct BuildInfo {
        /// The index of an `LF_BUILDINFO` record.
        required "BuildId" id: u32,
    }

    /// A `using namespace` directive.
    pub struct UsingNamespace {
        /// The namespace.
        required "Namespace" namespace: String,
    }

    /// A section of an image.
    pub struct Section {
        /// Its number.
        required "SectionNumber" number: u16,
        /// The logarithm of its alignment.
        required "Alignment" alignment: u8,
        /// Its address, from the image's base.
        required "Rva" address: u32,
        /// Its size.
        required "Length" size: u32,
        /// Its `IMAGE_SCN_*` flags.
        required "Characteristics" characteristics: u32,
        /// Its name.
        required "Name" name: String,
    }

    /// The input sections of one name, in an image.
    pub struct SectionGroup {
        /// Their size.
        required "Size" size: u32,
        /// Their `IMAGE_SCN_*` flags.
        required "Characteristics" characteristics: u32,
        /// Their offset in their section.
        required "Offset" offset: u32,
        /// Their section.
        required "Segment" segment: u16,
        /// Their name.
        required "Name" name: String,
    }

    /// An export of an image.
    pub struct Export {
        /// Its ordinal.
        required "Ordinal" ordinal: u16,
        /// Its flags.
        required "Flags" flags: u16 => Flags(&EXPORT_FLAGS),
        /// Its name.
        required "Name" name: String,
    }

    /// A public symbol.
    pub struct Public {
        /// Its flags.
        required "Flags" flags: u32 => Flags(&PUBLIC_FLAGS),
        /// Where it is.
        flatten address: Address,
        /// Its name.
        required "Name" name: String,
    }

    /// A link to a function's record.
    pub struct ProcedureReference {
        /// The checksum of its name.
        required "SumName" name_checksum: u32,
        /// The record's offset in its module.
        required "SymOffset" offset: u32,
        /// That module.
        required "Mod" module: u16,
        /// Its name.
        required "Name" name: String,
    }
}

layout! {
    ObjectName { signature, name }
    Compile2 {
        flags => Known(&COMPILE2_FLAGS), processor, frontend_major, frontend_minor, frontend_build,
        backend_major, backend_minor, backend_build, version => BeforeEmpty,
    }
    Compile3 {
        flags => Known(&COMPILE3_FLAGS), processor, frontend_major, frontend_minor, frontend_build,
        frontend_patch, backend_major, backend_minor, backend_build, backend_patch, version,
    }
    EnvironmentBlock { entries => Environment }
    BuildInfo { id }
    UsingNamespace { namespace }
    Section { number, alignment, address => AfterGap(1), size, characteristics, name }
    SectionGroup { size, characteristics, offset, segment, name }
    Export { ordinal, flags => Known(&EXPORT_FLAGS), name }
    Public { flags => Known(&PUBLIC_FLAGS), address, name }
    ProcedureReference { name_checksum, offset, module, name }
}
