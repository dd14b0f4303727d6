//! The lines of instructions.

use std::ops::Range;

use super::Listing;
use super::section::SectionListing;
use crate::inspect::disassemble::{Instruction, Labels};
use crate::views::output::{Output, Text};

/// The width of an instruction, before the comment with its address and words.
const TEXT_WIDTH: usize = 59;
/// Fewer zeros than this are shown as instructions.
const MIN_SKIPPED_ZEROS: usize = 8;

impl SectionListing<'_> {
    /// The last instruction may run past the end of the range.
    pub fn print_code(&mut self, out: &mut Output<'_>, range: Range<usize>) {
        let (mut offset, mut text) = (range.start, Vec::new());
        // As in LLVM, code that has been moved has no labels in its operands.
        let is_moved = self.shown_address(0) != self.address(0);
        self.relocations.skip_to(offset as u64);
        while offset < range.end {
            if let zeros @ 1.. = self.zeros_to_skip(offset..range.end) {
                out.text("\t\t...\n");
                offset += zeros;
                continue;
            }
            let (code, labels) = (&self.bytes[offset..], &mut |address| {
                self.symbols.label(address).filter(|_| !is_moved)
            });
            let instruction = decode(self.listing, code, self.address(offset), labels, &mut text);
            let line = out.byte(b'\t').left(&text, TEXT_WIDTH).text("// ");
            line.upper_hex(self.shown_address(offset), 12).byte(b':');
            print_words(line, &code[..instruction.size]);
            self.print_remarks(line, &instruction);
            offset += instruction.size;
            self.relocations.print_to(out, self.listing, self.shown_address(0), offset as u64);
        }
    }

    /// How many bytes of padding, in whole words, start the range. A relocation ends them.
    #[inline]
    fn zeros_to_skip(&self, range: Range<usize>) -> usize {
        if self.bytes[range.start] != 0 || self.listing.options.zeroes {
            return 0;
        }
        let relocated = self.relocations.next_offset().unwrap_or(u64::MAX);
        let end = relocated.clamp(range.start as u64, range.end as u64) as usize;
        let zeros = self.bytes[range.start..end].iter().take_while(|&&byte| byte == 0).count();
        if zeros < MIN_SKIPPED_ZEROS { 0 } else { zeros & !3 }
    }

    #[inline]
    fn print_remarks(&self, line: &mut Text, instruction: &Instruction) {
        if let Some(target) = instruction.target
            && let Some(symbol) = self.symbols.before(target)
        {
            line.text(" <").text(self.listing.general.symbol_name(&symbol.name));
            if target != symbol.address {
                line.text("+0x").hex(target - symbol.address, 1);
            }
            line.byte(b'>');
        }
        if !instruction.comment.is_empty() {
            line.text(" ; ").text(&instruction.comment);
        }
        line.newline();
    }
}

/// Replaces `text` with the start of `code`: an instruction, or else data.
#[inline]
fn decode(
    listing: &Listing<'_>,
    code: &[u8],
    address: u64,
    labels: &mut Labels<'_, '_>,
    text: &mut Vec<u8>,
) -> Instruction {
    text.clear();
    listing.disassembler.instruction(code, address, labels, text).unwrap_or_else(|| Instruction {
        size: listing.disassembler.data(code, text),
        ..Instruction::default()
    })
}

#[inline]
fn print_words(line: &mut Text, bytes: &[u8]) {
    let (words, rest) = bytes.as_chunks();
    for &word in words {
        line.byte(b' ').upper_hex(u32::from_le_bytes(word), 8);
    }
    for &byte in rest {
        line.byte(b' ').upper_hex(byte, 2);
    }
}

/// Every address that the code would name by a label, if there were one.
pub fn branch_targets(listing: &Listing<'_>, bytes: &[u8], address: u64) -> Vec<u64> {
    let (mut targets, mut text, mut offset) = (Vec::new(), Vec::new(), 0);
    let mut note = |target| {
        targets.push(target);
        None
    };
    while offset < bytes.len() {
        let address = address.wrapping_add(offset as u64);
        offset += decode(listing, &bytes[offset..], address, &mut note, &mut text).size;
    }
    targets
}
