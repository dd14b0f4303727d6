//! Whatever the bytes, an exact description rebuilds them, and no description causes a panic.

use crate::{DescribeOptions, Document, Options, obj2yaml, yaml2obj, yaml2obj_with};

const LIBRARY: &str = include_str!("library.yaml");
const DEBUG: &str = include_str!("debug.yaml");

fn exact() -> DescribeOptions {
    DescribeOptions { exact: true, ..DescribeOptions::default() }
}

/// Changes a few bytes after the magic number, and sometimes cuts the file short.
fn damaged(original: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(4..bytes.len());
        bytes[at] = [0, 1, 0x80, 0xff, random.u8(..), bytes[at].wrapping_add(1)][random.usize(..6)];
    }
    if random.u8(..8) == 0 {
        bytes.truncate(random.usize(32..bytes.len()));
    }
    bytes
}

fn check_damaged_copies(original: &[u8]) {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let bytes = damaged(original, &mut random);
        let described = Document::describe(&bytes, &exact());
        let document = described.unwrap_or_else(|error| panic!("round {round}: {error}"));
        if round % 8 == 0 {
            assert_eq!(yaml2obj(document.to_yaml()).as_ref(), Ok(&bytes), "round {round}");
        }
        if let Ok(plain) = Document::describe(&bytes, &DescribeOptions::default()) {
            assert_eq!(plain.to_bytes(None).err(), None, "round {round}");
        }
    }
}

#[test]
fn a_damaged_library_is_still_described_exactly() {
    check_damaged_copies(&yaml2obj(LIBRARY).unwrap());
}

#[test]
fn damaged_debug_sections_are_still_described_exactly() {
    check_damaged_copies(&yaml2obj(DEBUG).unwrap());
}

#[test]
fn a_damaged_big_endian_file_is_still_described_exactly() {
    let yaml = LIBRARY.replace("FileHeader:", "IsLittleEndian: false\nFileHeader:");
    check_damaged_copies(&yaml2obj(&yaml).unwrap());
}

#[test]
fn a_damaged_universal_binary_is_still_described_exactly() {
    let slice = yaml2obj(DEBUG).unwrap();
    let size = slice.len() as u32;
    let headers = [0xcafe_babe, 2, 7, 3, 48, size, 0, 12, 9, 48 + size, size, 0];
    let mut bytes = headers.map(u32::to_be_bytes).concat();
    bytes.extend(slice.repeat(2));
    assert_eq!(obj2yaml(&bytes, &exact()).unwrap().matches("debug_info:").count(), 2);
    // Damage that falls on the architectures would be rare in the whole file.
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..200 {
        let mut copy = bytes.clone();
        copy[random.usize(8..56)] = random.u8(..);
        assert_eq!(Document::describe(&copy, &exact()).err(), None, "round {round}");
    }
}

#[test]
fn a_trie_that_loops_is_kept_as_bytes() {
    let bytes = yaml2obj(LIBRARY.replace("NodeOffset: 5,", "NodeOffset: 0,")).unwrap();
    let yaml = obj2yaml(&bytes, &DescribeOptions::default()).unwrap();
    assert!(yaml.contains("Patches:") && !yaml.contains("ExportTrie:"), "{yaml}");
    assert_eq!(yaml2obj(&yaml), Ok(bytes));
}

#[test]
fn a_name_that_is_not_text_survives_the_plain_form() {
    let mut bytes = yaml2obj(LIBRARY).unwrap();
    let name = memchr::memmem::find(&bytes, b"__text").unwrap();
    bytes[name + 3] = 0xe9;
    assert_eq!(yaml2obj(obj2yaml(&bytes, &DescribeOptions::default()).unwrap()), Ok(bytes));
}

#[test]
fn extreme_numbers_give_an_error_or_a_file_within_the_limit() {
    let extremes = ["0", "3", "0xFF", "0xFFFFFFFF", "0xFFFFFFFFFFFFFFFF"];
    let options = Options { max_size: Some(1 << 16), ..Options::default() };
    let (mut random, mut built) = (fastrand::Rng::with_seed(3), 0);
    for yaml in [LIBRARY, DEBUG, &format!("{LIBRARY}ExplicitLayout: true\n")] {
        for _ in 0..100 {
            let mut words: Vec<_> =
                yaml.split_inclusive([' ', ',', '\n']).map(String::from).collect();
            for word in words.iter_mut().filter(|word| word.starts_with(char::is_numeric)) {
                if random.u8(..40) == 0 {
                    word.replace_range(..word.len() - 1, extremes[random.usize(..extremes.len())]);
                }
            }
            if let Ok(bytes) = yaml2obj_with(words.concat(), &options) {
                assert!(bytes.len() <= 1 << 16);
                built += 1;
            }
        }
    }
    assert!((30..270).contains(&built), "{built}");
}

#[test]
fn a_trie_is_structure_up_to_the_depth_that_can_be_read_back() {
    for (depth, is_structure) in [(100, true), (101, false)] {
        // Each node takes six bytes, with its child's offset in two.
        let mut trie = [&[0, 1][..], &[b'a'; 200], &[0]].concat();
        for level in 0..depth {
            let child = 205 + 6 * level;
            trie.extend([child as u8 | 0x80, (child >> 7) as u8]);
            trie.extend(if level + 1 < depth { &[0, 1, b'a', 0][..] } else { &[2, 0, 8, 0] });
        }
        let (size, command) = (trie.len() as u32, objlit_formats::macho::LC_DYLD_EXPORTS_TRIE);
        let words = [0xfeed_face, 7, 3, 2, 1, 16, 0, command, 16, 44, size];
        let bytes = [words.map(u32::to_le_bytes).concat(), trie].concat();
        let yaml = obj2yaml(&bytes, &exact()).unwrap();
        assert_eq!(yaml.contains("ExportTrie:"), is_structure);
        assert_eq!(yaml2obj(yaml), Ok(bytes));
    }
}

#[test]
fn a_table_that_many_commands_point_to_is_written_once() {
    let (count, size) = (100, 1 << 16);
    let header = [0xfeed_face, 7, 3, 2, count, 16 * count, 0];
    let command = [objlit_formats::macho::LC_DYLD_CHAINED_FIXUPS, 16, 28 + 16 * count, size];
    let words = [&header[..], &command.repeat(count as usize)].concat();
    let mut bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    bytes.resize(bytes.len() + size as usize, 1);
    assert_eq!(Document::describe(&bytes, &exact()).err(), None);
}
