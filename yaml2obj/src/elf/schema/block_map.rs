//! `SHT_LLVM_BB_ADDR_MAP`: the basic blocks of each function, and their profile.

use crate::yaml::{Flow, Hex, record};

record! {
    /// The basic blocks of each function.
    pub struct BlockMap {
        /// The functions.
        optional "Entries" functions: Option<Vec<FunctionBlocks>>,
        /// A profile for each of them.
        optional "PGOAnalyses" profiles: Option<Vec<FunctionProfile>>,
    }

    /// The basic blocks of a function.
    pub struct FunctionBlocks {
        /// The version of the encoding.
        required "Version" version: u8,
        /// Which optional parts there are.
        optional "Feature" features: u16 => Hex,
        /// Replaces the number of ranges.
        optional "NumBBRanges" range_count: Option<u64>,
        /// The stretches of code that the function is in.
        optional "BBRanges" ranges: Option<Vec<BlockRange>>,
    }

    /// Basic blocks that follow one another.
    pub struct BlockRange {
        /// Where they start.
        optional "BaseAddress" address: u64 => Hex,
        /// Replaces the number of blocks.
        optional "NumBlocks" block_count: Option<u64>,
        /// The blocks.
        optional "BBEntries" blocks: Option<Vec<Block>>,
    }

    /// A basic block.
    pub struct Block {
        /// Its number.
        shown "ID" id: u32,
        /// Its distance from the block before.
        required "AddressOffset" offset: u64 => Hex,
        /// Its size, after the last call.
        required "Size" size: u64 => Hex,
        /// Its flags.
        required "Metadata" metadata: u64 => Hex,
        /// Where its calls end, each from the one before.
        optional "CallsiteEndOffsets" call_ends: Option<Vec<u64>> => Flow(Hex),
        /// Its hash.
        optional "Hash" hash: Option<u64> => Hex,
    }

    /// The profile of a function.
    pub struct FunctionProfile {
        /// How often it is entered.
        optional "FuncEntryCount" entry_count: Option<u64>,
        /// A profile for each block.
        optional "PGOBBEntries" blocks: Option<Vec<BlockProfile>>,
    }

    /// The profile of a basic block.
    pub struct BlockProfile {
        /// How often it runs.
        optional "BBFreq" frequency: Option<u64>,
        /// The same, as measured after linking.
        optional "PostLinkBBFreq" linked_frequency: Option<u64>,
        /// Where it goes on.
        optional "Successors" successors: Option<Vec<Successor>>,
    }

    /// A branch from a basic block.
    pub struct Successor {
        /// The block that it leads to.
        required "ID" id: u32,
        /// Its probability.
        required "BrProb" probability: u32 => Hex,
        /// How often it is taken, as measured after linking.
        optional "PostLinkBrFreq" linked_frequency: Option<u32>,
    }
}

impl FunctionBlocks {
    /// The newest version of the encoding, and the first with two bytes of features.
    pub(in crate::elf) const NEWEST_VERSION: u8 = 5;

    pub(in crate::elf) fn has(&self, feature: Feature) -> bool {
        self.features >> feature as u16 & 1 == 1
    }
}

/// The bits of [`FunctionBlocks::features`], lowest first.
#[derive(Clone, Copy)]
pub(in crate::elf) enum Feature {
    EntryCount,
    Frequencies,
    Probabilities,
    SeveralRanges,
    NoBlocks,
    CallEnds,
    Hashes,
    LinkedProfile,
}
