//! The AMDGPU listing of random words, compared with LLVM's.

use std::process::Command;

use super::run;
use crate::tools::{objdump, yaml2obj};

const INSTRUCTIONS: usize = 200_000;
/// `s_mov_b32 s0, s0`, which is harmless as a second word too.
const FILLER: u32 = 0xbe80_0000;
/// The top bits of the first word, and how many of them name the encoding.
const ENCODINGS: [(u32, u32); 8] =
    [(0, 0), (0, 1), (0x1f, 6), (0x3f, 7), (0x2f, 6), (0x34, 6), (0x1a7, 9), (0x3, 2)];

/// LLVM crashes on a literal in an encoding of two words, and on an SDWA selection of 7.
/// It takes a small constant of `v_madmk` or `v_madak` for an operand code.
fn defeats_llvm(bits: u64) -> bool {
    let field = |low: u32, width: u32| bits >> low & ((1 << width) - 1);
    if matches!(field(25, 7), 23 | 24 | 36 | 37) && (128..256).contains(&field(32, 32)) {
        return true;
    }
    match field(26, 6) {
        ..0x20 => field(0, 9) == 249 && [40, 48, 56].iter().any(|&low| field(low, 3) == 7),
        0x34 => field(0, 8) == 255 || [32, 41, 50].iter().any(|&low| field(low, 9) == 255),
        0x38 | 0x3a => field(56, 8) == 255,
        _ => false,
    }
}

fn random_instruction(random: &mut fastrand::Rng) -> u64 {
    let (top, width) = ENCODINGS[random.usize(..ENCODINGS.len())];
    // Sparse operands reach the opcodes whose unused fields must be 0.
    let kept = (0..random.usize(..4)).fold(!0, |kept, _| kept & random.u64(..)) | 0xffff_0000;
    let mut bits = random.u64(..) & kept;
    if random.u8(..4) == 0 {
        bits = bits & !0x1ff | [249, 250, 255][random.usize(..3)];
    }
    let encoding = ((1 << width) - 1) << (32 - width);
    bits & !encoding | u64::from(top) << (32 - width)
}

#[test]
#[ignore = "needs llvm-objdump-22"]
fn amdgpu_listing_equals_llvms() {
    let mut random = fastrand::Rng::with_seed(1);
    let header = include_str!("../../../../lit-tests/amdgpu/Inputs/code.yaml");
    for processor in ["GFX9_GENERIC", "GFX900", "GFX904", "GFX906", "GFX908", "GFX90A"] {
        let code: String = std::iter::repeat_with(|| random_instruction(&mut random))
            .filter(|&bits| {
                !defeats_llvm(bits) && !defeats_llvm(bits >> 32 | u64::from(FILLER) << 32)
            })
            .take(INSTRUCTIONS)
            .map(|bits| {
                const_hex::encode([&bits.to_le_bytes()[..], &FILLER.to_le_bytes()].concat())
            })
            .collect();
        let description = format!("{header}      {code}\n");
        let object = run(yaml2obj::run, &format!("-DGPU={processor}"), description.as_bytes()).1;
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &object).unwrap();
        let llvm = Command::new("llvm-objdump-22").arg("-d").arg(file.path()).output().unwrap();
        assert!(llvm.status.success());
        let listings = [llvm.stdout, run(objdump::run, "-d", &object).1];
        let [theirs, ours] = listings.map(|listing| String::from_utf8(listing).unwrap());
        // The first lines name the file.
        theirs
            .lines()
            .zip(ours.lines())
            .skip(2)
            .for_each(|(theirs, ours)| assert_eq!(theirs, ours));
        assert_eq!(theirs.lines().count(), ours.lines().count());
    }
}
