//! The keys of an `!ELF` document.

mod block_map;
mod body;
mod chunk;
mod codecs;
mod entries;

pub use block_map::*;
pub use body::*;
pub use chunk::*;
pub use entries::*;

use objlit_formats::elf::*;

use self::codecs::{HeaderFlags, Ident, Machine, SectionIndex, SegmentType, SymbolOther};
use crate::Patch;
use crate::dwarf::Dwarf;
use crate::yaml::{Context, Enumerated, Flags, Hex, Named, record};

record! {
    /// An ELF object, program, library or core file.
    pub struct Object {
        /// The file header.
        required "FileHeader" header: FileHeader,
        /// The segments.
        optional "ProgramHeaders" segments: Vec<ProgramHeader>,
        /// What follows the headers, in file order.
        optional "Sections" chunks: Vec<Chunk>,
        /// The symbols of `.symtab`, without the null one.
        optional "Symbols" symbols: Option<Vec<Symbol>>,
        /// The symbols of `.dynsym`, without the null one.
        optional "DynamicSymbols" dynamic_symbols: Option<Vec<Symbol>>,
        /// The contents of the debug sections.
        optional "DWARF" dwarf: Dwarf,
        /// Bytes to overwrite once the file is built. LLVM lacks this key.
        optional "Patches" patches: Vec<Patch>,
    }

    /// The file header. An `e_*` field replaces the value that would be computed.
    pub struct FileHeader {
        /// `EI_CLASS`.
        required "Class" class: u8 = ELFCLASS64 => Ident::Class,
        /// `EI_DATA`.
        required "Data" data: u8 = ELFDATA2LSB => Enumerated(&ENCODINGS),
        /// `EI_OSABI`.
        optional "OSABI" os_abi: u8 => Ident::OsAbi,
        /// `EI_ABIVERSION`.
        optional "ABIVersion" abi_version: u8 => Ident::AbiVersion,
        /// `e_type`.
        required "Type" kind: u16 => Named(&FILE_TYPES),
        /// `e_machine`.
        optional "Machine" machine: Option<u16> => Machine,
        /// `e_flags`.
        optional "Flags" flags: Option<u32> => HeaderFlags,
        /// `e_entry`.
        optional "Entry" entry: u64 => Hex,
        /// The section that holds the section names, if it is not `.shstrtab`.
        optional "SectionHeaderStringTable" section_name_table: Option<String>,
        /// The offset of the program headers.
        optional "EPhOff" e_phoff: Option<u64> => Hex,
        /// The size of a program header.
        optional "EPhEntSize" e_phentsize: Option<u16> => Hex,
        /// The number of program headers.
        optional "EPhNum" e_phnum: Option<u16> => Hex,
        /// The size of a section header.
        optional "EShEntSize" e_shentsize: Option<u16> => Hex,
        /// The offset of the section headers.
        optional "EShOff" e_shoff: Option<u64> => Hex,
        /// The number of section headers.
        optional "EShNum" e_shnum: Option<u16> => Hex,
        /// The index of the section that holds the section names.
        optional "EShStrNdx" e_shstrndx: Option<u16> => Hex,
    }

    /// A segment. What is left out is computed from the chunks that it covers.
    pub struct ProgramHeader, validate = check_segment {
        /// `p_type`.
        required "Type" kind: u32 => SegmentType,
        /// `p_flags`.
        optional "Flags" flags: u32 => Flags(&SEGMENT_FLAGS),
        /// The first section or fill that it covers.
        optional "FirstSec" first: Option<String>,
        /// The last one.
        optional "LastSec" last: Option<String>,
        /// `p_vaddr`.
        optional "VAddr" address: u64 => Hex,
        /// `p_paddr`, if it is not `p_vaddr`.
        optional "PAddr" physical_address: Option<u64> => Hex,
        /// `p_align`.
        optional "Align" align: Option<u64> => Hex,
        /// `p_filesz`.
        optional "FileSize" file_size: Option<u64> => Hex,
        /// `p_memsz`.
        optional "MemSize" memory_size: Option<u64> => Hex,
        /// `p_offset`.
        optional "Offset" offset: Option<u64> => Hex,
    }

    /// An entry of a symbol table.
    pub struct Symbol, validate = check_symbol {
        /// The name, perhaps with a suffix such as ` (1)` that tells it from another's.
        optional "Name" name: String,
        /// Replaces `st_name`.
        optional "StName" st_name: Option<u32>,
        /// The low half of `st_info`.
        optional "Type" kind: u8 => Named(&SYMBOL_TYPES),
        /// The section that defines it.
        optional "Section" section: Option<String>,
        /// `st_shndx`, in place of a section.
        optional "Index" index: Option<u16> => SectionIndex,
        /// The high half of `st_info`.
        optional "Binding" binding: u8 => Named(&SYMBOL_BINDINGS),
        /// `st_value`.
        optional "Value" value: Option<u64> => Hex,
        /// `st_size`.
        optional "Size" size: Option<u64> => Hex,
        /// `st_other`.
        optional "Other" other: Option<u8> => SymbolOther,
    }
}

fn check_segment(segment: &ProgramHeader, _: &Context) -> Result<(), String> {
    let (present, missing) = match (&segment.first, &segment.last) {
        (Some(_), None) => ("FirstSec", "LastSec"),
        (None, Some(_)) => ("LastSec", "FirstSec"),
        _ => return Ok(()),
    };
    Err(format!("the \"{present}\" key can't be used without the \"{missing}\" key"))
}

fn check_symbol(symbol: &Symbol, _: &Context) -> Result<(), String> {
    if symbol.index.is_some() && symbol.section.is_some() {
        return Err("Index and Section cannot both be specified for Symbol".into());
    }
    Ok(())
}
