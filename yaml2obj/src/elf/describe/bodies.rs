//! The structure of each kind of section.

use gimli::Reader;

use super::{Describer, block_map};
use crate::Result;
use crate::dwarf::{Decoded, Input, Unfit, read_all, read_text};
use crate::elf::headers::{SectionHeader, Target};
use crate::elf::*;

/// LLVM leaves out most lists that are empty.
pub(super) fn listed<T>(items: Vec<T>) -> Option<Vec<T>> {
    Some(items).filter(|items| !items.is_empty())
}

pub(super) fn read_u32(input: &mut Input<'_>) -> Decoded<u32> {
    Ok(input.read_u32()?)
}

/// Reads `count` items, each of at least one byte.
pub(super) fn read_count<'a, T>(
    input: &mut Input<'a>,
    count: impl Into<u64>,
    mut read: impl FnMut(&mut Input<'a>) -> Decoded<T>,
) -> Decoded<Vec<T>> {
    (0..count.into()).map(|_| read(input)).collect()
}

impl Describer<'_> {
    /// Fills in the empty `body` of a section, and tells whether that describes its content.
    pub(super) fn fill_body(&mut self, index: u32, body: &mut Body) -> Result<bool> {
        let (file, header) = (self.file, self.file.section(index)?);
        let bytes = match body {
            Body::Relocations(body) => return self.relocations(index, body).map(|()| true),
            Body::Group(body) => return self.group(index, body).map(|()| true),
            Body::AddressSignificance(body) => return self.significant_symbols(index, body),
            Body::VersionDefinitions(body) => return self.version_definitions(index, body),
            Body::VersionNeeds(body) => return self.version_needs(index, body),
            Body::Dynamic(_) => file.entries(index, 2 * file.target.word_size())?,
            Body::SymbolVersions(_) => file.entries(index, 2)?,
            Body::ExtendedIndices(_) => file.entries(index, 4)?,
            Body::Relr(_) if header.entry_size != file.target.word_size() => return Ok(false),
            _ => file.content(index)?,
        };
        Ok(decode(body, file.target.input(bytes), header, file.target).is_ok())
    }
}

/// Fills in a body that refers to nothing else. On failure, it is left as it was.
fn decode(
    body: &mut Body,
    input: Input<'_>,
    header: &SectionHeader,
    target: Target,
) -> Decoded<()> {
    let word = |input: &mut Input<'_>| target.read_word(input);
    match body {
        Body::Relr(body) => body.entries = Some(read_all(input, word)?),
        Body::Dynamic(body) => {
            let read = |input: &mut _| {
                Ok(DynamicEntry {
                    tag: target.read_signed_word(input)? as u64,
                    value: word(input)?,
                })
            };
            body.entries = Some(read_all(input, read)?);
        }
        Body::Notes(body) => body.notes = Some(notes(input, header)?),
        Body::Hash(body) => *body = hash(input)?,
        Body::GnuHash(body) => *body = gnu_hash(input, target)?,
        Body::SymbolVersions(body) => {
            body.entries = Some(read_all(input, |at| Ok(at.read_u16()?))?)
        }
        Body::ExtendedIndices(body) => body.entries = Some(read_all(input, read_u32)?),
        Body::LinkerOptions(body) => {
            let read =
                |at: &mut _| Ok(LinkerOption { name: read_text(at)?, value: read_text(at)? });
            body.options = Some(listed(read_all(input, read)?).ok_or(Unfit)?);
        }
        Body::DependentLibraries(body) => body.libraries = Some(read_all(input, read_text)?),
        Body::CallGraphProfile(body) => {
            body.entries = listed(read_all(input, |at| Ok(CallWeight { weight: at.read_u64()? }))?);
        }
        Body::BlockMap(body) => *body = block_map::read(input, target)?,
        Body::StackSizes(body) => {
            let read =
                |at: &mut Input<'_>| Ok(StackSize { address: word(at)?, size: at.read_uleb128()? });
            body.entries = Some(listed(read_all(input, read)?).ok_or(Unfit)?);
        }
        Body::ArmIndex(body) => {
            let read =
                |at: &mut _| Ok(ArmIndexEntry { offset: read_u32(at)?, value: read_u32(at)? });
            body.entries = Some(read_all(input, read)?);
        }
        Body::MipsAbiFlags(body) => {
            [*body] = read_all(input, mips_abi_flags)?.try_into().map_err(|_| Unfit)?;
        }
        _ => return Err(Unfit),
    }
    Ok(())
}

fn notes(input: Input<'_>, header: &SectionHeader) -> Decoded<Vec<Note>> {
    let align = header.align.max(4) as usize;
    // Notes that are aligned in any other way can only be rebuilt from bytes.
    if !matches!(header.align, 0 | 4 | 8) && !input.is_empty() {
        return Err(Unfit);
    }
    let size = input.len();
    let padded = |input: &mut Input<'_>, len: u32| {
        let bytes = input.split(len as usize)?.to_vec();
        let used = size - input.len();
        input.skip(used.next_multiple_of(align) - used)?;
        Decoded::Ok(bytes)
    };
    read_all(input, |input| {
        let (name_size, size, kind) = (input.read_u32()?, input.read_u32()?, input.read_u32()?);
        let mut name = padded(input, name_size)?;
        name.pop();
        let name = String::from_utf8(name).map_err(|_| Unfit)?;
        Ok(Note { name, descriptor: padded(input, size)?, kind })
    })
}

fn hash(mut input: Input<'_>) -> Decoded<Hash> {
    let (bucket_count, chain_count) = (input.read_u32()?, input.read_u32()?);
    let buckets = Some(read_count(&mut input, bucket_count, read_u32)?);
    let chains = Some(read_count(&mut input, chain_count, read_u32)?);
    if input.is_empty() { Ok(Hash { buckets, chains, ..Hash::default() }) } else { Err(Unfit) }
}

fn gnu_hash(mut input: Input<'_>, target: Target) -> Decoded<GnuHash> {
    let (bucket_count, first_symbol) = (input.read_u32()?, input.read_u32()?);
    let (bloom_size, bloom_shift) = (input.read_u32()?, input.read_u32()?);
    Ok(GnuHash {
        header: Some(GnuHashHeader { first_symbol, bloom_shift, ..GnuHashHeader::default() }),
        bloom_filter: Some(read_count(&mut input, bloom_size, |input| target.read_word(input))?),
        buckets: Some(read_count(&mut input, bucket_count, read_u32)?),
        values: Some(read_all(input, read_u32)?),
    })
}

fn mips_abi_flags(input: &mut Input<'_>) -> Decoded<MipsAbiFlags> {
    Ok(MipsAbiFlags {
        version: input.read_u16()?,
        isa: input.read_u8()?.into(),
        isa_revision: input.read_u8()?,
        gpr_size: input.read_u8()?,
        cpr1_size: input.read_u8()?,
        cpr2_size: input.read_u8()?,
        fp_abi: input.read_u8()?,
        isa_extension: input.read_u32()?,
        ases: input.read_u32()?,
        flags1: input.read_u32()?,
        flags2: input.read_u32()?,
    })
}
