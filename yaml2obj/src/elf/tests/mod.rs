//! Properties that hold for every file, tried on damaged copies of one that has every section kind.

use crate::{DescribeOptions, Document, Options, obj2yaml, preprocess, yaml2obj};

fn samples() -> Vec<String> {
    [
        ["ELFCLASS64", "ELFDATA2LSB", "EM_MIPS", "SHT_MIPS_ABIFLAGS, ISA: MIPS64"],
        ["ELFCLASS32", "ELFDATA2MSB", "EM_ARM", "SHT_ARM_EXIDX, Entries: [{Offset: 1, Value: 1}]"],
    ]
    .map(|values| {
        let names = ["CLASS", "DATA", "MACHINE", "OWN"].map(String::from);
        let defines = names.into_iter().zip(values.map(String::from)).collect();
        preprocess(include_str!("sample.yaml"), &defines).unwrap().into_owned()
    })
    .into()
}

fn exactly() -> DescribeOptions {
    DescribeOptions { exact: true, ..DescribeOptions::default() }
}

/// How many damaged copies to try. A longer search sets `ROUNDS` when it builds the tests.
fn rounds() -> u64 {
    option_env!("ROUNDS").map_or(120, |rounds| rounds.parse().unwrap())
}

#[test]
fn an_exact_description_of_a_sound_file_is_all_structure() {
    for sample in samples() {
        let yaml = obj2yaml(&yaml2obj(sample).unwrap(), &exactly()).unwrap();
        assert_eq!(yaml.matches("Content:").count(), 1, "{yaml}");
        assert!(!yaml.contains("Patches") && !yaml.contains("Strings"), "{yaml}");
    }
}

#[test]
fn a_typed_description_reads_back_from_its_text() {
    for sample in samples() {
        let document = Document::parse(sample, &Options::default()).unwrap();
        assert_eq!(Document::parse(document.to_yaml(), &Options::default()), Ok(document));
    }
}

#[test]
fn any_damage_after_the_byte_order_is_described_exactly() {
    let files: Vec<_> = samples().iter().map(|sample| yaml2obj(sample).unwrap()).collect();
    for seed in 0..rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = random.choice(&files).unwrap().clone();
        for _ in 0..1 << random.u8(..7) {
            let at = random.usize(6..bytes.len());
            bytes[at] = [0, 0xff, random.u8(..24), random.u8(..)][random.usize(..4)];
        }
        if random.u8(..10) == 0 {
            bytes.truncate(random.usize(64..bytes.len()));
        }
        if let Err(error) = obj2yaml(&bytes, &exactly()) {
            panic!("seed {seed}: {error}");
        }
        if let Ok(plain) = obj2yaml(&bytes, &DescribeOptions::default()) {
            assert_eq!(Document::parse(plain, &Options::default()).err(), None, "seed {seed}");
        }
    }
}

#[test]
fn extreme_numbers_give_a_file_or_an_error() {
    let keys =
        ["Size", "Offset", "AddressAlign", "Address", "EntSize", "ShOffset", "ShSize", "Link"];
    let numbers = [0, 1, 0xffff_ffff, 1 << 63, u64::MAX];
    let samples = samples();
    let mut built = 0;
    for seed in 0..rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = random.choice(&samples).unwrap().clone();
        for _ in 0..2 {
            let places: Vec<_> = text.match_indices("{Name: .").map(|(at, _)| at + 1).collect();
            let (key, number) = (random.choice(keys).unwrap(), random.choice(numbers).unwrap());
            text.insert_str(random.choice(places).unwrap(), &format!("{key}: {number}, "));
        }
        built += u64::from(yaml2obj(text).is_ok_and(|bytes| bytes.starts_with(b"\x7fELF")));
    }
    assert!((1..rounds()).contains(&built));
}
