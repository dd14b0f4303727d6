//! The header that makes a file an image.

use object::LittleEndian as LE;
use object::pe::{
    IMAGE_NT_OPTIONAL_HDR32_MAGIC as MAGIC_32, IMAGE_NT_OPTIONAL_HDR64_MAGIC as MAGIC_64,
    ImageSectionHeader,
};
use objlit_formats::coff::*;

use super::wire::{Cursor, Form, If, Low, Wire, layout};
use super::{Object, aligned};
use crate::yaml::{Enumerated, Fields, Flags, Hex, Plain, Read, Record, Writer, record};

const DIRECTORY_COUNT: usize = 16;
const DIRECTORY_SIZE: u64 = 8;

objlit_formats::names! {
    static DIRECTORY_KEYS = {
        ExportTable = 0, ImportTable = 1, ResourceTable = 2, ExceptionTable = 3,
        CertificateTable = 4, BaseRelocationTable = 5, Debug = 6, Architecture = 7, GlobalPtr = 8,
        TlsTable = 9, LoadConfigTable = 10, BoundImport = 11, IAT = 12, DelayImportDescriptor = 13,
        ClrRuntimeHeader = 14, ReservedDirectory = 15,
    }
}

record! {
    /// An image's optional header.
    pub struct OptionalHeader {
        /// Where execution starts, from the image's base.
        shown "AddressOfEntryPoint" address_of_entry_point: u32,
        /// Where the image prefers to be loaded.
        shown "ImageBase" image_base: u64,
        /// The alignment of sections in memory.
        optional "SectionAlignment" section_alignment: u32 = 1,
        /// The alignment of sections in the file.
        optional "FileAlignment" file_alignment: u32 = 1,
        /// The system that the image needs.
        shown "MajorOperatingSystemVersion" major_operating_system_version: u16,
        /// Its minor version.
        shown "MinorOperatingSystemVersion" minor_operating_system_version: u16,
        /// The image's own version.
        shown "MajorImageVersion" major_image_version: u16,
        /// Its minor version.
        shown "MinorImageVersion" minor_image_version: u16,
        /// The subsystem version that the image needs.
        shown "MajorSubsystemVersion" major_subsystem_version: u16,
        /// Its minor version.
        shown "MinorSubsystemVersion" minor_subsystem_version: u16,
        /// One of `IMAGE_SUBSYSTEM_*`.
        shown "Subsystem" subsystem: u16 => Enumerated(&SUBSYSTEMS),
        /// `IMAGE_DLL_CHARACTERISTICS_*` flags.
        shown "DLLCharacteristics" dll_characteristics: u16 => Flags(&DLL_FLAGS),
        /// The most stack.
        shown "SizeOfStackReserve" size_of_stack_reserve: u64,
        /// The stack to start with.
        shown "SizeOfStackCommit" size_of_stack_commit: u64,
        /// The most heap.
        shown "SizeOfHeapReserve" size_of_heap_reserve: u64,
        /// The heap to start with.
        shown "SizeOfHeapCommit" size_of_heap_commit: u64,
        /// objlit's: the fields that LLVM works out or leaves 0.
        flatten derived: Derived,
        /// How many data directories to write.
        optional "NumberOfRvaAndSize" number_of_rva_and_size: u32 = DIRECTORY_COUNT as u32,
        /// The data directories.
        flatten directories: DataDirectories,
    }

    /// objlit's: fields of the optional header that are otherwise worked out, or 0.
    pub struct Derived {
        /// 0x20B for 64-bit addresses.
        optional "Magic" magic: Option<u16> => Hex,
        /// The linker that made the image.
        optional "MajorLinkerVersion" major_linker_version: u8,
        /// Its minor version.
        optional "MinorLinkerVersion" minor_linker_version: u8,
        /// The size of all code sections.
        optional "SizeOfCode" size_of_code: Option<u32>,
        /// The size of all initialized sections.
        optional "SizeOfInitializedData" size_of_initialized_data: Option<u32>,
        /// The size of all uninitialized sections.
        optional "SizeOfUninitializedData" size_of_uninitialized_data: Option<u32>,
        /// The address of `.text`.
        optional "BaseOfCode" base_of_code: Option<u32>,
        /// The address of `.data`, in a 32-bit image.
        optional "BaseOfData" base_of_data: Option<u32>,
        /// Reserved.
        optional "Win32VersionValue" win32_version_value: u32,
        /// The size in memory.
        optional "SizeOfImage" size_of_image: Option<u32>,
        /// The room for the headers, after which the sections start.
        optional "SizeOfHeaders" size_of_headers: Option<u32>,
        /// The file's checksum.
        optional "CheckSum" check_sum: u32 => Hex,
        /// Reserved.
        optional "LoaderFlags" loader_flags: u32,
    }

    /// Where a table is in the loaded image.
    pub struct DataDirectory {
        /// Its address, from the image's base.
        required "RelativeVirtualAddress" relative_virtual_address: u32,
        /// Its size.
        required "Size" size: u32,
    }
}

layout! {
    OptionalHeader as header {
        derived.magic, derived.major_linker_version, derived.minor_linker_version,
        derived.size_of_code, derived.size_of_initialized_data, derived.size_of_uninitialized_data,
        address_of_entry_point, derived.base_of_code,
        derived.base_of_data => If(!header.is_64(), None),
        image_base => header.address(),
        section_alignment, file_alignment,
        major_operating_system_version, minor_operating_system_version,
        major_image_version, minor_image_version, major_subsystem_version, minor_subsystem_version,
        derived.win32_version_value, derived.size_of_image, derived.size_of_headers,
        derived.check_sum, subsystem, dll_characteristics,
        size_of_stack_reserve => header.address(), size_of_stack_commit => header.address(),
        size_of_heap_reserve => header.address(), size_of_heap_commit => header.address(),
        derived.loader_flags, number_of_rva_and_size,
        directories => Directories(header.number_of_rva_and_size as usize),
    }
    DataDirectory { relative_virtual_address, size }
}

/// The data directories, in the order of `IMAGE_DIRECTORY_ENTRY_*`. A missing one is zeros.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataDirectories(pub [Option<DataDirectory>; DIRECTORY_COUNT]);

impl Record for DataDirectories {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        let mut directories = Self::default();
        for (key, slot) in DIRECTORY_KEYS.iter().zip(&mut directories.0) {
            *slot = fields.optional::<Option<_>, _>(key.name, &Plain)?.flatten();
        }
        Ok(directories)
    }

    fn write_fields(&self, out: &mut Writer) {
        for (key, directory) in DIRECTORY_KEYS.iter().zip(&self.0) {
            out.field_unless(key.name, directory, &None, &Plain);
        }
    }
}

/// Up to this many data directories.
struct Directories(usize);

impl Form<DataDirectories> for Directories {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<DataDirectories> {
        let mut directories = DataDirectories::default();
        directories.0.iter_mut().take(self.0).for_each(|slot| *slot = from.get());
        // The last one is reserved, and LLVM has no key for it.
        directories.0[DIRECTORY_COUNT - 1]
            .take_if(|last| !from.exact || *last == DataDirectory::default());
        Some(directories)
    }

    fn encode(&self, directories: &DataDirectories, out: &mut Vec<u8>) {
        directories.0.iter().take(self.0).for_each(|directory| directory.encode(out));
    }
}

impl OptionalHeader {
    fn is_64(&self) -> bool {
        self.derived.magic == Some(MAGIC_64)
    }

    fn address(&self) -> Low {
        Low(if self.is_64() { 8 } else { 4 })
    }

    /// The header's size, with all its data directories.
    pub(super) fn size(&self, machine: u16) -> u64 {
        let is_64 = self.derived.magic.unwrap_or(magic_of(machine)) == MAGIC_64;
        u64::from(self.number_of_rva_and_size) * DIRECTORY_SIZE + if is_64 { 112 } else { 96 }
    }

    /// The header's bytes, with `usual` for the fields that the description leaves out.
    pub(super) fn to_bytes(&self, mut usual: Derived) -> Vec<u8> {
        let mut whole = self.clone();
        whole.derived.magic = whole.derived.magic.or(usual.magic);
        for (field, usual) in whole.derived.sums().into_iter().zip(usual.sums()) {
            *field = field.or(*usual);
        }
        let mut bytes = Vec::new();
        whole.encode(&mut bytes);
        bytes
    }

    /// The derived fields as they follow from `sections`, whose table ends at `table_end`.
    pub(super) fn usual(
        &self,
        object: &Object,
        sections: &[ImageSectionHeader],
        table_end: u64,
    ) -> Derived {
        let size_of = |flag: u32| {
            let flagged = sections.iter().filter(|s| s.characteristics.get(LE).0 & flag != 0);
            Some(flagged.map(|s| s.size_of_raw_data.get(LE)).fold(0, u32::wrapping_add))
        };
        let base_of = |name: &str| {
            let last = object.sections.iter().rfind(|section| section.name == name);
            Some(last.map_or(0, |section| section.virtual_address))
        };
        let size_of_headers = aligned(table_end, self.file_alignment);
        let loaded = object.sections.iter().filter(|section| section.virtual_address != 0);
        let size_of_image = (loaded.map(|section| section.virtual_size.into()))
            .chain([size_of_headers])
            .map(|size| aligned(size, self.section_alignment) as u32)
            .fold(0, u32::wrapping_add);
        Derived {
            magic: Some(magic_of(object.header.machine)),
            size_of_code: size_of(IMAGE_SCN_CNT_CODE),
            size_of_initialized_data: size_of(IMAGE_SCN_CNT_INITIALIZED_DATA),
            size_of_uninitialized_data: size_of(IMAGE_SCN_CNT_UNINITIALIZED_DATA),
            base_of_code: base_of(".text"),
            base_of_data: base_of(".data"),
            size_of_image: Some(size_of_image),
            size_of_headers: Some(size_of_headers as u32),
            ..Derived::default()
        }
    }
}

impl Derived {
    /// The fields that follow from the sections.
    fn sums(&mut self) -> [&mut Option<u32>; 7] {
        [
            &mut self.size_of_code,
            &mut self.size_of_initialized_data,
            &mut self.size_of_uninitialized_data,
            &mut self.base_of_code,
            &mut self.base_of_data,
            &mut self.size_of_image,
            &mut self.size_of_headers,
        ]
    }

    /// Leaves out the fields that have their `usual` value.
    pub(super) fn drop_usual(&mut self, mut usual: Self) {
        self.magic.take_if(|magic| Some(*magic) == usual.magic);
        for (field, usual) in self.sums().into_iter().zip(usual.sums()) {
            field.take_if(|value| Some(*value) == *usual);
        }
    }
}

fn magic_of(machine: u16) -> u16 {
    if is_64_bit(machine) { MAGIC_64 } else { MAGIC_32 }
}
