use rustc_hash::FxHashSet;

use super::Gfx9;
use super::opcodes::Table::{self, *};
use crate::inspect::disassemble::{Disassembler, Instruction};

const TABLES: [Table; 17] = [
    Sop2, Sopk, Sop1, Sopc, Sopp, Smem, Vopc, Vop2, Vop1, Vop3, Vop3p, Vintrp, Ds, Flat, Mubuf,
    Mtbuf, Mimg,
];

fn decode(gfx9: &Gfx9, code: &[u8]) -> (Option<Instruction>, String) {
    let mut text = b"kept".to_vec();
    let instruction = gfx9.instruction(code, 0, &mut |_| None, &mut text);
    (instruction, String::from_utf8(text).unwrap().strip_prefix("kept").unwrap().into())
}

#[test]
fn no_processor_has_a_name_twice() {
    for processor in ["gfx9-generic", "gfx900", "gfx904", "gfx906", "gfx908", "gfx90a"] {
        let (gfx9, mut names) = (Gfx9::new(processor).unwrap(), FxHashSet::default());
        for table in TABLES {
            let opcodes: Vec<_> = (0..1024).filter_map(|at| gfx9.opcodes.get(table, at)).collect();
            for opcode in opcodes {
                let name = opcode.name.escape_ascii();
                assert!(names.insert(opcode.name), "{processor} has {name} twice");
            }
        }
        assert!(names.len() > 1000, "{processor} has only {} opcodes", names.len());
    }
}

#[test]
fn an_instruction_needs_all_of_its_bytes_and_no_others() {
    let mut random = fastrand::Rng::with_seed(1);
    for processor in ["gfx900", "gfx908", "gfx90a"] {
        let gfx9 = Gfx9::new(processor).unwrap();
        for round in 0..20_000 {
            // Sparse bits reach the opcodes whose unused fields must be 0.
            let sparse = if round % 2 == 0 { !0 } else { random.u64(..) | 0xffff_0000 };
            let code = (random.u64(..) & sparse).to_le_bytes();
            let (instruction, text) = decode(&gfx9, &code);
            let Some(size) = instruction.as_ref().map(|instruction| instruction.size) else {
                assert_eq!(text, "");
                continue;
            };
            assert_eq!(decode(&gfx9, &code[..size]), (instruction, text.clone()));
            // `v_nop` is whole without the second word that it may have.
            if !text.starts_with("v_nop") {
                assert_eq!(decode(&gfx9, &code[..size - 1]), (None, String::new()));
            }
        }
    }
}
