//! One section, divided at its symbols into code, data and descriptors.

use std::ops::Range;

use super::relocations::Relocations;
use super::symbols::{SectionSymbols, Symbol};
use super::{Listing, WantedSymbols};
use crate::inspect::elf::constants::{STT_COMMON, STT_OBJECT};
use crate::views::objdump::sections::Section;
use crate::views::output::Output;

const BYTES_IN_ROW: usize = 8;

/// The listing of one section. Positions are offsets into it.
pub struct SectionListing<'s> {
    pub listing: &'s Listing<'s>,
    section: &'s Section<'s>,
    /// Its name, until the heading has been printed.
    heading: Option<&'s [u8]>,
    pub bytes: &'s [u8],
    pub symbols: SectionSymbols<'s>,
    pub relocations: Relocations<'s>,
}

impl<'s> SectionListing<'s> {
    pub fn new(
        listing: &'s Listing<'s>,
        section: &'s Section<'s>,
        name: &'s [u8],
        bytes: &'s [u8],
        symbols: SectionSymbols<'s>,
        relocations: Relocations<'s>,
    ) -> Self {
        Self { listing, section, heading: Some(name), bytes, symbols, relocations }
    }

    pub fn address(&self, offset: usize) -> u64 {
        self.section.address.wrapping_add(offset as u64)
    }

    /// The address that is shown, which `--adjust-vma` may move.
    pub fn shown_address(&self, offset: usize) -> u64 {
        let shift = if self.section.is_movable { self.listing.general.adjust_vma } else { 0 };
        self.address(offset).wrapping_add(shift)
    }

    pub fn print(mut self, out: &mut Output<'_>, wanted: &mut WantedSymbols<'_>) {
        let (base, general) = (self.section.address, self.listing.general);
        let stop = general.stop_address.unwrap_or(u64::MAX);
        let stop = stop.min(base.saturating_add(self.section.size));
        let mut groups = self.symbols.own.chunk_by(|a, b| a.address == b.address).peekable();
        while let Some(group) = groups.next() {
            let start = group[0].address;
            let end = groups.peek().map_or(stop, |next| next[0].address.min(stop));
            let (shown, is_data) = self.choose(group, wanted);
            if shown.is_empty()
                || !(base..stop).contains(&start)
                || end <= self.listing.start_address()
            {
                continue;
            }
            let range = (start - base) as usize..(end - base) as usize;
            self.print_labels(out, &shown, range.start);
            self.print_contents(out, group, range, is_data);
        }
    }

    /// The symbols to show, of those at one address, and whether they stand for data.
    fn choose(
        &self,
        group: &'s [Symbol<'s>],
        wanted: &mut WantedSymbols<'_>,
    ) -> (Vec<&'s Symbol<'s>>, bool) {
        let Listing { options, general, .. } = self.listing;
        let mut shown: Vec<_> = group.iter().collect();
        if !wanted.is_empty() {
            shown.retain(|symbol| {
                let is_found = wanted.get_mut(&*general.symbol_name(&symbol.name));
                is_found.map(|is_found| *is_found = true).is_some()
            });
        }
        let tells_data = !options.all_sections && self.section.is_text;
        let code = group.iter().rfind(|symbol| !matches!(symbol.kind, STT_OBJECT | STT_COMMON));
        if options.all_symbols && !shown.is_empty() {
            shown = group.iter().collect();
        } else if wanted.is_empty() {
            shown = code.filter(|_| tells_data).or(group.last()).into_iter().collect();
        }
        (shown, tells_data && code.is_none())
    }

    fn print_labels(&mut self, out: &mut Output<'_>, symbols: &[&Symbol<'_>], offset: usize) {
        if let Some(name) = self.heading.take() {
            out.text("\nDisassembly of section ").text(name).text(":\n");
        }
        out.newline();
        for symbol in symbols {
            if !self.listing.options.hide_addresses {
                out.hex(self.shown_address(offset), self.listing.address_width()).byte(b' ');
            }
            out.byte(b'<').text(self.listing.general.symbol_name(&symbol.name)).text(">:\n");
        }
    }

    fn print_contents(
        &mut self,
        out: &mut Output<'_>,
        group: &[Symbol<'_>],
        range: Range<usize>,
        is_data: bool,
    ) {
        if self.bytes.is_empty() {
            out.text("...\n");
            return;
        }
        let skipped = self.listing.start_address().saturating_sub(self.section.address);
        let start = range.start + self.print_structure(out, group, range.clone());
        let range = start.max(skipped as usize).min(range.end)..range.end;
        if is_data {
            self.print_data(out, range);
        } else {
            self.print_code(out, range);
        }
    }

    /// Shows a descriptor, if one of the symbols names one, and returns its size.
    fn print_structure(
        &self,
        out: &mut Output<'_>,
        group: &[Symbol<'_>],
        range: Range<usize>,
    ) -> usize {
        let (bytes, address) = (&self.bytes[range.clone()], self.address(range.start));
        let decode = |symbol: &Symbol<'_>| {
            self.listing.disassembler.structure(&symbol.name, symbol.kind, bytes, address)
        };
        let Some((symbol, structure)) = group.iter().find_map(|own| Some((own, decode(own)?)))
        else {
            return 0;
        };
        match structure.text {
            Ok(text) => _ = out.text(text),
            Err(error) => {
                let name = self.listing.general.symbol_name(&symbol.name);
                writeln!(out.text("; error decoding ").text(name), ": {error}");
                out.text("; decoding failed region as bytes\n");
                for &byte in self.bytes[range.start..].iter().take(structure.size) {
                    out.text("\t.byte\t ").prefixed_hex(byte).newline();
                }
            }
        }
        structure.size
    }

    fn print_data(&self, out: &mut Output<'_>, range: Range<usize>) {
        for (row, offset) in
            self.bytes[range.clone()].chunks(BYTES_IN_ROW).zip(range.step_by(BYTES_IN_ROW))
        {
            let out = out.hex_right(self.address(offset), 8).byte(b':');
            for &byte in row {
                out.byte(b' ').hex(byte, 2);
            }
            out.spaces(3 * (BYTES_IN_ROW - row.len()) + 9).printable(row).newline();
        }
    }
}
