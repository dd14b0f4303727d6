use objlit_formats::names;

use super::*;

names! {
    static KINDS = { KIND_DATA = 1, KIND_CODE = 2 }
    static BITS = { BIT_READ = 1, BIT_WRITE = 2 }
}

record! {
    struct Sample {
        required "Name" name: String,
        optional "Kind" kind: u8 = 1 => Named(&KINDS),
        optional "Bits" bits: Option<u32> => Flags(&BITS),
        optional "Words" words: Option<Vec<u16>> => Flow(Hex),
        flatten rest: Rest,
    }

    struct Rest {
        optional "Content" content: Option<Vec<u8>> => Binary,
        optional "Children" children: Vec<Sample>,
        shown "Count" count: i32,
    }
}

fn read(text: &str) -> Result<Sample, String> {
    Tree::parse(text, 0..text.len())
        .and_then(|tree| Sample::read(tree.root(), &mut Context::default()))
        .map_err(|fault| fault.locate(text).to_string())
}

fn write(sample: &Sample) -> String {
    let mut text = Vec::new();
    Writer::document("!Sample", &mut text, |out| sample.write_fields(out)).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_record_is_written_in_llvms_layout() {
    let text =
        "{Name: a, Bits: [BIT_WRITE, 8], Words: [10], Children: [{Name: '', Content: 1E10}]}";
    let expected = "\
--- !Sample
Name:            a
Bits:            [ BIT_WRITE, 0x8 ]
Words:           [ 0xA ]
Children:
  - Name:            ''
    Content:         '1E10'
    Count:           0
Count:           0
...
";
    assert_eq!(write(&read(text).unwrap()), expected);
}

#[test]
fn a_misspelling_is_shown_with_the_nearest_valid_word() {
    for (text, expected) in [
        ("Name: a\nKnid: 1", "YAML:2:1: note: did you mean 'Kind'?"),
        ("Name: a\nKind: KIND_COD", "YAML:2:7: note: did you mean 'KIND_CODE'?"),
        ("Name: a\nBits: [BIT_RED]", "YAML:2:8: error: unknown bit value"),
        ("Kind: 1\nname: a", "YAML:2:1: note: unknown key 'name'; did you mean 'Name'?"),
        ("Name: a\nName: b", "YAML:2:1: error: duplicated mapping key 'Name'"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn any_text_and_bytes_read_back_as_they_were_written() {
    let alphabet: Vec<char> =
        "a0e1x.-, \t\n'\"\\#:<>[]{}~\0\x7f\u{85}é\u{200b}\u{feff}😀".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let name =
            (0..random.usize(..5)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let content = Some((0..random.usize(..3)).map(|_| random.u8(..)).collect());
        let words = Some((0..random.usize(..30)).map(|_| random.u16(..)).collect());
        let sample =
            Sample { name, words, rest: Rest { content, ..Rest::default() }, ..Sample::default() };
        assert_eq!(read(&write(&sample)), Ok(sample));
    }
}

#[test]
fn long_bytes_are_quoted_only_if_all_of_them_look_like_a_number() {
    for (last, start) in [(0x01, "'00"), (0x0a, " 00")] {
        let content = Some([vec![0; 100_000], vec![last]].concat());
        let sample = Sample { rest: Rest { content, ..Rest::default() }, ..Sample::default() };
        let text = write(&sample);
        assert!(text.contains(start));
        assert_eq!(read(&text), Ok(sample));
    }
}

/// Every node's kind, tag, text and, but for a sequence, place.
fn outline(node: Node<'_>) -> String {
    let children = node.keys_and_values().or_else(|_| node.items()).into_iter().flatten();
    let inside: String = children.map(outline).collect();
    let kind = (node.is_sequence(), node.is_absent(), node.is_none());
    let place = (!node.is_sequence()).then(|| node.span());
    format!("({kind:?} {:?} {:?} {place:?} {inside})", node.tag(), node.as_text())
}

#[test]
fn the_quick_scanner_gives_the_tree_that_the_full_parser_does() {
    let sample = "\
--- !Some-tag # comment
a:   b c
list:
- x: [ 1, 'it''s', \"q\\n\",
      {k: <none>, l: []}, ]
  empty:

  # comment
  y: -4 # comment
- - a#b
  - !Tag
    z: 'a: b'
last: !T
    - .c (1)
";
    let pieces = [
        " ", "  ", "\n", "\r\n", "\r", "\t", "- ", "-", ":", ": ", "#", "'", "\"", "\\", ",", "[",
        "]", "{", "}", "!", "é", "?", "&", "|", "",
    ];
    let mut compared = 0;
    for seed in 0..4000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = sample.to_owned();
        for _ in 0..random.usize(..3) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..3));
            text.replace_range(start..end, random.choice(pieces).unwrap());
        }
        let (mut quick, mut full) = (Tree::new(&text), Tree::new(&text));
        // Like LLVM's parser, the scanner lets a few things pass that are not YAML.
        if quick::parse(&mut quick, 0..text.len()).is_some()
            && full.parse_fully(0..text.len()).is_ok()
        {
            assert_eq!(outline(quick.root()), outline(full.root()), "{text:?}");
            compared += 1;
        }
    }
    assert!(compared > 1500, "{compared}");
}
