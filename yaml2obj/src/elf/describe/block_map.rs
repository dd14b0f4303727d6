//! `SHT_LLVM_BB_ADDR_MAP`.

use gimli::Reader;

use super::bodies::{listed, read_count};
use super::non_zero;
use crate::dwarf::{Decoded, Input, Unfit, read_all};
use crate::elf::headers::Target;
use crate::elf::*;

const PROFILE_FEATURES: [Feature; 4] =
    [Feature::EntryCount, Feature::Frequencies, Feature::Probabilities, Feature::LinkedProfile];

fn number(input: &mut Input<'_>) -> Decoded<u64> {
    Ok(input.read_uleb128()?)
}

/// Reads a count, and then that many items.
fn counted<'a, T>(
    input: &mut Input<'a>,
    read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Vec<T>> {
    let count = number(input)?;
    read_count(input, count, read)
}

/// Reads a part that `function` has only with `feature`.
fn part<T>(
    function: &FunctionBlocks,
    feature: Feature,
    read: impl FnOnce() -> Decoded<T>,
) -> Decoded<Option<T>> {
    function.has(feature).then(read).transpose()
}

pub(super) fn read(input: Input<'_>, target: Target) -> Decoded<BlockMap> {
    let both = read_all(input, |input| read_function(input, target))?;
    let (functions, profiles): (Vec<_>, Vec<_>) = both.into_iter().unzip();
    let is_profiled =
        |function: &FunctionBlocks| PROFILE_FEATURES.iter().any(|&bit| function.has(bit));
    let profiles = functions.iter().any(is_profiled).then_some(profiles);
    Ok(BlockMap { functions: listed(functions), profiles })
}

fn read_function(
    input: &mut Input<'_>,
    target: Target,
) -> Decoded<(FunctionBlocks, FunctionProfile)> {
    let version = input.read_u8()?;
    let features = match version {
        FunctionBlocks::NEWEST_VERSION => input.read_u16()?,
        ..FunctionBlocks::NEWEST_VERSION => input.read_u8()?.into(),
        _ => return Err(Unfit),
    };
    let mut function = FunctionBlocks { version, features, ..FunctionBlocks::default() };
    let count = part(&function, Feature::SeveralRanges, || number(input))?.unwrap_or(1);
    let ranges = read_count(input, count, |input| read_range(input, &function, target))?;
    let block_count = ranges.iter().flat_map(|range| &range.blocks).map(Vec::len).sum::<usize>();
    function.ranges = Some(ranges);
    let entry_count = part(&function, Feature::EntryCount, || number(input))?;
    let has_blocks = PROFILE_FEATURES[1..].iter().any(|&bit| function.has(bit));
    let read = |input: &mut _| read_block_profile(input, &function);
    let blocks = has_blocks.then(|| read_count(input, block_count as u64, read)).transpose()?;
    Ok((function, FunctionProfile { entry_count, blocks }))
}

fn read_range(
    input: &mut Input<'_>,
    function: &FunctionBlocks,
    target: Target,
) -> Decoded<BlockRange> {
    let address = target.read_word(input)?;
    if function.has(Feature::NoBlocks) {
        return Ok(BlockRange {
            address,
            block_count: non_zero(number(input)?),
            blocks: Some(Vec::new()),
        });
    }
    let mut ids = 0..;
    let blocks = counted(input, |input| {
        let id = if function.version > 1 {
            input.read_uleb128_u32()?
        } else {
            ids.next().ok_or(Unfit)?
        };
        Ok(Block {
            id,
            offset: number(input)?,
            call_ends: part(function, Feature::CallEnds, || counted(input, number))?,
            size: number(input)?,
            metadata: number(input)?,
            hash: part(function, Feature::Hashes, || Ok(input.read_u64()?))?,
        })
    })?;
    Ok(BlockRange { address, block_count: None, blocks: Some(blocks) })
}

fn read_block_profile(input: &mut Input<'_>, function: &FunctionBlocks) -> Decoded<BlockProfile> {
    let successor = |input: &mut Input<'_>| {
        Ok(Successor {
            id: input.read_uleb128_u32()?,
            probability: input.read_uleb128_u32()?,
            linked_frequency: part(function, Feature::LinkedProfile, || {
                Ok(input.read_uleb128_u32()?)
            })?,
        })
    };
    Ok(BlockProfile {
        frequency: part(function, Feature::Frequencies, || number(input))?,
        linked_frequency: part(function, Feature::LinkedProfile, || number(input))?,
        successors: part(function, Feature::Probabilities, || counted(input, successor))?,
    })
}
