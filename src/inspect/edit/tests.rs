use super::*;

const ELF: &str = "--- !ELF
FileHeader: {Class: ELFCLASS32, Data: ELFDATA2MSB, Type: ET_EXEC}
ProgramHeaders: [{Type: PT_LOAD, FirstSec: .data, LastSec: .data}]
Sections: [{Name: .data, Type: SHT_PROGBITS, Content: '01020304'}]
Symbols: [{Name: symbol, Section: .data}]";

const COFF: &str = "--- !COFF
header: {Machine: IMAGE_FILE_MACHINE_AMD64}
sections: [{Name: .data, Characteristics: [], VirtualAddress: 4096, VirtualSize: 4, SectionData: '01020304'}]
symbols: []
";

fn samples() -> Vec<Vec<u8>> {
    let image = "OptionalHeader: {SectionAlignment: 4096, FileAlignment: 16, CheckSum: 1}";
    let texts =
        [ELF.into(), COFF.into(), format!("{COFF}{image}"), format!("{COFF}Layout: [BigObj]")];
    texts.iter().map(|text: &String| objlit_yaml2obj::yaml2obj(text).unwrap()).collect()
}

#[test]
fn every_section_keeps_its_contents_through_any_edits() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut file in samples() {
        let mut expected = vec![(b".data".to_vec(), vec![1, 2, 3, 4])];
        for index in 0..30 {
            let name = format!("{}{index}", "n".repeat(random.usize(..12))).into_bytes();
            let contents: Vec<_> = (0..random.usize(1..40)).map(|_| random.u8(..)).collect();
            file = add_section(&file, &name, &contents).unwrap().to_vec();
            expected.push((name, contents));

            let (name, contents) = &mut expected[random.usize(..=index)];
            contents.truncate(random.usize(1..=contents.len()));
            contents.reverse();
            file = update_section(&file, name, contents).unwrap().to_vec();
            for (name, contents) in &expected {
                assert_eq!(section_contents(&file, name), Ok(&contents[..]));
            }
        }
    }
}

#[test]
fn a_damaged_file_is_edited_or_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut edited_count = 0;
    for sample in samples().iter().cycle().take(8000) {
        let mut file = sample.clone();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..file.len());
            file[place] = [0, 0xff, random.u8(..)][random.usize(..3)];
        }
        let results = [
            add_section(&file, b".a_long_name", b"abc"),
            update_section(&file, b".data", b"a"),
            update_section(&file, b".data", b"longer"),
        ];
        for edited in results.into_iter().flatten() {
            assert!(edited.to_vec().len() < file.len() + (1 << 20));
            edited_count += 1;
        }
    }
    assert!(edited_count > 8000, "{edited_count}");
}
