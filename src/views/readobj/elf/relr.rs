//! RELR sections in GNU's style: each entry, its addresses, and the symbols that they are in.

use super::File;
use super::symbols::static_symbols;
use crate::inspect::elf::constants::relr;
use crate::inspect::elf::{Section, relr_entry_count};
use crate::views::output::Output;

/// The values and names of the symbols, in the order of both. They are read when first needed.
#[derive(Default)]
pub struct Places(Option<Vec<(u64, Vec<u8>)>>);

impl Places {
    fn get(&mut self, out: &mut Output<'_>, file: &File<'_>) -> &[(u64, Vec<u8>)] {
        self.0.get_or_insert_with(|| {
            let table = static_symbols(out, file);
            let symbols = table
                .symbols
                .iter()
                .filter(|symbol| table.strings.is_ok() && !symbol.is_undefined());
            let mut places: Vec<_> = (symbols.map(|symbol| {
                let mut name = Vec::new();
                file.full_symbol_name(out, (&table, false), &symbol, &mut name);
                (symbol.value, name)
            }))
            .collect();
            places.sort_unstable();
            places
        })
    }
}

pub fn print(out: &mut Output<'_>, file: &File<'_>, section: &Section, places: &mut Places) {
    let entries = file.elf.section_table::<u64>(section).map_err(|error| {
        error
            .context(format_args!("unable to read relocations from {}", file.elf.describe(section)))
    });
    let Some(entries) = out.or_warn(entries) else { return };
    let width = file.address_width();
    out.text("Index: ")
        .left("Entry", width + 1)
        .left("Address", width + 2)
        .text("Symbolic Address\n");
    let places = places.get(out, file);
    let mut addresses = relr::decode(entries.iter(), file.elf.encoding().word_size() as u64);
    for (index, entry) in entries.iter().enumerate() {
        write!(out, "{index:04}:  ");
        out.hex(entry, width).byte(b' ');
        let count = relr_entry_count(entry);
        for (nth, address) in addresses.by_ref().take(count as usize).enumerate() {
            let row = out.spaces(if nth == 0 { 0 } else { width + 8 }).hex(address, width);
            if let Some((value, name)) =
                places[..places.partition_point(|place| place.0 <= address)].last()
            {
                row.spaces(2).text(name);
                if *value < address {
                    row.text(" + 0x").hex(address - value, 1);
                }
            }
            row.newline();
        }
        if count == 0 {
            out.newline();
        }
    }
}
