//! CodeView: the debugging information in a COFF file's `.debug$S`, `$T`, `$P` and `$H`.
//!
//! A type is named by its index: those below 0x1000 are built in, and the rest count the records
//! of `.debug$T`.

pub mod constants;
mod files;
mod forms;
mod framing;
pub mod kinds;
mod lines;
pub mod registers;
mod subsections;
pub mod symbols;
mod tables;
#[cfg(test)]
mod tests;
pub mod types;

pub(crate) use files::{FileNames, FileTables};
pub use framing::Unknown;
pub use lines::*;
pub use subsections::{Subsection, Symbols};
pub use tables::*;

use crate::coff::wire::{Cursor, Wire};
use crate::yaml::{Hex, List, record};
use types::TypeRecord;

const SYMBOLS_SECTION: &str = ".debug$S";
const TYPES_SECTION: &str = ".debug$T";
const PRECOMPILED_TYPES_SECTION: &str = ".debug$P";
const HASHES_SECTION: &str = ".debug$H";
const SIGNATURE: u32 = 4;

const HASH_SIZE: usize = 8;
const ALIGNMENT: usize = 4;

/// Why records cannot be encoded.
type Encoded<T = ()> = Result<T, String>;

record! {
    /// The records of one section. Its name decides which field it can have.
    pub struct DebugInfo {
        /// Those of `.debug$S`.
        optional "Subsections" subsections: Vec<Subsection>,
        /// Those of `.debug$T`.
        optional "Types" types: Vec<TypeRecord>,
        /// Those of `.debug$P`.
        optional "PrecompTypes" precompiled_types: Vec<TypeRecord>,
        /// Those of `.debug$H`.
        optional "GlobalHashes" global_hashes: Option<GlobalHashes>,
    }

    /// A hash of each type record, with which a linker merges types.
    pub struct GlobalHashes {
        /// objlit's: the first word, which a linker expects to be 0x133C9C5.
        optional "Signature" signature: u32 => Hex,
        /// The format's version.
        required "Version" version: u16,
        /// 1 for SHA-1, 2 for BLAKE3.
        required "HashAlgorithm" hash_algorithm: u16,
        /// Eight bytes for each type.
        optional "HashValues" hash_values: Vec<Vec<u8>> => List(forms::Digest),
    }
}

impl DebugInfo {
    /// Whether a section of this name holds CodeView.
    pub(crate) fn is_for(section: &str) -> bool {
        [SYMBOLS_SECTION, TYPES_SECTION, PRECOMPILED_TYPES_SECTION, HASHES_SECTION]
            .contains(&section)
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses a key that a section of this name cannot have.
    pub(crate) fn check_fits(&self, section: &str) -> Result<(), String> {
        let keys = [
            (!self.subsections.is_empty(), "Subsections", SYMBOLS_SECTION),
            (!self.types.is_empty(), "Types", TYPES_SECTION),
            (!self.precompiled_types.is_empty(), "PrecompTypes", PRECOMPILED_TYPES_SECTION),
            (self.global_hashes.is_some(), "GlobalHashes", HASHES_SECTION),
        ];
        match keys.into_iter().find(|&(is_given, _, owner)| is_given && owner != section) {
            Some((_, key, owner)) => Err(format!("unknown key '{key}': only '{owner}' has it")),
            None => Ok(()),
        }
    }

    /// The content of a section of this name, which is empty if it does not hold CodeView.
    pub(crate) fn encode(&self, section: &str, files: &FileNames<'_>) -> Encoded<Vec<u8>> {
        let mut out = Vec::new();
        match (section, &self.global_hashes) {
            (SYMBOLS_SECTION, _) => {
                SIGNATURE.encode(&mut out);
                self.subsections.iter().try_for_each(|part| part.encode(files, &mut out))?;
            }
            (TYPES_SECTION | PRECOMPILED_TYPES_SECTION, _) => {
                SIGNATURE.encode(&mut out);
                for record in self.types.iter().chain(&self.precompiled_types) {
                    framing::encode(record, framing::Padding::Leaves, &mut out)?;
                }
            }
            (HASHES_SECTION, Some(hashes)) => {
                hashes.signature.encode(&mut out);
                hashes.version.encode(&mut out);
                hashes.hash_algorithm.encode(&mut out);
                out.extend(hashes.hash_values.iter().flatten());
            }
            _ => {}
        }
        Ok(out)
    }

    /// The records of a section of this name, unless it is damaged or does not hold CodeView.
    pub(crate) fn decode(
        section: &str,
        mut from: Cursor<'_>,
        tables: &FileTables<'_>,
    ) -> Option<Self> {
        let from = &mut from;
        let types = |from| framing::decode_all(from, framing::Padding::Leaves);
        let mut info = Self::default();
        match (section, from.get()?) {
            (SYMBOLS_SECTION, SIGNATURE) => {
                info.subsections = from.all(|from| Subsection::decode(from, tables))?;
            }
            (TYPES_SECTION, SIGNATURE) => info.types = types(from)?,
            (PRECOMPILED_TYPES_SECTION, SIGNATURE) => info.precompiled_types = types(from)?,
            (HASHES_SECTION, signature) => {
                let signature = if from.exact { signature } else { 0 };
                let (version, hash_algorithm) = (from.get()?, from.get()?);
                let hash_values = from.all(|from| from.take(HASH_SIZE).map(<[u8]>::to_vec))?;
                info.global_hashes =
                    Some(GlobalHashes { signature, version, hash_algorithm, hash_values });
            }
            _ => return None,
        }
        Some(info)
    }
}

fn pad_with_zeros(out: &mut Vec<u8>) {
    out.resize(out.len().next_multiple_of(ALIGNMENT), 0);
}

/// Skips the padding after `len` bytes, which the last item of a section may lack.
fn skip_padding(from: &mut Cursor<'_>, len: usize) {
    from.take((len.next_multiple_of(ALIGNMENT) - len).min(from.rest.len()));
}
