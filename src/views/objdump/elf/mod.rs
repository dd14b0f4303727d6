//! What `objdump` shows of ELF files.

mod private_headers;
mod relocations;
mod sections;
mod symbols;

pub(super) use private_headers::print as print_private_headers;
pub use relocations::{RelocationTargets, is_listed, print_value};
pub(super) use relocations::{
    print as print_relocations, print_dynamic as print_dynamic_relocations,
};
pub(super) use sections::check_address_range;
pub use sections::sections;
pub(super) use symbols::print as print_symbols;

use crate::inspect::elf::Elf;

fn address_width(elf: &Elf<'_>) -> usize {
    2 * elf.encoding().word_size()
}
