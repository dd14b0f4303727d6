use super::*;
use crate::{DescribeOptions, Document, Error, obj2yaml, yaml2obj};

const BODY: &str = "
header: {Machine: IMAGE_FILE_MACHINE_AMD64}
sections:
  - {Name: .text$long_name, Characteristics: [], VirtualSize: 3, SectionData: C3C3C3,
     Relocations: [{VirtualAddress: 1, SymbolName: a_long_symbol, Type: IMAGE_REL_AMD64_REL32}]}
  - {Name: .bss, Characteristics: [IMAGE_SCN_CNT_UNINITIALIZED_DATA], SizeOfRawData: 8}
  - {Name: .data, Characteristics: [IMAGE_SCN_LNK_NRELOC_OVFL], VirtualSize: 1, SectionData: '01',
     Relocations: [{VirtualAddress: 0, SymbolTableIndex: 0, Type: IMAGE_REL_AMD64_ADDR64}]}
  - {Name: .debug$T, Characteristics: [], Types: [{Kind: LF_LABEL, Label: {Mode: Far}}]}
symbols:
  - {Name: .file, Value: 0, SectionNumber: -2, SimpleType: 0, ComplexType: 0, StorageClass: 103,
     File: a.c}
  - {Name: a_long_symbol, Value: 0, SectionNumber: 1, SimpleType: 0, ComplexType: 2,
     StorageClass: 2}
";

fn sample(more: &str) -> Vec<u8> {
    yaml2obj(format!("--- !COFF{BODY}{more}")).unwrap()
}

fn exact() -> DescribeOptions {
    DescribeOptions { exact: true, ..DescribeOptions::default() }
}

#[test]
fn a_damaged_file_is_described_exactly_unless_its_tables_cannot_be_read() {
    let image = "OptionalHeader: {FileAlignment: 16, NumberOfRvaAndSize: 2}";
    let samples = ["", "Layout: [MergedStrings, RelocationsLast]", image].map(sample);
    let mut random = fastrand::Rng::with_seed(1);
    let mut described = 0;
    for sample in samples.iter().cycle().take(900) {
        let mut file = sample.clone();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..file.len());
            file[place] = [0, 0xff, random.u8(..)][random.usize(..3)];
        }
        file.truncate(file.len() - random.usize(..8).saturating_sub(5));
        let _ = Document::describe(&file, &DescribeOptions::default());
        match Document::describe(&file, &exact()) {
            Ok(_) => described += 1,
            Err(error) => {
                let is_ours =
                    ["exactly", "overwrite", "size"].map(|word| error.to_string().contains(word));
                assert_eq!(is_ours, [false; 3], "{error}: {}", const_hex::encode(&file));
            }
        }
    }
    assert!(described > 600, "{described}");
}

#[test]
fn every_layout_is_recognized_and_needs_no_offsets() {
    for flags in 0..2 * BIG_OBJ {
        let text = obj2yaml(&sample(&format!("Layout: {flags}")), &exact()).unwrap();
        assert!(!text.contains("PointerTo") && !text.contains("StringTable"), "{text}");
    }
}

#[test]
fn too_many_sections_for_16_bits_make_a_big_object() {
    for (count, signature) in [(0xfeff, [0, 0, 0xff, 0xfe]), (0xff00, [0, 0, 0xff, 0xff])] {
        let object = Object { sections: vec![Section::default(); count], ..Object::default() };
        assert_eq!(Document::from(object).to_bytes(None).unwrap()[..4], signature);
    }
}

#[test]
fn relocations_that_repeat_a_long_name_too_often_give_its_index() {
    let name = "x".repeat(10_000);
    let relocation = Relocation { symbol_name: name.clone(), ..Relocation::default() };
    let section =
        Section { data: Some(vec![0]), relocations: vec![relocation; 100], ..Section::default() };
    let symbols = vec![Symbol { name, ..Symbol::default() }];
    let object = Object { sections: vec![section], symbols, ..Object::default() };
    let text = obj2yaml(&Document::from(object).to_bytes(None).unwrap(), &exact()).unwrap();
    assert!(
        text.contains("SymbolName") && text.contains("SymbolTableIndex") && text.len() < 400_000
    );
}

#[test]
fn a_file_that_repeats_one_long_name_is_refused() {
    let symbol = Symbol { name: "x".repeat(1 << 20), ..Symbol::default() };
    let same_name = Symbol { raw_name: Some(*b"\0\0\0\0\x04\0\0\0"), ..Symbol::default() };
    let mut object = Object { symbols: vec![same_name; 200], ..Object::default() };
    object.symbols.push(symbol);
    let file = Document::from(object).to_bytes(None).unwrap();
    let error = Document::describe(&file, &DescribeOptions::default()).unwrap_err();
    assert!(matches!(error, Error::Invalid(_)) && error.to_string().contains("too many times"));
}
