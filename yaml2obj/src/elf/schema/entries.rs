//! The entries of the sections that are tables.

use objlit_formats::elf::*;
use objlit_formats::names;

use super::codecs::{Addend, DynamicTag, NoteType, RelocationType};
use crate::yaml::{
    Binary, Context, Enumerated, Fields, Flags, Hex, Named, Read, Record, Writer, record,
};

names! {
    static UNWIND_WORDS = { EXIDX_CANTUNWIND = 1 }
}

record! {
    /// A relocation.
    pub struct Relocation {
        /// `r_offset`.
        optional "Offset" offset: u64 => Hex,
        /// The symbol, as a name or a number.
        optional "Symbol" symbol: Option<String>,
        /// The type.
        flatten kind: RelocationKind,
        /// `r_addend`.
        optional "Addend" addend: i64 => Addend,
    }

    /// An entry of the dynamic table.
    pub struct DynamicEntry {
        /// `d_tag`.
        required "Tag" tag: u64 => DynamicTag,
        /// `d_val` or `d_ptr`.
        required "Value" value: u64 => Hex,
    }

    /// A word of a section group.
    pub struct GroupMember {
        /// `GRP_COMDAT`, a section's name or a number.
        required "SectionOrType" section: String,
    }

    /// A note.
    pub struct Note {
        /// The owner.
        shown "Name" name: String,
        /// The descriptor.
        shown "Desc" descriptor: Vec<u8> => Binary,
        /// `n_type`.
        required "Type" kind: u32 => NoteType,
    }

    /// The first four words of a GNU hash table.
    pub struct GnuHashHeader {
        /// Replaces the number of buckets.
        optional "NBuckets" bucket_count: Option<u32> => Hex,
        /// The index of the first symbol in the table.
        required "SymNdx" first_symbol: u32 => Hex,
        /// Replaces the number of words in the Bloom filter.
        optional "MaskWords" bloom_size: Option<u32> => Hex,
        /// The Bloom filter's shift.
        required "Shift2" bloom_shift: u32 => Hex,
    }

    /// A version that the file defines.
    pub struct VersionDefinition {
        /// `vd_version`, if it is not 1.
        optional "Version" version: Option<u16>,
        /// `vd_flags`.
        optional "Flags" flags: Option<u16>,
        /// `vd_ndx`.
        optional "VersionNdx" index: Option<u16>,
        /// `vd_hash`.
        optional "Hash" hash: Option<u32>,
        /// Replaces `vd_aux`.
        optional "VDAux" names_offset: Option<u16>,
        /// The version's name, and then its parents'.
        required "Names" names: Vec<String>,
    }

    /// A file that versions are needed from.
    pub struct VersionNeed {
        /// `vn_version`.
        required "Version" version: u16,
        /// The file's name.
        required "File" file: String,
        /// The versions.
        required "Entries" entries: Vec<NeededVersion>,
    }

    /// A version that the file needs.
    pub struct NeededVersion {
        /// Its name.
        required "Name" name: String,
        /// `vna_hash`.
        required "Hash" hash: u32,
        /// `vna_flags`.
        required "Flags" flags: u16,
        /// `vna_other`: the index that symbols know it by.
        required "Other" index: u16,
    }

    /// An option for the linker.
    pub struct LinkerOption {
        /// Its name.
        required "Name" name: String,
        /// Its value.
        required "Value" value: String,
    }

    /// How often one function calls another.
    pub struct CallWeight {
        /// The count.
        required "Weight" weight: u64,
    }

    /// The stack frame of a function.
    pub struct StackSize {
        /// The function's address.
        optional "Address" address: u64 => Hex,
        /// The frame's size.
        required "Size" size: u64 => Hex,
    }

    /// An entry of ARM's exception index.
    pub struct ArmIndexEntry {
        /// The distance to the function.
        required "Offset" offset: u32 => Hex,
        /// How to unwind it.
        required "Value" value: u32 => Named(&UNWIND_WORDS),
    }

    /// What a MIPS file needs of its processor.
    pub struct MipsAbiFlags {
        /// The version of this structure.
        optional "Version" version: u16 => Hex,
        /// The instruction set.
        required "ISA" isa: u32 => Named(&MIPS_ISAS),
        /// Its revision.
        optional "ISARevision" isa_revision: u8 => Hex,
        /// A processor's own instructions.
        optional "ISAExtension" isa_extension: u32 => Enumerated(&MIPS_ISA_EXTENSIONS),
        /// The application-specific extensions.
        optional "ASEs" ases: u32 => Flags(&MIPS_ASES),
        /// The floating-point ABI.
        optional "FpABI" fp_abi: u8 => Enumerated(&MIPS_FP_ABIS),
        /// The size of the general registers.
        optional "GPRSize" gpr_size: u8 => Enumerated(&MIPS_REGISTER_SIZES),
        /// The size of coprocessor 1's registers.
        optional "CPR1Size" cpr1_size: u8 => Enumerated(&MIPS_REGISTER_SIZES),
        /// The size of coprocessor 2's registers.
        optional "CPR2Size" cpr2_size: u8 => Enumerated(&MIPS_REGISTER_SIZES),
        /// The first word of flags.
        optional "Flags1" flags1: u32 => Flags(&MIPS_FLAGS1),
        /// The second.
        optional "Flags2" flags2: u32 => Hex,
    }

    /// The bytes of a 64-bit MIPS relocation's type, lowest first.
    struct MipsRelocationKind {
        required "Type" first: u32 => RelocationType,
        optional "Type2" second: u32 => RelocationType,
        optional "Type3" third: u32 => RelocationType,
        optional "SpecSym" special_symbol: u8 => Enumerated(&MIPS_SPECIAL_SYMBOLS),
    }
}

/// The type half of `r_info`. On 64-bit MIPS it packs three types and a special symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RelocationKind(pub u32);

fn is_mips64(context: &Context) -> bool {
    context.machine == EM_MIPS && context.is_64
}

impl Record for RelocationKind {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        if !is_mips64(fields.context) {
            return fields.required("Type", &RelocationType).map(Self);
        }
        let MipsRelocationKind { first, second, third, special_symbol } =
            Record::read_fields(fields)?;
        Ok(Self(first | second << 8 | third << 16 | u32::from(special_symbol) << 24))
    }

    fn write_fields(&self, out: &mut Writer) {
        if !is_mips64(&out.context) {
            return out.field("Type", &self.0, &RelocationType);
        }
        let [types @ .., special_symbol] = self.0.to_le_bytes();
        let [first, second, third] = types.map(u32::from);
        MipsRelocationKind { first, second, third, special_symbol }.write_fields(out);
    }
}
