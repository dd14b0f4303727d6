//! ELF files, of either class and byte order.
//!
//! Only a damaged file header stops [`Elf::parse`]. Each table is checked when it is asked for, so
//! the rest of a damaged file can still be read.
//!
//! ```no_run
//! use objlit::inspect::elf::{Elf, constants::SHT_SYMTAB};
//!
//! let bytes = std::fs::read("main.o")?;
//! let elf = Elf::parse(&bytes)?;
//! for section in elf.sections_of_type(SHT_SYMTAB) {
//!     let table = elf.symbol_table(section)?;
//!     for symbol in table.iter() {
//!         println!("{:x} {}", symbol.value, table.name(&symbol)?.escape_ascii());
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod android;
pub mod attributes;
mod compressed;
pub(crate) mod cursor;
mod dynamic;
mod dynamic_location;
mod hash;
mod header;
mod linking;
mod region;
mod relocations;
mod sections;
mod segments;
mod strings;
mod symbols;
mod target;
mod versions;

pub use objlit_formats::elf as constants;
use rustc_hash::FxHashMap;

pub use super::binary::{Encoding, Fields, Record, Table};
pub use compressed::Compressed;
pub use dynamic::DynamicEntry;
pub use hash::{GnuHashTable, HashTable};
pub use header::Header;
pub use linking::{DynamicRelocations, Linking};
pub use region::Region;
#[cfg(feature = "tools")]
pub(crate) use relocations::relr_entry_count;
pub use relocations::{Relocation, Relocations};
pub use sections::Section;
pub use segments::Segment;
pub use strings::StringTable;
pub use symbols::{Symbol, SymbolTable};
pub use versions::{
    NeededVersion, SymbolVersion, VersionDefinition, VersionName, VersionNeed, Versions,
};

use super::{Error, Result};

/// Where a reader that carries on reports what it had to leave out.
pub type Warn<'w> = &'w mut dyn FnMut(Error);

/// An ELF file.
#[derive(Clone, Debug)]
pub struct Elf<'a> {
    data: &'a [u8],
    header: Header,
    sections: Result<Vec<Section>>,
    section_names: Result<StringTable<'a>>,
    /// From the index of a symbol table to the entries of its `SHT_SYMTAB_SHNDX` section.
    extended_indices: FxHashMap<u32, Table<'a, u32>>,
}

impl<'a> Elf<'a> {
    /// Reads the file header and the section headers.
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        let header = Header::parse(data)?;
        let mut elf = Self {
            data,
            sections: sections::read_headers(data, &header),
            header,
            section_names: Ok(StringTable::default()),
            extended_indices: FxHashMap::default(),
        };
        elf.section_names = elf.read_section_names();
        elf.extended_indices = elf.find_extended_indices(&mut drop);
        Ok(elf)
    }

    /// The whole file.
    pub fn data(&self) -> &'a [u8] {
        self.data
    }

    /// The file header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The class and byte order.
    pub fn encoding(&self) -> Encoding {
        self.header.encoding
    }

    /// `e_machine`.
    pub fn machine(&self) -> u16 {
        self.header.machine
    }

    /// The file from `offset` on, which is empty past its end.
    pub fn bytes_from(&self, offset: u64) -> &'a [u8] {
        &self.data[offset.min(self.size()) as usize..]
    }

    fn size(&self) -> u64 {
        self.data.len() as u64
    }
}
