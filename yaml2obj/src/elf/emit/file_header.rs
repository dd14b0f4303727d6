//! The file header and the two tables of headers, which are written last.

use super::Emitter;
use crate::elf::headers::TableFields;
use crate::output::Output;

impl Emitter<'_, '_> {
    /// Fills in the room that was left at these offsets, and at the start of the file.
    pub(super) fn write_headers(&mut self, segments_at: u64, sections_at: Option<u64>) {
        self.layout.tables = self.table_fields(segments_at, sections_at);
        self.patch(0, Self::file_header);
        self.patch(segments_at, |this, out| {
            this.layout.segments.iter().for_each(|segment| segment.write(this.target, out));
        });
        if let Some(offset) = sections_at {
            self.patch(offset, |this, out| {
                let listed = this.layout.sections.iter().take(this.indices.header_count);
                listed.for_each(|section| section.write(this.target, out));
            });
        }
    }

    fn patch(&mut self, offset: u64, write: impl FnOnce(&Self, &mut Output)) {
        let mut part = self.out.scratch();
        write(self, &mut part);
        // A part that is over the limit is in a file that is over it too.
        self.out.patch(offset, &part.finish().unwrap_or_default());
    }

    fn table_fields(&self, segments_at: u64, sections_at: Option<u64>) -> TableFields {
        let header = &self.object.header;
        let segment_count = self.object.segments.len();
        let if_segments = |value| if segment_count > 0 { value } else { 0 };
        let name_table = self.indices.of_header(self.plan.name_table).unwrap_or(0);
        TableFields {
            e_phoff: header.e_phoff.unwrap_or(if_segments(segments_at)),
            e_shoff: header.e_shoff.or(sections_at).unwrap_or(0),
            e_phentsize: (header.e_phentsize)
                .unwrap_or(if_segments(self.target.program_header_size()) as u16),
            e_phnum: header.e_phnum.unwrap_or(segment_count as u16),
            e_shentsize: header.e_shentsize.unwrap_or(self.target.section_header_size() as u16),
            e_shnum: header.e_shnum.unwrap_or(self.indices.header_count as u16),
            e_shstrndx: header.e_shstrndx.unwrap_or(name_table as u16),
        }
    }

    fn file_header(&self, out: &mut Output) {
        const CURRENT_VERSION: u8 = 1;
        let (header, tables) = (&self.object.header, &self.layout.tables);
        out.bytes(b"\x7fELF");
        out.bytes(&[header.class, header.data, CURRENT_VERSION, header.os_abi, header.abi_version]);
        out.pad_to(16);
        out.u16(header.kind);
        out.u16(self.target.machine);
        out.u32(CURRENT_VERSION.into());
        for word in [header.entry, tables.e_phoff, tables.e_shoff] {
            self.target.write_word(word, out);
        }
        out.u32(header.flags.unwrap_or(0));
        out.u16(self.target.file_header_size() as u16);
        let TableFields { e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx, .. } = *tables;
        for half in [e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx] {
            out.u16(half);
        }
    }
}
