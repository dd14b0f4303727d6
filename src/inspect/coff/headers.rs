//! The headers at the start of a COFF object or a PE image.

use crate::inspect::binary::{Only32, records};

records! {
    /// The header of every COFF file.
    pub struct FileHeader {
        machine: u16,
        /// Widened, as a bigobj file has more than 16 bits of them.
        number_of_sections: u32 as u16,
        time_date_stamp: u32,
        pointer_to_symbol_table: u32,
        number_of_symbols: u32,
        size_of_optional_header: u16,
        characteristics: u16,
    }

    /// The MS-DOS header that starts an image.
    pub struct DosHeader {
        magic: [u8; 2],
        bytes_in_last_page: u16,
        pages: u16,
        relocations: u16,
        header_paragraphs: u16,
        min_extra_paragraphs: u16,
        max_extra_paragraphs: u16,
        initial_ss: u16,
        initial_sp: u16,
        checksum: u16,
        initial_ip: u16,
        initial_cs: u16,
        relocation_table: u16,
        overlay_number: u16,
        reserved: [u8; 8],
        oem_id: u16,
        oem_info: u16,
        reserved2: [u8; 20],
        pe_header_offset: u32,
    }

    /// The header of a PE32 or PE32+ image.
    pub struct OptionalHeader {
        magic: u16,
        linker_version: (u8, u8),
        size_of_code: u32,
        size_of_initialized_data: u32,
        size_of_uninitialized_data: u32,
        address_of_entry_point: u32,
        base_of_code: u32,
        /// Only PE32 has it.
        base_of_data: Option<u32> as Only32,
        image_base: u64,
        section_alignment: u32,
        file_alignment: u32,
        operating_system_version: (u16, u16),
        image_version: (u16, u16),
        subsystem_version: (u16, u16),
        win32_version_value: u32,
        size_of_image: u32,
        size_of_headers: u32,
        checksum: u32,
        subsystem: u16,
        dll_characteristics: u16,
        size_of_stack_reserve: u64,
        size_of_stack_commit: u64,
        size_of_heap_reserve: u64,
        size_of_heap_commit: u64,
        loader_flags: u32,
        number_of_rva_and_sizes: u32,
    }

    /// Where one of an image's tables is loaded.
    pub struct DataDirectory {
        rva: u32,
        size: u32,
    }

    /// A section's header.
    pub struct Section {
        /// [`Coff::section_name`](super::Coff::section_name) also finds a long name.
        raw_name: [u8; 8],
        virtual_size: u32,
        virtual_address: u32,
        size_of_raw_data: u32,
        pointer_to_raw_data: u32,
        pointer_to_relocations: u32,
        pointer_to_line_numbers: u32,
        number_of_relocations: u16,
        number_of_line_numbers: u16,
        characteristics: u32,
    }

    /// A place in a section that the linker fills in.
    pub struct Relocation {
        virtual_address: u32,
        symbol_index: u32,
        kind: u16,
    }
}
