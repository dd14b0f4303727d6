//! The listing of `objdump -d`.

mod code;
mod relocations;
mod section;
mod symbols;

use objlit_harness::tool::Stop;
use rustc_hash::FxHashMap;

use super::objdump;
use super::output::Output;
use crate::inspect::binary::Object;
use crate::inspect::disassemble::{self, Disassembler};
use crate::inspect::elf::Elf;
use crate::inspect::{Error, Result};
use relocations::RelocationTables;
use section::SectionListing;
use symbols::Symbols;

/// The flags that only the listing reads.
#[derive(Default)]
pub struct Options {
    /// `-D`: data sections and data symbols too.
    pub all_sections: bool,
    /// `-z`: runs of zeros are not skipped.
    pub zeroes: bool,
    /// `--disassemble-symbols`: the only symbols to list, unless it is empty.
    pub symbols: Vec<Vec<u8>>,
    /// `--mcpu`, which overrides the file's processor.
    pub processor: Option<String>,
    /// `--no-leading-addr`.
    pub hide_addresses: bool,
    /// `--show-all-symbols`.
    pub all_symbols: bool,
    /// `--symbolize-operands`: a branch target that has no label gets one.
    pub invent_labels: bool,
}

/// What the sections of one file are listed with.
struct Listing<'l> {
    elf: &'l Elf<'l>,
    general: &'l objdump::Options,
    options: &'l Options,
    disassembler: &'l dyn Disassembler,
}

/// The names given to `--disassemble-symbols`, and whether each has been listed.
type WantedSymbols<'o> = FxHashMap<&'o [u8], bool>;

/// Lists the code of one object.
pub fn print(
    out: &mut Output<'_>,
    general: &objdump::Options,
    options: &Options,
    name: &str,
    object: &Object<'_>,
) -> std::result::Result<(), Stop> {
    let refuse = |error: Error| Stop::Unsupported(format!("'{name}': {error}"));
    let Object::Elf(elf) = object else {
        return Err(refuse(disassemble::not_implemented(&object.format_name())));
    };
    let disassembler = &*disassemble::for_elf(elf, options.processor.as_deref()).map_err(refuse)?;
    let mut wanted = options.symbols.iter().map(|name| (name.as_slice(), false)).collect();
    let listing = Listing { elf, general, options, disassembler };
    listing.print_sections(out, &mut wanted).map_err(|error| out.error(error))?;
    for name in options.symbols.iter().filter(|name| !wanted[name.as_slice()]) {
        let name = String::from_utf8_lossy(name);
        out.warn(format_args!("failed to disassemble missing symbol {name}"));
    }
    Ok(())
}

impl Listing<'_> {
    fn print_sections(&self, out: &mut Output<'_>, wanted: &mut WantedSymbols<'_>) -> Result<()> {
        let sections = objdump::elf::sections(self.elf, self.elf.sections()?.is_empty())?;
        let mut symbols = Symbols::read(self.elf, &sections)?;
        let tables = RelocationTables::find(self)?;
        let is_code_only = !self.options.all_sections && self.general.sections.is_empty();
        for (index, section) in sections.iter().enumerate() {
            let is_selected = match &section.name {
                Ok(name) => self.general.sections.selects(name),
                Err(_) => self.general.sections.is_empty(),
            };
            if !is_selected || section.size == 0 || (is_code_only && !section.is_text) {
                continue;
            }
            let name = section.name.as_ref().map_err(Error::clone)?;
            let bytes = section.contents.clone()?;
            if is_code_only && bytes.is_empty() {
                continue;
            }
            if self.options.invent_labels {
                symbols.add_labels(index, code::branch_targets(self, bytes, section.address));
            }
            symbols.add_start(index, name, section);
            let relocations = tables.of(self, out, index, section.address);
            SectionListing::new(self, section, name, bytes, symbols.seen_from(index), relocations)
                .print(out, wanted);
        }
        Ok(())
    }

    /// The digits of an address.
    fn address_width(&self) -> usize {
        2 * self.elf.encoding().word_size()
    }

    fn start_address(&self) -> u64 {
        self.general.start_address.unwrap_or(0)
    }
}
