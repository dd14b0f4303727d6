//! The two hash tables of dynamic symbols.

use super::constants::*;
use super::{Elf, Table};
use crate::inspect::binary::bytes_at;
use crate::inspect::{Error, Result};

/// The System V table, `DT_HASH`.
#[derive(Clone, Debug)]
pub struct HashTable<'a> {
    /// `nbucket`.
    pub bucket_count: u32,
    /// `nchain`, which is also the number of symbols.
    pub chain_count: u32,
    /// The first symbol of each bucket, and the symbol that follows each symbol.
    pub links: Result<(Table<'a, u32>, Table<'a, u32>)>,
}

/// The GNU table, `DT_GNU_HASH`.
#[derive(Clone, Debug)]
pub struct GnuHashTable<'a> {
    /// `nbuckets`.
    pub bucket_count: u32,
    /// The index of the first symbol that is hashed.
    pub first_symbol: u32,
    /// The words in the Bloom filter.
    pub mask_words: u32,
    /// The shift for the filter's second hash.
    pub shift: u32,
    /// The Bloom filter, and the first symbol of each bucket.
    pub lookup: Result<(Table<'a, u64>, Table<'a, u32>)>,
    /// All that follows the buckets, as the table does not say how many values it has.
    values: Table<'a, u32>,
}

impl<'a> GnuHashTable<'a> {
    /// The hash of each symbol from the first hashed one on. An odd one ends its bucket.
    pub fn values(&self, symbol_count: usize) -> Result<Table<'a, u32>> {
        let (_, buckets) = self.lookup.clone()?;
        let count = symbol_count.saturating_sub(self.first_symbol as usize);
        // A linker may give an empty table any first symbol.
        if count == 0 && buckets.iter().any(|first| first != 0) {
            return Err(Error::new(format_args!(
                "the first hashed symbol index ({}) is greater than or equal to the number of \
                 dynamic symbols ({symbol_count})",
                self.first_symbol
            )));
        }
        if count > self.values.len() {
            return Err(Error::new("the hash values go past the end of the file"));
        }
        Ok(self.values.first(count))
    }
}

impl<'a> Elf<'a> {
    /// The System V hash table at `offset` in the file.
    pub fn hash_table(&self, offset: u64) -> Result<HashTable<'a>> {
        if let machine @ (EM_S390 | EM_ALPHA) = self.machine() {
            let platform = if machine == EM_S390 { "IBM S/390" } else { "EM_ALPHA" };
            return Err(Error::new(format_args!(
                "the hash table at {offset:#x} is not supported: it contains non-standard 8 byte \
                 entries on {platform} platform"
            )));
        }
        let past_end = || {
            format!(
                "the hash table at offset {offset:#x} goes past the end of the file ({:#x})",
                self.size()
            )
        };
        let header = bytes_at(self.data, offset, 8).ok_or_else(|| Error::new(past_end()))?;
        let mut fields = self.encoding().fields(header);
        let (bucket_count, chain_count) = (fields.u32(), fields.u32());
        let chains_offset = offset + 8 + 4 * u64::from(bucket_count);
        let links =
            self.table_at(offset + 8, bucket_count).zip(self.table_at(chains_offset, chain_count));
        let links = links.ok_or_else(|| {
            Error::new(format_args!(
                "{}, nbucket = {bucket_count}, nchain = {chain_count}",
                past_end()
            ))
        });
        Ok(HashTable { bucket_count, chain_count, links })
    }

    /// The `nchain` of the table at `offset`, which is 0 if the file ends before it.
    pub(super) fn hashed_symbol_count(&self, offset: u64) -> Option<u64> {
        (!matches!(self.machine(), EM_S390 | EM_ALPHA))
            .then(|| self.encoding().fields(self.bytes_from(offset + 4)).u32().into())
    }

    /// The GNU hash table at `offset` in the file.
    pub fn gnu_hash_table(&self, offset: u64) -> GnuHashTable<'a> {
        let mut fields = self.encoding().fields(self.bytes_from(offset));
        let [bucket_count, first_symbol, mask_words, shift] = [(); 4].map(|()| fields.u32());
        let filter_offset = offset.saturating_add(16);
        let filter_size = u64::from(mask_words) * self.encoding().word_size() as u64;
        let buckets_offset = filter_offset.saturating_add(filter_size);
        let values = self.bytes_from(buckets_offset.saturating_add(4 * u64::from(bucket_count)));
        let lookup = self
            .table_at(filter_offset, mask_words)
            .zip(self.table_at(buckets_offset, bucket_count));
        let lookup = lookup.filter(|_| !values.is_empty()).ok_or_else(|| {
            Error::new(format_args!(
                "unable to dump the SHT_GNU_HASH section at {offset:#x}: it goes past the end of \
                 the file"
            ))
        });
        let values = self.encoding().table(values);
        GnuHashTable { bucket_count, first_symbol, mask_words, shift, lookup, values }
    }

    fn table_at<T: super::Record>(&self, offset: u64, count: u32) -> Option<Table<'a, T>> {
        let size = u64::from(count) * T::size(self.encoding()) as u64;
        Some(self.encoding().table(bytes_at(self.data, offset, size)?))
    }
}
