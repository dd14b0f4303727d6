use super::Ptx;
use crate::inspect::dwarf::{DebugSections, Units};

const PIECES: &str = ".section .debug_info .debug_abbrev .debug_str .b8 .b16 .b32 .b64 .loc .file \
    .entry .func .global .pragma { } ( ) , ; : :: + - = \" \\ // /* */ \n \n a b 0 1 17 255 0x \
    99999999999999999999999999999999999999999 function_name inlined_at é";

#[test]
fn any_sequence_of_tokens_is_read_and_its_problems_have_real_lines() {
    let pieces: Vec<_> = PIECES.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        let mut text = String::from(
            [".section .debug_info {", ".func f() {", "// .section .debug_info {\n"]
                [random.usize(..3)],
        );
        for _ in 0..random.usize(..30) {
            text += ["", " ", " "][random.usize(..3)];
            text += pieces[random.usize(..pieces.len())];
        }
        let ptx = Ptx::parse(&text);
        let lines = 1..=text.matches('\n').count() + 1;
        assert!(ptx.problems.iter().all(|problem| lines.contains(&problem.line)), "{text}");
        let sections = DebugSections::of_ptx(&ptx);
        for info in sections.all(".debug_info") {
            let faults = Units::read(&sections, info, false).verify(false);
            assert!(faults.iter().all(|fault| fault.offset < info.len()), "{text}");
        }
    }
}

#[test]
fn numbers_of_every_size_and_base_give_their_bytes() {
    let mut random = fastrand::Rng::with_seed(9);
    let (mut text, mut expected) = (String::from(".section .debug_loc {"), Vec::new());
    for _ in 0..2000 {
        let size = 1 << random.usize(..4);
        let value = random.u64(..) >> (64 - 8 * size);
        let negative = (value as i64) << (64 - 8 * size) >> (64 - 8 * size);
        let spellings = [
            format!("{value}"),
            format!("{value:#x}"),
            format!("0{value:o}"),
            format!("{negative}"),
        ];
        text += &format!("\n.b{} {}", 8 * size, spellings[random.usize(..4)]);
        expected.extend_from_slice(&value.to_le_bytes()[..size]);
    }
    text += "}";
    let ptx = Ptx::parse(&text);
    assert_eq!(ptx.problems, []);
    assert_eq!(ptx.sections[0].bytes, expected);
}
