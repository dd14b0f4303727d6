//! The relocations that `-r` puts under their instructions.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Listing;
use crate::inspect::Result;
use crate::inspect::elf::constants::ET_REL;
use crate::inspect::elf::{Relocation, Section};
use crate::views::objdump::elf::{RelocationTargets, is_listed, print_value};
use crate::views::output::Output;

/// The tables of relocations, by the index of the section that they apply to.
pub struct RelocationTables<'l>(FxHashMap<usize, Vec<&'l Section>>);

impl<'l> RelocationTables<'l> {
    /// There are none without `-r`.
    pub fn find(listing: &Listing<'l>) -> Result<Self> {
        let mut tables = FxHashMap::<_, Vec<_>>::default();
        if listing.general.relocations {
            for table in listing.elf.sections()?.iter().filter(|section| is_listed(section)) {
                tables.entry(table.info as usize).or_default().push(table);
            }
        }
        Ok(Self(tables))
    }

    /// Those of the section with this index and address.
    pub fn of(
        &self,
        listing: &Listing<'l>,
        out: &mut Output<'_>,
        index: usize,
        address: u64,
    ) -> Relocations<'l> {
        let elf = listing.elf;
        let base = if elf.header().kind == ET_REL { 0 } else { address };
        let mut relocations = Relocations::default();
        for table in self.0.get(&index).into_iter().flatten() {
            let place = relocations.targets.len();
            relocations.targets.push(RelocationTargets::of(elf, table));
            for mut relocation in
                out.or_warn(elf.relocations(table)).iter().flat_map(|all| all.iter())
            {
                relocation.offset = relocation.offset.wrapping_sub(base);
                relocations.pending.push((relocation, place));
            }
        }
        relocations.pending.sort_by_key(|(relocation, _)| relocation.offset);
        relocations.pending.reverse();
        relocations
    }
}

/// The relocations of one section that are still to be shown.
#[derive(Default)]
pub struct Relocations<'l> {
    /// The next is the last. Each has an offset into the section, and its place in `targets`.
    pending: Vec<(Relocation, usize)>,
    targets: Vec<RelocationTargets<'l, 'l>>,
    kinds: FxHashMap<u32, Cow<'static, str>>,
}

impl Relocations<'_> {
    #[inline]
    pub fn next_offset(&self) -> Option<u64> {
        self.pending.last().map(|(relocation, _)| relocation.offset)
    }

    #[inline]
    fn take_before(&mut self, offset: u64) -> Option<(Relocation, usize)> {
        self.pending.pop_if(|(relocation, _)| relocation.offset < offset)
    }

    pub fn skip_to(&mut self, offset: u64) {
        while self.take_before(offset).is_some() {}
    }

    /// Shows those before `end`. `address` is that of the section.
    #[inline]
    pub fn print_to(
        &mut self,
        out: &mut Output<'_>,
        listing: &Listing<'_>,
        address: u64,
        end: u64,
    ) {
        while let Some((Relocation { offset, symbol, kind, addend }, table)) = self.take_before(end)
        {
            let target = out.or_warn(self.targets[table].name(listing.general, symbol));
            let kind =
                self.kinds.entry(kind).or_insert_with(|| listing.elf.relocation_type_name(kind));
            out.text("\t\t");
            if !listing.options.hide_addresses {
                out.hex(address.wrapping_add(offset), listing.address_width()).text(":  ");
            }
            print_value(out.text(kind.as_bytes()).text("\t"), target.as_deref(), addend);
        }
    }
}
