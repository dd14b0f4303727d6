//! `SHT_LLVM_BB_ADDR_MAP`. What is described is written, even where the features say otherwise.

use super::Emitter;
use crate::elf::{Block, BlockMap, Feature, FunctionBlocks, FunctionProfile};

impl Emitter<'_, '_> {
    pub(super) fn block_map(&mut self, body: &BlockMap) {
        let mut profiles = body.profiles.as_deref();
        let Some(functions) = &body.functions else {
            if profiles.is_some() {
                self.out.warn(
                    "PGOAnalyses should not exist in SHT_LLVM_BB_ADDR_MAP when Entries does not exist",
                );
            }
            return;
        };
        if profiles.take_if(|profiles| profiles.len() != functions.len()).is_some() {
            self.out.warn("PGOAnalyses must be the same length as Entries in SHT_LLVM_BB_ADDR_MAP");
        }
        for (index, function) in functions.iter().enumerate() {
            self.function_header(function);
            let block_count = self.block_ranges(function);
            if let Some(profiles) = profiles.filter(|_| function.ranges.is_some()) {
                self.function_profile(function, &profiles[index], block_count);
            }
        }
    }

    fn function_header(&mut self, function: &FunctionBlocks) {
        let FunctionBlocks { version, features, range_count, .. } = *function;
        if version > FunctionBlocks::NEWEST_VERSION {
            self.out.warn(format_args!(
                "unsupported SHT_LLVM_BB_ADDR_MAP version: {version}; encoding using the most recent version"
            ));
        }
        if features > 0xff {
            self.out.warn(format_args!("invalid encoding for BBAddrMap::Features: {features:#x}"));
        }
        self.out.u8(version);
        match version {
            FunctionBlocks::NEWEST_VERSION.. => self.out.u16(features),
            _ => self.out.u8(features as u8),
        }
        let described = function.ranges.as_ref().map(|ranges| ranges.len() as u64);
        let has_several = [range_count, described].iter().flatten().any(|&count| count != 1);
        if has_several && !function.has(Feature::SeveralRanges) {
            self.out.warn(format_args!(
                "feature value({features}) does not support multiple BB ranges."
            ));
        }
        if has_several || function.has(Feature::SeveralRanges) {
            self.out.uleb128(range_count.or(described).unwrap_or(0));
        }
    }

    /// Returns how many blocks were written.
    fn block_ranges(&mut self, function: &FunctionBlocks) -> usize {
        let ranges = function.ranges.as_deref().unwrap_or_default();
        let has_calls = function.has(Feature::CallEnds)
            || (ranges.iter().flat_map(|range| range.blocks.iter().flatten()))
                .any(|block| block.call_ends.as_ref().is_some_and(|ends| !ends.is_empty()));
        let mut written = 0;
        for range in ranges {
            let blocks = range.blocks.as_deref().unwrap_or_default();
            self.target.write_word(range.address, self.out);
            self.out.uleb128(range.block_count.unwrap_or(blocks.len() as u64));
            if !function.has(Feature::NoBlocks) {
                blocks.iter().for_each(|block| self.block(function, block, has_calls));
                written += blocks.len();
            }
        }
        written
    }

    fn block(&mut self, function: &FunctionBlocks, block: &Block, has_calls: bool) {
        if function.version > 1 {
            self.out.uleb128(block.id.into());
        }
        self.out.uleb128(block.offset);
        if has_calls {
            let ends = block.call_ends.as_deref().unwrap_or_default();
            self.out.uleb128(ends.len() as u64);
            ends.iter().for_each(|&end| self.out.uleb128(end));
        }
        self.out.uleb128(block.size);
        self.out.uleb128(block.metadata);
        if let Some(hash) = block.hash.or(function.has(Feature::Hashes).then_some(0)) {
            self.out.u64(hash);
        }
    }

    fn function_profile(
        &mut self,
        function: &FunctionBlocks,
        profile: &FunctionProfile,
        count: usize,
    ) {
        self.optional_number(profile.entry_count);
        let Some(blocks) = &profile.blocks else { return };
        if blocks.len() != count {
            let address = function.ranges.iter().flatten().next().map_or(0, |range| range.address);
            return self.out.warn(format_args!(
                "PBOBBEntries must be the same length as BBEntries in SHT_LLVM_BB_ADDR_MAP.\n\
                 Mismatch on function with address: {address}"
            ));
        }
        let linked_default = function.has(Feature::LinkedProfile).then_some(0);
        for block in blocks {
            self.optional_number(block.frequency);
            self.optional_number(block.linked_frequency.or(linked_default));
            self.optional_number(block.successors.as_ref().map(|all| all.len() as u64));
            for successor in block.successors.iter().flatten() {
                self.out.uleb128(successor.id.into());
                self.out.uleb128(successor.probability.into());
                self.optional_number(successor.linked_frequency.map(u64::from).or(linked_default));
            }
        }
    }

    fn optional_number(&mut self, number: Option<u64>) {
        if let Some(number) = number {
            self.out.uleb128(number);
        }
    }
}
