//! The fields that each kind of load command has after `cmd` and `cmdsize`.

use objlit_formats::macho::*;

use super::command::UuidText;
use super::stored::{Stored, stored};
use crate::dwarf::{Decoded, Input};
use crate::output::Output;
use crate::yaml::{Fields, Read, Record, Writer};

macro_rules! bodies {
    ($($name:ident = $kinds:pat,)*) => {
        /// The fields of a load command.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Body {
            $(#[doc = concat!("For `", stringify!($kinds), "`.")] $name($name),)*
        }

        impl Body {
            pub(super) fn read_fields(kind: u32, fields: &mut Fields<'_, '_>) -> Read<Self> {
                match kind {
                    $($kinds => $name::read_fields(fields).map(Self::$name),)*
                }
            }

            pub(super) fn write_fields(&self, out: &mut Writer) {
                match self {
                    $(Self::$name(body) => body.write_fields(out),)*
                }
            }

            pub(super) fn load(kind: u32, input: &mut Input<'_>, is_wide: bool) -> Decoded<Self> {
                match kind {
                    $($kinds => $name::load(input, is_wide).map(Self::$name),)*
                }
            }

            pub(super) fn store(&self, is_wide: bool, out: &mut Output) {
                match self {
                    $(Self::$name(body) => body.store(is_wide, out),)*
                }
            }
        }
    };
}

bodies! {
    Segment = LC_SEGMENT | LC_SEGMENT_64,
    Symtab = LC_SYMTAB,
    Dysymtab = LC_DYSYMTAB,
    DyldInfo = LC_DYLD_INFO | LC_DYLD_INFO_ONLY,
    LinkEditRange = LC_CODE_SIGNATURE | LC_SEGMENT_SPLIT_INFO | LC_FUNCTION_STARTS
        | LC_DATA_IN_CODE | LC_DYLIB_CODE_SIGN_DRS | LC_LINKER_OPTIMIZATION_HINT
        | LC_DYLD_EXPORTS_TRIE | LC_DYLD_CHAINED_FIXUPS | LC_ATOM_INFO,
    DylibCommand = LC_LOAD_DYLIB | LC_ID_DYLIB | LC_LOAD_WEAK_DYLIB | LC_REEXPORT_DYLIB
        | LC_LAZY_LOAD_DYLIB | LC_LOAD_UPWARD_DYLIB,
    Dylinker = LC_LOAD_DYLINKER | LC_ID_DYLINKER | LC_DYLD_ENVIRONMENT,
    Rpath = LC_RPATH,
    SubFramework = LC_SUB_FRAMEWORK,
    SubUmbrella = LC_SUB_UMBRELLA,
    SubClient = LC_SUB_CLIENT,
    SubLibrary = LC_SUB_LIBRARY,
    Uuid = LC_UUID,
    BuildVersion = LC_BUILD_VERSION,
    VersionMin = LC_VERSION_MIN_MACOSX | LC_VERSION_MIN_IPHONEOS | LC_VERSION_MIN_TVOS
        | LC_VERSION_MIN_WATCHOS,
    SourceVersion = LC_SOURCE_VERSION,
    EntryPoint = LC_MAIN,
    Routines = LC_ROUTINES | LC_ROUTINES_64,
    EncryptionInfo = LC_ENCRYPTION_INFO,
    EncryptionInfo64 = LC_ENCRYPTION_INFO_64,
    LinkerOption = LC_LINKER_OPTION,
    Note = LC_NOTE,
    FilesetEntry = LC_FILESET_ENTRY,
    TwoLevelHints = LC_TWOLEVEL_HINTS,
    PreboundDylib = LC_PREBOUND_DYLIB,
    PrebindChecksum = LC_PREBIND_CKSUM,
    Symseg = LC_SYMSEG,
    FvmlibCommand = LC_LOADFVMLIB | LC_IDFVMLIB,
    Fvmfile = LC_FVMFILE,
    Bare = _,
}

stored! {
    /// `segment_command` or `segment_command_64`.
    pub struct Segment {
        required "segname" segname: String,
        required "vmaddr" vmaddr: u64,
        required "vmsize" vmsize: u64,
        required "fileoff" fileoff: u64,
        required "filesize" filesize: u64,
        required "maxprot" maxprot: u32,
        required "initprot" initprot: u32,
        required "nsects" nsects: u32,
        required "flags" flags: u32,
    }

    /// `symtab_command`.
    pub struct Symtab {
        required "symoff" symoff: u32,
        required "nsyms" nsyms: u32,
        required "stroff" stroff: u32,
        required "strsize" strsize: u32,
    }

    /// `dysymtab_command`.
    pub struct Dysymtab {
        required "ilocalsym" ilocalsym: u32,
        required "nlocalsym" nlocalsym: u32,
        required "iextdefsym" iextdefsym: u32,
        required "nextdefsym" nextdefsym: u32,
        required "iundefsym" iundefsym: u32,
        required "nundefsym" nundefsym: u32,
        required "tocoff" tocoff: u32,
        required "ntoc" ntoc: u32,
        required "modtaboff" modtaboff: u32,
        required "nmodtab" nmodtab: u32,
        required "extrefsymoff" extrefsymoff: u32,
        required "nextrefsyms" nextrefsyms: u32,
        required "indirectsymoff" indirectsymoff: u32,
        required "nindirectsyms" nindirectsyms: u32,
        required "extreloff" extreloff: u32,
        required "nextrel" nextrel: u32,
        required "locreloff" locreloff: u32,
        required "nlocrel" nlocrel: u32,
    }

    /// `dyld_info_command`.
    pub struct DyldInfo {
        required "rebase_off" rebase_off: u32,
        required "rebase_size" rebase_size: u32,
        required "bind_off" bind_off: u32,
        required "bind_size" bind_size: u32,
        required "weak_bind_off" weak_bind_off: u32,
        required "weak_bind_size" weak_bind_size: u32,
        required "lazy_bind_off" lazy_bind_off: u32,
        required "lazy_bind_size" lazy_bind_size: u32,
        required "export_off" export_off: u32,
        required "export_size" export_size: u32,
    }

    /// `linkedit_data_command`.
    pub struct LinkEditRange {
        required "dataoff" dataoff: u32,
        required "datasize" datasize: u32,
    }

    /// `dylib_command`.
    pub struct DylibCommand {
        required "dylib" dylib: Dylib,
    }

    /// `dylib`.
    pub struct Dylib {
        required "name" name: u32,
        required "timestamp" timestamp: u32,
        required "current_version" current_version: u32,
        required "compatibility_version" compatibility_version: u32,
    }

    /// `dylinker_command`.
    pub struct Dylinker {
        required "name" name: u32,
    }

    /// `rpath_command`.
    pub struct Rpath {
        required "path" path: u32,
    }

    /// `sub_framework_command`.
    pub struct SubFramework {
        required "umbrella" umbrella: u32,
    }

    /// `sub_umbrella_command`.
    pub struct SubUmbrella {
        required "sub_umbrella" sub_umbrella: u32,
    }

    /// `sub_client_command`.
    pub struct SubClient {
        required "client" client: u32,
    }

    /// `sub_library_command`.
    pub struct SubLibrary {
        required "sub_library" sub_library: u32,
    }

    /// `uuid_command`.
    pub struct Uuid {
        required "uuid" uuid: [u8; 16] => UuidText,
    }

    /// `build_version_command`.
    pub struct BuildVersion {
        required "platform" platform: u32,
        required "minos" minos: u32,
        required "sdk" sdk: u32,
        required "ntools" ntools: u32,
    }

    /// `version_min_command`.
    pub struct VersionMin {
        required "version" version: u32,
        required "sdk" sdk: u32,
    }

    /// `source_version_command`.
    pub struct SourceVersion {
        required "version" version: u64,
    }

    /// `entry_point_command`.
    pub struct EntryPoint {
        required "entryoff" entryoff: u64,
        required "stacksize" stacksize: u64,
    }

    /// `routines_command` or `routines_command_64`.
    pub struct Routines {
        required "init_address" init_address: u64,
        required "init_module" init_module: u64,
        required "reserved1" reserved1: u64,
        required "reserved2" reserved2: u64,
        required "reserved3" reserved3: u64,
        required "reserved4" reserved4: u64,
        required "reserved5" reserved5: u64,
        required "reserved6" reserved6: u64,
    }

    /// `encryption_info_command`.
    pub struct EncryptionInfo {
        required "cryptoff" cryptoff: u32,
        required "cryptsize" cryptsize: u32,
        required "cryptid" cryptid: u32,
    }

    /// `encryption_info_command_64`.
    pub struct EncryptionInfo64 {
        required "cryptoff" cryptoff: u32,
        required "cryptsize" cryptsize: u32,
        required "cryptid" cryptid: u32,
        required "pad" pad: u32,
    }

    /// `linker_option_command`.
    pub struct LinkerOption {
        required "count" count: u32,
    }

    /// `note_command`.
    pub struct Note {
        required "data_owner" data_owner: String,
        required "offset" offset: u64,
        required "size" size: u64,
    }

    /// `fileset_entry_command`.
    pub struct FilesetEntry {
        required "vmaddr" vmaddr: u64,
        required "fileoff" fileoff: u64,
        required "id" id: u32,
        shown "reserved" reserved: u32,
    }

    /// `twolevel_hints_command`.
    pub struct TwoLevelHints {
        required "offset" offset: u32,
        required "nhints" nhints: u32,
    }

    /// `prebound_dylib_command`.
    pub struct PreboundDylib {
        required "name" name: u32,
        required "nmodules" nmodules: u32,
        required "linked_modules" linked_modules: u32,
    }

    /// `prebind_cksum_command`.
    pub struct PrebindChecksum {
        required "cksum" cksum: u32,
    }

    /// `symseg_command`.
    pub struct Symseg {
        required "offset" offset: u32,
        required "size" size: u32,
    }

    /// `fvmlib_command`.
    pub struct FvmlibCommand {
        required "fvmlib" fvmlib: Fvmlib,
    }

    /// `fvmlib`.
    pub struct Fvmlib {
        required "name" name: u32,
        required "minor_version" minor_version: u32,
        required "header_addr" header_addr: u32,
    }

    /// `fvmfile_command`.
    pub struct Fvmfile {
        required "name" name: u32,
        required "header_addr" header_addr: u32,
    }

    /// A command with no fields of its own.
    pub struct Bare {}
}
