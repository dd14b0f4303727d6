//! The subsections that are tables: strings, checksums, frames, imports, exports and addresses.

use std::collections::BTreeMap;

use super::constants::CHECKSUM_KINDS;
use super::files::StringOffsets;
use super::forms::Digest;
use super::subsections::Body;
use super::{ALIGNMENT, Encoded, FileNames, FileTables, pad_with_zeros, skip_padding};
use crate::coff::wire::{Counted, Cursor, Form, Low, Wire, layout};
use crate::yaml::{Enumerated, Flow, Plain, record};

const CHECKSUM_HEADER_SIZE: usize = 6;
const FRAME_SIZE: usize = 32;

record! {
    /// The strings that other subsections name by offset.
    pub struct StringTable {
        /// objlit's: whether the subsection's length counts its padding.
        optional "Padded" padded: bool,
        /// The strings, each written once.
        required "Strings" strings: Vec<String>,
    }

    /// The source files.
    pub struct FileChecksums {
        /// One for each file.
        required "Checksums" checksums: Vec<FileChecksum>,
    }

    /// A source file.
    pub struct FileChecksum {
        /// A name in the string table.
        required "FileName" file_name: String,
        /// The algorithm.
        required "Kind" kind: u8 => Enumerated(&CHECKSUM_KINDS),
        /// The checksum of the file's text.
        required "Checksum" checksum: Vec<u8> => Digest,
    }

    /// How to unwind 32-bit x86 code.
    pub struct FrameData {
        /// The frames, which are written by ascending address.
        required "Frames" frames: Vec<Frame>,
    }

    /// How to unwind a range of code.
    pub struct Frame {
        /// The size of the range.
        required "CodeSize" code_size: u32,
        /// The program that finds the caller's registers, which is in the string table.
        required "FrameFunc" program: String,
        /// The size of the local variables.
        required "LocalSize" local_size: u32,
        /// The most stack that it uses.
        shown "MaxStackSize" max_stack_size: u32,
        /// The size of the parameters.
        shown "ParamsSize" params_size: u32,
        /// The size of the prologue.
        shown "PrologSize" prolog_size: u32,
        /// Where the range starts.
        shown "RvaStart" rva_start: u32,
        /// The size of the saved registers.
        shown "SavedRegsSize" saved_regs_size: u32,
        /// objlit's: 4 at the start of a function.
        optional "Flags" flags: u32,
    }

    /// The IDs that a module takes from others.
    pub struct CrossModuleImports {
        /// They are written in the order of the string table, once for each module.
        optional "Imports" imports: Vec<ModuleImports>,
    }

    /// The IDs taken from one module.
    pub struct ModuleImports {
        /// A name in the string table.
        required "Module" module: String,
        /// The IDs.
        required "Imports" ids: Vec<u32> => Flow(Plain),
    }

    /// The IDs that a module gives to others.
    pub struct CrossModuleExports {
        /// They are written by ascending local ID, once each.
        optional "Exports" exports: Vec<ExportedId>,
    }

    /// An ID that a module gives to others.
    pub struct ExportedId {
        /// The ID in the module.
        required "LocalId" local_id: u32,
        /// The ID in the program.
        required "GlobalId" global_id: u32,
    }

    /// The addresses of COFF symbols.
    pub struct SymbolAddresses {
        /// The addresses, from the image's base.
        required "RVAs" addresses: Vec<u32> => Flow(Plain),
    }
}

layout!(ExportedId { local_id, global_id });

impl Body for StringTable {
    fn decode(from: &mut Cursor<'_>, _: &FileTables<'_>) -> Option<Self> {
        from.get::<String>()?;
        let mut strings: Vec<String> = from.get()?;
        let used = strings.iter().rposition(|string| !string.is_empty()).map_or(0, |last| last + 1);
        let padded = from.exact && strings.len() > used + 1;
        if padded {
            strings.truncate(used);
        }
        Some(Self { padded, strings })
    }

    fn encode(&self, _: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        let mut seen = StringOffsets::default();
        out.push(0);
        self.strings.iter().filter(|string| seen.add(string)).for_each(|string| string.encode(out));
        if self.padded {
            pad_with_zeros(out);
        }
        Ok(())
    }
}

impl FileChecksums {
    /// Each file's name, and its offset in the table.
    pub(super) fn offsets(&self) -> impl Iterator<Item = (&str, u32)> {
        self.checksums.iter().scan(0, |next, file| {
            let size = (CHECKSUM_HEADER_SIZE + file.checksum.len()).next_multiple_of(ALIGNMENT);
            *next += size;
            Some((file.file_name.as_str(), (*next - size) as u32))
        })
    }
}

impl Body for FileChecksums {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
        let checksums = from.all(|from| {
            let (file_name, len, kind) = (tables.string(from)?, from.get::<u8>()?, from.get()?);
            let checksum = from.take(len.into())?.to_vec();
            skip_padding(from, CHECKSUM_HEADER_SIZE + checksum.len());
            Some(FileChecksum { file_name, kind, checksum })
        })?;
        Some(Self { checksums })
    }

    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        for file in &self.checksums {
            files.string(&file.file_name)?.encode(out);
            out.extend([file.checksum.len() as u8, file.kind]);
            out.extend(&file.checksum);
            pad_with_zeros(out);
        }
        Ok(())
    }
}

impl Body for FrameData {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
        // An object has a word for a relocation first.
        from.take(from.rest.len() % FRAME_SIZE)?;
        let frames = from.all(|from| {
            Some(Frame {
                rva_start: from.get()?,
                code_size: from.get()?,
                local_size: from.get()?,
                params_size: from.get()?,
                max_stack_size: from.get()?,
                program: tables.string(from)?,
                prolog_size: Low(2).decode(from)?,
                saved_regs_size: Low(2).decode(from)?,
                flags: from.get().map(|flags| if from.exact { flags } else { 0 })?,
            })
        })?;
        Some(Self { frames })
    }

    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        let mut frames: Vec<_> = self.frames.iter().collect();
        frames.sort_by_key(|frame| frame.rva_start);
        0u32.encode(out);
        for frame in frames {
            let words = [
                frame.rva_start,
                frame.code_size,
                frame.local_size,
                frame.params_size,
                frame.max_stack_size,
                files.string(&frame.program)?,
                frame.saved_regs_size << 16 | frame.prolog_size & 0xffff,
                frame.flags,
            ];
            words.iter().for_each(|word| word.encode(out));
        }
        Ok(())
    }
}

impl CrossModuleImports {
    pub(super) fn used(&self) -> impl Iterator<Item = &ModuleImports> {
        self.imports.iter().filter(|import| !import.ids.is_empty())
    }
}

impl Body for CrossModuleImports {
    fn decode(from: &mut Cursor<'_>, tables: &FileTables<'_>) -> Option<Self> {
        let imports = from.all(|from| {
            Some(ModuleImports { module: tables.string(from)?, ids: Counted(4).decode(from)? })
        })?;
        Some(Self { imports })
    }

    fn encode(&self, files: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        let mut by_module = BTreeMap::<u32, Vec<u32>>::new();
        for import in self.used() {
            by_module.entry(files.string(&import.module)?).or_default().extend(&import.ids);
        }
        for (module, ids) in by_module {
            module.encode(out);
            Counted(4).encode(&ids, out);
        }
        Ok(())
    }
}

impl Body for CrossModuleExports {
    fn decode(from: &mut Cursor<'_>, _: &FileTables<'_>) -> Option<Self> {
        Some(Self { exports: from.get()? })
    }

    fn encode(&self, _: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        let by_id: BTreeMap<_, _> = self.exports.iter().map(|id| (id.local_id, id)).collect();
        by_id.values().for_each(|id| id.encode(out));
        Ok(())
    }
}

impl Body for SymbolAddresses {
    fn decode(from: &mut Cursor<'_>, _: &FileTables<'_>) -> Option<Self> {
        Some(Self { addresses: from.get()? })
    }

    fn encode(&self, _: &FileNames<'_>, out: &mut Vec<u8>) -> Encoded {
        self.addresses.encode(out);
        Ok(())
    }
}
