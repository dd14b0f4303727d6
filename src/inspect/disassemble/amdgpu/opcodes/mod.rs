//! The opcode tables: the `.txt` files beside this one, read for one processor.
//!
//! ```text
//! [vop2]                              starts the table of an encoding
//! f32 = f32 f32; clamp from:gfx906    result = sources; traits and processors
//!     59 v_fmac_f32                   the opcodes of that signature
//!     1 v_{add,sub}_f32 v_subrev_f32  numbers count up from the last one given
//! ```
//!
//! A later row replaces an earlier one with the same number.

mod signature;

use std::ops::Range;

pub use signature::{Class, Operand, Signature, Trait};

use super::Level;

const SOURCES: [&str; 3] =
    [include_str!("scalar.txt"), include_str!("vector.txt"), include_str!("memory.txt")];

/// An encoding's table.
#[derive(Clone, Copy)]
pub enum Table {
    Sop2,
    Sopk,
    Sop1,
    Sopc,
    Sopp,
    Smem,
    Vopc,
    Vop2,
    Vop1,
    Vop3,
    Vop3p,
    Vintrp,
    Ds,
    Flat,
    Mubuf,
    Mtbuf,
    Mimg,
}

/// The headings of the tables, in the order of [`Table`].
const HEADINGS: &str =
    "sop2 sopk sop1 sopc sopp smem vopc vop2 vop1 vop3 vop3p vintrp ds flat mubuf mtbuf mimg";

/// One instruction of a table.
#[derive(Clone, Copy)]
pub struct Opcode<'t> {
    pub name: &'t [u8],
    pub signature: &'t Signature,
}

#[derive(Clone)]
struct Row {
    name: Range<u16>,
    signature: u16,
}

/// The instructions of one processor.
#[derive(Default)]
pub struct Opcodes {
    names: Vec<u8>,
    signatures: Vec<Signature>,
    rows: [Vec<Option<Row>>; Table::Mimg as usize + 1],
}

impl Opcodes {
    pub fn of(level: Level) -> Self {
        let mut opcodes = Self::default();
        let (mut table, mut number, mut is_present) = (0, 0, false);
        for line in SOURCES.iter().flat_map(|source| source.lines()) {
            match line.as_bytes().first() {
                None | Some(b'#') => {}
                Some(b'[') => {
                    let heading = line.trim_matches(['[', ']']);
                    table = (HEADINGS.split(' ').position(|known| known == heading))
                        .expect("a table's heading is an encoding");
                }
                Some(b' ') if is_present => opcodes.add_line(table, &mut number, line),
                Some(b' ') => {}
                Some(_) => {
                    let (signature, levels) = Signature::parse(line);
                    is_present = levels.contains(&level);
                    opcodes.signatures.push(signature);
                }
            }
        }
        opcodes
    }

    #[inline]
    pub fn get(&self, table: Table, number: u32) -> Option<Opcode<'_>> {
        let Row { name, signature } = self.rows[table as usize].get(number as usize)?.as_ref()?;
        Some(Opcode {
            name: &self.names[name.start.into()..name.end.into()],
            signature: &self.signatures[usize::from(*signature)],
        })
    }

    fn add_line(&mut self, table: usize, number: &mut usize, line: &str) {
        for word in line.split_ascii_whitespace() {
            if let Ok(given) = word.parse() {
                *number = given;
                continue;
            }
            let (prefix, rest) = word.split_once('{').unwrap_or((word, ""));
            let (choices, suffix) = rest.split_once('}').unwrap_or_default();
            for choice in choices.split(',') {
                self.add(table, *number, [prefix, choice, suffix]);
                *number += 1;
            }
        }
    }

    fn add(&mut self, table: usize, number: usize, name: [&str; 3]) {
        let start = self.names.len() as u16;
        name.iter().for_each(|part| self.names.extend(part.as_bytes()));
        let rows = &mut self.rows[table];
        rows.resize(rows.len().max(number + 1), None);
        let signature = self.signatures.len() as u16 - 1;
        rows[number] = Some(Row { name: start..self.names.len() as u16, signature });
    }
}
