//! Runs of blanks become one space, wherever the blocks that they are read in end.

use objlit_filecheck::{Options, Text};

#[test]
fn each_run_of_blanks_becomes_one_space() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let alphabet = &b" \t\nabcdefghijklmnopq"[..random.usize(1..=20)];
        let input: Vec<_> =
            (0..random.usize(..80)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let mut expected: Vec<_> =
            input.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
        expected.dedup_by(|next, last| (*next, *last) == (b' ', b' '));
        assert_eq!(Text::new("input", &input, &Options::default()).bytes(), expected);
    }
}
