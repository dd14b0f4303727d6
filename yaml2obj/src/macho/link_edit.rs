//! The tables that load commands point to, which linkers put in the `__LINKEDIT` segment.

use gimli::Reader;
use objlit_formats::macho::*;

use super::opcodes::load_program;
use super::stored::{Stored, stored};
use super::{BindOpcode, Body, ExportNode, Object, RebaseOpcode};
use crate::dwarf::{Decoded, Input, read_all, read_text};
use crate::output::Output;
use crate::yaml::{Binary, Flow, Hex, record};

record! {
    /// The tables that load commands point to.
    pub struct LinkEdit {
        /// At `rebase_off`.
        optional "RebaseOpcodes" rebases: Vec<RebaseOpcode>,
        /// At `bind_off`.
        optional "BindOpcodes" binds: Vec<BindOpcode>,
        /// At `weak_bind_off`.
        optional "WeakBindOpcodes" weak_binds: Vec<BindOpcode>,
        /// At `lazy_bind_off`.
        optional "LazyBindOpcodes" lazy_binds: Vec<BindOpcode>,
        /// At `export_off`, and for `LC_DYLD_EXPORTS_TRIE`.
        optional "ExportTrie" exports: ExportNode,
        /// At `symoff`.
        optional "NameList" symbols: Vec<Symbol>,
        /// At `stroff`, each with a terminator.
        optional "StringTable" strings: Vec<String>,
        /// At `indirectsymoff`.
        optional "IndirectSymbols" indirect_symbols: Vec<u32> => Flow(Hex),
        /// For `LC_FUNCTION_STARTS`: addresses, of which the differences are written.
        optional "FunctionStarts" function_starts: Vec<u64> => Flow(Hex),
        /// For `LC_DYLD_CHAINED_FIXUPS`.
        optional "ChainedFixups" chained_fixups: Vec<u8> => Flow(Hex),
        /// For `LC_DATA_IN_CODE`.
        optional "DataInCode" data_in_code: Vec<DataInCode>,
        /// For `LC_LINKER_OPTIMIZATION_HINT`. LLVM lacks this key.
        optional "OptimizationHints" optimization_hints: Vec<u8> => Binary,
        /// For `LC_CODE_SIGNATURE`. LLVM lacks this key.
        optional "CodeSignature" code_signature: Vec<u8> => Binary,
    }
}

stored! {
    /// `nlist` or `nlist_64`.
    pub struct Symbol {
        required "n_strx" n_strx: u32,
        required "n_type" n_type: u8 => Hex,
        required "n_sect" n_sect: u8,
        required "n_desc" n_desc: u16,
        required "n_value" n_value: u64,
    }

    /// `data_in_code_entry`.
    pub struct DataInCode {
        required "Offset" offset: u32 => Hex,
        required "Length" length: u16,
        required "Kind" kind: u16 => Hex,
    }
}

/// One of the fields of [`LinkEdit`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Table {
    Rebases,
    Binds,
    WeakBinds,
    LazyBinds,
    Exports,
    Symbols,
    Strings,
    IndirectSymbols,
    FunctionStarts,
    ChainedFixups,
    DataInCode,
    OptimizationHints,
    CodeSignature,
}

impl Table {
    /// Whether LLVM has a key for it.
    pub(super) fn is_llvms(self) -> bool {
        !matches!(self, Self::OptimizationHints | Self::CodeSignature)
    }
}

/// Where a load command puts a table.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) table: Table,
    pub(super) command: u32,
    pub(super) offset: u64,
    pub(super) size: u64,
}

impl Object {
    /// For each table, the first command that gives it room.
    pub(super) fn first_placements(&self) -> Vec<Placement> {
        let mut placements = self.placements();
        placements.retain(|placement| placement.offset > 0 && placement.size > 0);
        placements.sort_by_key(|placement| placement.table);
        placements.dedup_by_key(|placement| placement.table);
        placements
    }

    /// Where the tables go, in the order of the commands.
    pub(super) fn placements(&self) -> Vec<Placement> {
        let mut placements = Vec::new();
        for command in &self.commands {
            let mut place = |table, offset: u32, count: u32, item_size: u8| {
                let size = u64::from(count) * u64::from(item_size);
                placements.push(Placement {
                    table,
                    command: command.kind,
                    offset: offset.into(),
                    size,
                });
            };
            match &command.body {
                Body::Symtab(it) => {
                    place(Table::Symbols, it.symoff, it.nsyms, 8 + self.address_size());
                    place(Table::Strings, it.stroff, it.strsize, 1);
                }
                Body::Dysymtab(it) => {
                    place(Table::IndirectSymbols, it.indirectsymoff, it.nindirectsyms, 4);
                }
                Body::DyldInfo(it) => {
                    place(Table::Rebases, it.rebase_off, it.rebase_size, 1);
                    place(Table::Binds, it.bind_off, it.bind_size, 1);
                    place(Table::WeakBinds, it.weak_bind_off, it.weak_bind_size, 1);
                    place(Table::LazyBinds, it.lazy_bind_off, it.lazy_bind_size, 1);
                    place(Table::Exports, it.export_off, it.export_size, 1);
                }
                Body::LinkEditRange(it) if let Some(table) = table_of(command.kind) => {
                    place(table, it.dataoff, it.datasize, 1);
                }
                _ => {}
            }
        }
        placements
    }
}

fn table_of(command: u32) -> Option<Table> {
    Some(match command {
        LC_FUNCTION_STARTS => Table::FunctionStarts,
        LC_DYLD_CHAINED_FIXUPS => Table::ChainedFixups,
        LC_DYLD_EXPORTS_TRIE => Table::Exports,
        LC_DATA_IN_CODE => Table::DataInCode,
        LC_LINKER_OPTIMIZATION_HINT => Table::OptimizationHints,
        LC_CODE_SIGNATURE => Table::CodeSignature,
        _ => return None,
    })
}

impl LinkEdit {
    pub(super) fn is_empty(&self, table: Table) -> bool {
        match table {
            Table::Rebases => self.rebases.is_empty(),
            Table::Binds => self.binds.is_empty(),
            Table::WeakBinds => self.weak_binds.is_empty(),
            Table::LazyBinds => self.lazy_binds.is_empty(),
            Table::Exports => self.exports == ExportNode::default(),
            Table::Symbols => self.symbols.is_empty(),
            Table::Strings => self.strings.is_empty(),
            Table::IndirectSymbols => self.indirect_symbols.is_empty(),
            Table::FunctionStarts => self.function_starts.is_empty(),
            Table::ChainedFixups => self.chained_fixups.is_empty(),
            Table::DataInCode => self.data_in_code.is_empty(),
            Table::OptimizationHints => self.optimization_hints.is_empty(),
            Table::CodeSignature => self.code_signature.is_empty(),
        }
    }

    pub(super) fn emit(&self, table: Table, is_64: bool, out: &mut Output) {
        match table {
            Table::Rebases => self.rebases.iter().for_each(|opcode| opcode.emit(out)),
            Table::Binds => self.binds.iter().for_each(|opcode| opcode.emit(out)),
            Table::WeakBinds => self.weak_binds.iter().for_each(|opcode| opcode.emit(out)),
            Table::LazyBinds => self.lazy_binds.iter().for_each(|opcode| opcode.emit(out)),
            Table::Exports => self.exports.nodes().for_each(|node| node.emit(out)),
            Table::Symbols => self.symbols.iter().for_each(|symbol| symbol.store(is_64, out)),
            Table::Strings => self.strings.iter().for_each(|text| out.c_string(text)),
            Table::IndirectSymbols => self.indirect_symbols.iter().for_each(|&it| out.u32(it)),
            Table::FunctionStarts => {
                let mut previous = 0;
                for &start in &self.function_starts {
                    out.uleb128(start.wrapping_sub(previous));
                    previous = start;
                }
                out.u8(0);
            }
            Table::ChainedFixups => out.bytes(&self.chained_fixups),
            Table::DataInCode => self.data_in_code.iter().for_each(|it| it.store(is_64, out)),
            Table::OptimizationHints => out.bytes(&self.optimization_hints),
            Table::CodeSignature => out.bytes(&self.code_signature),
        }
    }

    /// Replaces a table with what `input` holds. No bytes make it empty.
    pub(super) fn load(&mut self, table: Table, input: Input<'_>, is_64: bool) -> Decoded<()> {
        let binds = |is_last| load_program(input, BindOpcode::load, is_last);
        match table {
            Table::Rebases => {
                self.rebases = load_program(input, RebaseOpcode::load, RebaseOpcode::is_done)?;
            }
            Table::Binds => self.binds = binds(BindOpcode::is_done)?,
            Table::WeakBinds => self.weak_binds = binds(BindOpcode::is_done)?,
            // Each lazy symbol has a program of its own.
            Table::LazyBinds => self.lazy_binds = binds(|_| false)?,
            Table::Exports => self.exports = ExportNode::load_trie(input)?,
            Table::Symbols => self.symbols = read_all(input, |it| Symbol::load(it, is_64))?,
            Table::Strings => self.strings = read_all(input, load_string)?,
            Table::IndirectSymbols => {
                self.indirect_symbols = read_all(input, |it| u32::load(it, is_64))?;
            }
            Table::FunctionStarts => self.function_starts = load_function_starts(input),
            Table::ChainedFixups => self.chained_fixups = input.to_vec(),
            Table::DataInCode => {
                self.data_in_code = read_all(input, |it| DataInCode::load(it, is_64))?;
            }
            Table::OptimizationHints => self.optimization_hints = input.to_vec(),
            Table::CodeSignature => self.code_signature = input.to_vec(),
        }
        Ok(())
    }
}

/// The table's last string may lack its terminator.
fn load_string(input: &mut Input<'_>) -> Decoded<String> {
    if memchr::memchr(0, input).is_some() {
        return read_text(input);
    }
    Ok(input.split(input.len())?.to_string()?.into())
}

fn load_function_starts(mut input: Input<'_>) -> Vec<u64> {
    let (mut starts, mut address) = (Vec::new(), 0u64);
    while let Ok(step @ 1..) = input.read_uleb128() {
        address = address.wrapping_add(step);
        starts.push(address);
    }
    starts
}
