//! Adding to LLVM's description what it takes to rebuild the file.

use gimli::RunTimeEndian;

use super::describe::clamped;
use super::link_edit::Placement;
use super::parts::Parts;
use super::{Object, Remainder, Section};
use crate::Result;
use crate::dwarf::Input;
use crate::output::Output;

/// An empty buffer for a trial build of `original`, with room for one that comes out longer.
pub(super) fn trial_output(original: &[u8]) -> Output {
    Output::new(3 * original.len() as u64 + (1 << 20))
}

impl Object {
    /// Whether a build puts what the description shows back as it is in `original`.
    pub(super) fn rebuilds_its_parts(&self, original: &[u8]) -> bool {
        let header_size = 24 + u64::from(self.address_size());
        let commands =
            (0, header_size + self.commands.iter().map(|it| u64::from(it.size)).sum::<u64>());
        self.link_edit.exports.is_in_order()
            && self.build(original).is_ok_and(|built| {
                clamped(&built, commands) == clamped(original, commands)
                    && self.has_parts(&built, original)
            })
    }

    pub(super) fn make_exact(&mut self, original: &[u8]) -> Result<()> {
        let built = match self.choose_layout(original)? {
            (built, true) => built,
            _ => {
                self.drop_unfit_tables(original);
                self.choose_layout(original)?.0
            }
        };
        self.remainder = Remainder::between(built, original);
        Ok(())
    }

    /// Builds in LLVM's one pass, or else with an explicit layout. Also tells whether the build
    /// fits: whether patches can mend it without hiding any structure.
    fn choose_layout(&mut self, original: &[u8]) -> Result<(Vec<u8>, bool)> {
        let attempt = |object: &Self| {
            let built = object.build(original)?;
            let fits = built.len() <= original.len() && object.has_parts(&built, original);
            Ok((built, fits))
        };
        self.has_explicit_layout = false;
        if self.link_edit.exports.is_in_order()
            && !self.sections().any(Section::is_absent)
            && let Ok((built, true)) = attempt(self)
        {
            return Ok((built, true));
        }
        self.has_explicit_layout = true;
        self.sections_mut().filter(|it| it.is_absent()).for_each(|it| it.content = None);
        attempt(self)
    }

    fn build(&self, original: &[u8]) -> Result<Vec<u8>> {
        let mut out = trial_output(original);
        self.emit(&mut out)?;
        out.finish()
    }

    /// Whether the sections, relocations and tables that LLVM has keys for are in `built` as they
    /// are in `original`. Zeros at the end may be missing.
    fn has_parts(&self, built: &[u8], original: &[u8]) -> bool {
        let tables = self.placements().into_iter().filter(|it| it.table.is_llvms());
        // The structure of a debug section was checked when it was read.
        let contents = self.sections().filter(|it| self.filled_by_dwarf(it).is_none());
        let mut extents: Vec<_> = (contents.map(Section::content_extent))
            .chain(self.sections().map(Section::relocation_extent))
            .chain(tables.map(|it| (it.offset, it.size)))
            .collect();
        extents.retain(|&(offset, _)| offset != 0);
        extents.sort_unstable();
        // Bytes that several parts claim are compared once.
        let mut done = 0;
        extents.into_iter().all(|(offset, size)| {
            let start = offset.max(done);
            done = offset.saturating_add(size).max(start);
            let extent = (start, done - start);
            (clamped(original, extent).strip_prefix(clamped(built, extent)))
                .is_some_and(|rest| rest.iter().all(|&byte| byte == 0))
        })
    }

    /// Empties the tables whose structure gives other bytes, which leaves them to the remainder.
    fn drop_unfit_tables(&mut self, original: &[u8]) {
        for placement in self.first_placements() {
            if !self.table_fits(&placement, original) {
                let nothing = Input::new(&[], RunTimeEndian::Little);
                let _ = self.link_edit.load(placement.table, nothing, self.header.is_64());
            }
        }
    }

    fn table_fits(&self, placement: &Placement, original: &[u8]) -> bool {
        let mut file = trial_output(original);
        file.endian = self.endian();
        let mut parts = Parts::new(&file);
        let mut fits = self.place_table(placement, &mut parts).is_ok();
        let compare = |offset, part: &[u8]| {
            fits &= clamped(original, (offset, part.len() as u64)) == part;
        };
        parts.visit(compare).is_ok() && fits
    }
}
