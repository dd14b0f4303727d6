//! Where each part of a file goes.

use object::pe::{AnonObjectHeaderBigobj, ImageFileHeader, ImageRelocation, ImageSectionHeader};
use objlit_formats::coff::{IMAGE_SCN_CNT_UNINITIALIZED_DATA, IMAGE_SCN_LNK_NRELOC_OVFL};

use super::names::EMPTY_TABLE;
use super::{EMPTY_DATA_POINTERS, Object, RELOCATIONS_LAST, Section, UNALIGNED, aligned};

pub(super) const USUAL_DOS_STUB_SIZE: usize = 128;
pub(super) const PE_SIGNATURE: &[u8] = b"PE\0\0";
pub(super) const RELOCATION_SIZE: usize = size_of::<ImageRelocation>();
const OBJECT_DATA_ALIGNMENT: u32 = 4;

/// A header field: the value that follows from all before it, and the one that is used.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub(super) usual: u64,
    pub(super) value: u64,
}

impl Field {
    fn new(usual: u64, given: Option<impl Into<u64>>) -> Self {
        Self { usual, value: given.map_or(usual, Into::into) }
    }

    pub(super) fn is_usual(self) -> bool {
        self.usual == self.value
    }
}

/// Where a section's data and relocations go.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) size: Field,
    pub(super) data: Field,
    pub(super) relocation_count: Field,
    pub(super) relocations: Field,
    /// Whether a first relocation holds the count.
    pub(super) has_count_record: bool,
}

impl Placement {
    pub(super) fn first_relocation(&self) -> u64 {
        self.relocations.value + u64::from(self.has_count_record) * RELOCATION_SIZE as u64
    }
}

/// The offsets and sizes that the headers hold.
pub(super) struct Layout {
    pub(super) optional_header_size: Field,
    pub(super) section_table: u64,
    pub(super) section_table_end: u64,
    pub(super) sections: Vec<Placement>,
    pub(super) symbol_table: Field,
    /// Where the padding of the furthest section ends.
    pub(super) data_end: u64,
}

impl Layout {
    /// Lays out `object`, whose sections have these `sizes`.
    pub(super) fn of(object: &Object, sizes: &[usize], has_symbol_table: bool) -> Self {
        let (header, image) = (&object.header, object.optional_header.as_ref());
        let optional_header_size = Field::new(
            image.map_or(0, |image| image.size(header.machine)),
            header.size_of_optional_header,
        );
        let section_table = file_header_end(object) + optional_header_size.value;
        let section_table_end =
            section_table + (object.sections.len() * size_of::<ImageSectionHeader>()) as u64;
        let extra_room = image.and_then(|image| {
            let room = image.derived.size_of_headers.map(u64::from);
            room.filter(|room| *room > aligned(section_table_end, image.file_alignment))
        });
        let position = extra_room.unwrap_or(section_table_end);
        let mut placer = Placer { object, position, data_end: 0 };
        let sections = placer.place_all(sizes);
        let usual = if has_symbol_table { placer.position } else { 0 };
        let symbol_table = Field::new(usual, header.pointer_to_symbol_table);
        let data_end = placer.data_end;
        Self {
            optional_header_size,
            section_table,
            section_table_end,
            sections,
            symbol_table,
            data_end,
        }
    }
}

/// Whether `object` gets a symbol table when its description does not place one.
pub(super) fn needs_symbol_table(object: &Object, string_table: &[u8]) -> bool {
    !object.symbols.is_empty() || string_table.len() > EMPTY_TABLE.len()
}

pub(super) fn file_header_end(object: &Object) -> u64 {
    let stub = object.dos_stub.as_ref().map_or(USUAL_DOS_STUB_SIZE, Vec::len);
    let start = if object.optional_header.is_some() { stub + PE_SIGNATURE.len() } else { 0 };
    let (big, small) = (size_of::<AnonObjectHeaderBigobj>(), size_of::<ImageFileHeader>());
    (start + if object.is_big() { big } else { small }) as u64
}

/// Puts each part after the one before it, unless the description gives its offset.
struct Placer<'a> {
    object: &'a Object,
    position: u64,
    data_end: u64,
}

impl Placer<'_> {
    fn has(&self, flag: u8) -> bool {
        self.object.layout & flag != 0
    }

    fn place_all(&mut self, sizes: &[usize]) -> Vec<Placement> {
        let sections = self.object.sections.iter().zip(sizes);
        let mut placements = Vec::with_capacity(sizes.len());
        for (section, &size) in sections.clone() {
            let mut placement = self.place_data(section, size as u64);
            if !self.has(RELOCATIONS_LAST) {
                self.place_relocations(section, size, &mut placement);
            }
            placements.push(placement);
        }
        if self.has(RELOCATIONS_LAST) {
            for ((section, &size), placement) in sections.zip(&mut placements) {
                self.place_relocations(section, size, placement);
            }
        }
        placements
    }

    fn place_data(&mut self, section: &Section, len: u64) -> Placement {
        let given = &section.overrides;
        if len == 0 {
            let has_pointer = self.has(EMPTY_DATA_POINTERS)
                && section.characteristics & IMAGE_SCN_CNT_UNINITIALIZED_DATA == 0;
            let size = Field::new(section.size_of_raw_data.into(), given.raw_size);
            let data =
                Field::new(if has_pointer { self.position } else { 0 }, given.pointer_to_raw_data);
            return Placement { size, data, ..Placement::default() };
        }
        let file_alignment = self.object.optional_header.as_ref().map(|image| image.file_alignment);
        let alignment =
            if self.has(UNALIGNED) { 1 } else { file_alignment.unwrap_or(OBJECT_DATA_ALIGNMENT) };
        let size = Field::new(aligned(len, file_alignment.unwrap_or(1)), given.raw_size);
        let data = Field::new(aligned(self.position, alignment), given.pointer_to_raw_data);
        self.position = data.value + if given.raw_size.is_some() { len } else { size.value };
        self.data_end = self.data_end.max(self.position);
        Placement { size, data, ..Placement::default() }
    }

    fn place_relocations(&mut self, section: &Section, len: usize, placement: &mut Placement) {
        let given = &section.overrides;
        // LLVM drops the relocations of a section without data.
        let is_dropped = len == 0 && given.pointer_to_relocations.is_none();
        let count = if is_dropped { 0 } else { section.relocations.len() as u64 };
        let overflows = count > 0 && section.characteristics & IMAGE_SCN_LNK_NRELOC_OVFL != 0;
        let usual_count = if overflows { u16::MAX } else { count as u16 };
        placement.relocation_count = Field::new(usual_count.into(), given.number_of_relocations);
        placement.has_count_record = overflows && placement.relocation_count.is_usual();
        let usual = if count > 0 && len > 0 { self.position } else { 0 };
        placement.relocations = Field::new(usual, given.pointer_to_relocations);
        if count > 0 {
            self.position = placement.first_relocation() + count * RELOCATION_SIZE as u64;
        }
    }
}
