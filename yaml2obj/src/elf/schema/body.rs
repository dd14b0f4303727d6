//! The keys of a section that depend on its type.

use objlit_formats::elf::*;

use super::*;
use crate::elf::conventions::without_suffix;
use crate::yaml::{Fields, Flow, Plain, Read, Record, Writer};

macro_rules! bodies {
    ($($variant:ident: $doc:literal,)*) => {
        /// What a section holds. Text selects the variant by the section's type.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Body {
            $(#[doc = $doc] $variant($variant),)*
        }

        impl Body {
            pub(super) fn read_fields(&mut self, fields: &mut Fields<'_, '_>) -> Read<()> {
                match self {
                    $(Self::$variant(body) => *body = Record::read_fields(fields)?,)*
                }
                Ok(())
            }

            pub(super) fn write_fields(&self, out: &mut Writer) {
                match self {
                    $(Self::$variant(body) => body.write_fields(out),)*
                }
            }
        }
    };
}

bodies! {
    Raw: "Any type that is not listed here.",
    NoBits: "`SHT_NOBITS`.",
    Relocations: "`SHT_REL`, `SHT_RELA` and `SHT_CREL`.",
    Relr: "`SHT_RELR`.",
    Dynamic: "`SHT_DYNAMIC`.",
    Group: "`SHT_GROUP`.",
    Notes: "`SHT_NOTE`.",
    Hash: "`SHT_HASH`.",
    GnuHash: "`SHT_GNU_HASH`.",
    VersionDefinitions: "`SHT_GNU_verdef`.",
    VersionNeeds: "`SHT_GNU_verneed`.",
    SymbolVersions: "`SHT_GNU_versym`.",
    ExtendedIndices: "`SHT_SYMTAB_SHNDX`.",
    AddressSignificance: "`SHT_LLVM_ADDRSIG`.",
    LinkerOptions: "`SHT_LLVM_LINKER_OPTIONS`.",
    DependentLibraries: "`SHT_LLVM_DEPENDENT_LIBRARIES`.",
    CallGraphProfile: "`SHT_LLVM_CALL_GRAPH_PROFILE`.",
    BlockMap: "`SHT_LLVM_BB_ADDR_MAP`.",
    StackSizes: "A section named `.stack_sizes`.",
    ArmIndex: "`SHT_ARM_EXIDX`.",
    MipsAbiFlags: "`SHT_MIPS_ABIFLAGS`.",
}

record! {
    /// Bytes with no structure, or a table that other keys fill.
    pub struct Raw {
        /// Another spelling of the section's content.
        optional "ContentArray" content_array: Option<Vec<u8>> => Flow(Plain),
        /// `sh_info`.
        optional "Info" info: Option<u64> => Hex,
        /// The strings that a string table starts with, in order. LLVM lacks this key.
        optional "Strings" strings: Option<Vec<String>>,
    }

    /// Memory that takes no room in the file.
    pub struct NoBits {}

    /// A table of relocations.
    pub struct Relocations {
        /// The section that they apply to, as a name or a number.
        optional "Info" target: String,
        /// The entries.
        optional "Relocations" entries: Option<Vec<Relocation>>,
        /// Whether `SHT_CREL` is encoded as an assembler does it. LLVM lacks this key.
        optional "Shortest" is_shortest: bool,
    }

    /// Packed relative relocations.
    pub struct Relr {
        /// Addresses and bitmaps.
        optional "Entries" entries: Option<Vec<u64>> => Flow(Hex),
    }

    /// The dynamic table.
    pub struct Dynamic {
        /// The entries. No `DT_NULL` is added.
        optional "Entries" entries: Option<Vec<DynamicEntry>>,
    }

    /// A section group.
    pub struct Group {
        /// The symbol that names the group, as a name or a number.
        optional "Info" signature: Option<String>,
        /// The flags word, and then the sections.
        optional "Members" members: Option<Vec<GroupMember>>,
    }

    /// Notes.
    pub struct Notes {
        /// The notes.
        optional "Notes" notes: Option<Vec<Note>>,
    }

    /// A System V hash table.
    pub struct Hash {
        /// The buckets.
        optional "Bucket" buckets: Option<Vec<u32>> => Flow(Plain),
        /// The chains.
        optional "Chain" chains: Option<Vec<u32>> => Flow(Plain),
        /// Replaces `nchain`.
        optional "NChain" chain_count: Option<u64> => Hex,
        /// Replaces `nbucket`.
        optional "NBucket" bucket_count: Option<u64> => Hex,
    }

    /// A GNU hash table.
    pub struct GnuHash {
        /// The first four words.
        optional "Header" header: Option<GnuHashHeader>,
        /// The words of the Bloom filter.
        optional "BloomFilter" bloom_filter: Option<Vec<u64>> => Flow(Hex),
        /// The buckets.
        optional "HashBuckets" buckets: Option<Vec<u32>> => Flow(Hex),
        /// The hash values.
        optional "HashValues" values: Option<Vec<u32>> => Flow(Hex),
    }

    /// The versions that a file defines.
    pub struct VersionDefinitions {
        /// `sh_info`, if it is not the number of entries.
        optional "Info" info: Option<u64> => Hex,
        /// The versions.
        optional "Entries" entries: Option<Vec<VersionDefinition>>,
    }

    /// The versions that a file needs.
    pub struct VersionNeeds {
        /// `sh_info`, if it is not the number of files.
        optional "Info" info: Option<u64> => Hex,
        /// The files that define them.
        optional "Dependencies" files: Option<Vec<VersionNeed>>,
    }

    /// The version of each dynamic symbol.
    pub struct SymbolVersions {
        /// Version indices.
        optional "Entries" entries: Option<Vec<u16>> => Flow(Plain),
    }

    /// The section of each symbol whose index is `SHN_XINDEX`.
    pub struct ExtendedIndices {
        /// Section indices.
        optional "Entries" entries: Option<Vec<u32>> => Flow(Plain),
    }

    /// The symbols whose address matters.
    pub struct AddressSignificance {
        /// Their names or numbers.
        optional "Symbols" symbols: Option<Vec<String>> => Flow(Plain),
    }

    /// Options for the linker.
    pub struct LinkerOptions {
        /// The options.
        optional "Options" options: Option<Vec<LinkerOption>>,
    }

    /// Libraries for the linker to add.
    pub struct DependentLibraries {
        /// Their names.
        optional "Libraries" libraries: Option<Vec<String>> => Flow(Plain),
    }

    /// The weights of calls, whose ends are in a relocation section.
    pub struct CallGraphProfile {
        /// The calls.
        optional "Entries" entries: Option<Vec<CallWeight>>,
    }

    /// The stack frames of functions.
    pub struct StackSizes {
        /// The functions.
        optional "Entries" entries: Option<Vec<StackSize>>,
    }

    /// ARM's exception index.
    pub struct ArmIndex {
        /// The entries.
        optional "Entries" entries: Option<Vec<ArmIndexEntry>>,
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::Raw(Raw::default())
    }
}

impl Body {
    /// The empty body of a section with this type and name.
    #[allow(non_upper_case_globals, reason = "ELF spells the version sections so")]
    pub fn for_section(machine: u16, kind: u32, name: &str) -> Self {
        match kind {
            SHT_MIPS_ABIFLAGS if machine == EM_MIPS => Self::MipsAbiFlags(Default::default()),
            SHT_ARM_EXIDX if machine == EM_ARM => Self::ArmIndex(Default::default()),
            SHT_NOBITS => Self::NoBits(NoBits {}),
            SHT_REL | SHT_RELA | SHT_CREL => Self::Relocations(Default::default()),
            SHT_RELR => Self::Relr(Default::default()),
            SHT_DYNAMIC => Self::Dynamic(Default::default()),
            SHT_GROUP => Self::Group(Default::default()),
            SHT_NOTE => Self::Notes(Default::default()),
            SHT_HASH => Self::Hash(Default::default()),
            SHT_GNU_HASH => Self::GnuHash(Default::default()),
            SHT_GNU_verdef => Self::VersionDefinitions(Default::default()),
            SHT_GNU_verneed => Self::VersionNeeds(Default::default()),
            SHT_GNU_versym => Self::SymbolVersions(Default::default()),
            SHT_SYMTAB_SHNDX => Self::ExtendedIndices(Default::default()),
            SHT_LLVM_ADDRSIG => Self::AddressSignificance(Default::default()),
            SHT_LLVM_LINKER_OPTIONS => Self::LinkerOptions(Default::default()),
            SHT_LLVM_DEPENDENT_LIBRARIES => Self::DependentLibraries(Default::default()),
            SHT_LLVM_CALL_GRAPH_PROFILE => Self::CallGraphProfile(Default::default()),
            SHT_LLVM_BB_ADDR_MAP => Self::BlockMap(Default::default()),
            _ if without_suffix(name) == ".stack_sizes" => Self::StackSizes(Default::default()),
            _ => Self::default(),
        }
    }

    /// The keys that describe the bytes, as messages list them, and which of them are present.
    fn describing_keys(&self) -> (&'static str, Vec<bool>) {
        let entries = |is_present| ("\"Entries\"", vec![is_present]);
        match self {
            Self::Raw(body) => ("\"Strings\"", vec![body.strings.is_some()]),
            Self::NoBits(_) | Self::MipsAbiFlags(_) => ("", Vec::new()),
            Self::Relocations(body) => ("\"Relocations\"", vec![body.entries.is_some()]),
            Self::Group(body) => ("\"Members\"", vec![body.members.is_some()]),
            Self::Notes(body) => ("\"Notes\"", vec![body.notes.is_some()]),
            Self::Hash(body) => {
                ("\"Bucket\" and \"Chain\"", vec![body.buckets.is_some(), body.chains.is_some()])
            }
            Self::GnuHash(GnuHash { header, bloom_filter, buckets, values }) => (
                "\"Header\", \"BloomFilter\", \"HashBuckets\" and \"HashValues\"",
                vec![header.is_some(), bloom_filter.is_some(), buckets.is_some(), values.is_some()],
            ),
            Self::VersionNeeds(body) => ("\"Dependencies\"", vec![body.files.is_some()]),
            Self::AddressSignificance(body) => ("\"Symbols\"", vec![body.symbols.is_some()]),
            Self::LinkerOptions(body) => ("\"Options\"", vec![body.options.is_some()]),
            Self::DependentLibraries(body) => ("\"Libraries\"", vec![body.libraries.is_some()]),
            Self::Relr(body) => entries(body.entries.is_some()),
            Self::Dynamic(body) => entries(body.entries.is_some()),
            Self::VersionDefinitions(body) => entries(body.entries.is_some()),
            Self::SymbolVersions(body) => entries(body.entries.is_some()),
            Self::ExtendedIndices(body) => entries(body.entries.is_some()),
            Self::CallGraphProfile(body) => entries(body.entries.is_some()),
            Self::BlockMap(body) => entries(body.functions.is_some()),
            Self::StackSizes(body) => entries(body.entries.is_some()),
            Self::ArmIndex(body) => entries(body.entries.is_some()),
        }
    }

    /// Refuses keys of `section`, which has this body, that do not go together.
    pub(super) fn validate(&self, section: &Section) -> Result<(), String> {
        let (keys, present) = self.describing_keys();
        let content_size = section.bytes().map_or(0, |bytes| bytes.len() as u64);
        let has_both_flags = section.header.flags.is_some() && section.overrides.flags.is_some();
        Err(match self {
            Self::Raw(Raw { content_array: Some(_), .. }) if section.content.is_some() => {
                "Content and ContentArray can't be used together".into()
            }
            _ if section.size.is_some_and(|size| size < content_size) => {
                "Section size must be greater than or equal to the content size".into()
            }
            _ if present.contains(&true) && section.has_bytes() => {
                format!("{keys} cannot be used with \"Content\" or \"Size\"")
            }
            _ if present.contains(&true) && present.contains(&false) => {
                format!("{keys} must be used together")
            }
            Self::Raw(_) if has_both_flags => "ShFlags and Flags cannot be used together".into(),
            Self::NoBits(_) if section.content.is_some() => {
                "SHT_NOBITS section cannot have \"Content\"".into()
            }
            Self::MipsAbiFlags(_) if section.has_bytes() => {
                let key = if section.content.is_some() { "Content" } else { "Size" };
                format!("\"{key}\" key is not implemented for SHT_MIPS_ABIFLAGS sections")
            }
            _ => return Ok(()),
        })
    }
}
