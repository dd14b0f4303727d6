//! The trie of exported symbols.

use gimli::Reader;

use crate::dwarf::{Decoded, Input, Unfit, read_text};
use crate::output::Output;
use crate::yaml::{Hex, record};

const REEXPORT: u64 = 0x08;
const STUB_AND_RESOLVER: u64 = 0x10;
/// A deeper trie is kept as bytes, as its description would be nested too deeply to read.
const MAX_DEPTH: usize = 100;

record! {
    /// A node of the export trie, with the edge that leads to it.
    pub struct ExportNode {
        /// The size of the symbol's data, or 0 if no symbol ends here.
        required "TerminalSize" terminal_size: u64,
        /// Where the edge says that the node is, from the start of the trie.
        shown "NodeOffset" offset: u64,
        /// The text of the edge.
        shown "Name" name: String,
        /// The symbol's flags.
        shown "Flags" flags: u64 => Hex,
        /// The symbol's address.
        shown "Address" address: u64 => Hex,
        /// The library of a re-export, or the resolver of a stub.
        shown "Other" other: u64 => Hex,
        /// A re-export's name in its library.
        shown "ImportName" import_name: String,
        /// The nodes below.
        optional "Children" children: Vec<ExportNode>,
    }
}

impl ExportNode {
    /// This node and all below it, each before its children.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            pending.pop().inspect(|node| pending.extend(node.children.iter().rev()))
        })
    }

    /// Whether the nodes' offsets rise in that order. One pass can write only such a trie.
    pub(super) fn is_in_order(&self) -> bool {
        self.nodes().is_sorted_by_key(|node| node.offset)
    }

    /// Writes this node alone.
    pub(super) fn emit(&self, out: &mut Output) {
        out.uleb128(self.terminal_size);
        if self.terminal_size > 0 {
            out.uleb128(self.flags);
            if self.flags & REEXPORT != 0 {
                out.uleb128(self.other);
                out.c_string(&self.import_name);
            } else {
                out.uleb128(self.address);
                if self.flags & STUB_AND_RESOLVER != 0 {
                    out.uleb128(self.other);
                }
            }
        }
        out.u8(self.children.len() as u8);
        for child in &self.children {
            out.c_string(&child.name);
            out.uleb128(child.offset);
        }
    }

    pub(super) fn load_trie(trie: Input<'_>) -> Decoded<Self> {
        let mut root = Self::default();
        if !trie.is_empty() {
            root.load_below(trie, 0, &mut (2 * trie.len() + 4096))?;
        }
        Ok(root)
    }

    /// Each node costs its size, and something for the indentation of its text. A trie that runs
    /// out of `budget` repeats nodes, or would give far more text than any real one.
    fn load_below(&mut self, trie: Input<'_>, depth: usize, budget: &mut usize) -> Decoded<()> {
        let mut input = trie;
        input.skip(self.offset as usize)?;
        let before = input.len();
        self.load(&mut input)?;
        let cost = before - input.len() + depth / 4;
        *budget = budget.checked_sub(cost).filter(|_| depth <= MAX_DEPTH).ok_or(Unfit)?;
        self.children.iter_mut().try_for_each(|child| child.load_below(trie, depth + 1, budget))
    }

    fn load(&mut self, input: &mut Input<'_>) -> Decoded<()> {
        self.terminal_size = input.read_uleb128()?;
        if self.terminal_size > 0 {
            self.flags = input.read_uleb128()?;
            if self.flags & REEXPORT != 0 {
                (self.other, self.import_name) = (input.read_uleb128()?, read_text(input)?);
            } else {
                self.address = input.read_uleb128()?;
                if self.flags & STUB_AND_RESOLVER != 0 {
                    self.other = input.read_uleb128()?;
                }
            }
        }
        for _ in 0..input.read_u8()? {
            let (name, offset) = (read_text(input)?, input.read_uleb128()?);
            self.children.push(Self { name, offset, ..Self::default() });
        }
        Ok(())
    }
}
