use objlit_formats::Names;

use super::forms::Number;
use super::framing::{self, Kinded, Padding};
use super::kinds::*;
use super::symbols::SymbolRecord;
use super::*;
use crate::coff::wire::Form;
use crate::yaml::{Context, Record, Tree, Value, Writer};

/// Bytes that are mostly small, so that counts, numbers and strings often fit their record.
fn likely_bytes(random: &mut fastrand::Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| [0, 0, 0, 0, 0, 1, b'a', random.u8(..)][random.usize(..8)]).collect()
}

fn through_text<T: Record>(record: &T) -> T {
    let (tag, mut text) = (record.tag().unwrap_or("!Test"), Vec::new());
    Writer::document(tag, &mut text, |out| record.write_fields(out)).unwrap();
    let text = String::from_utf8(text).unwrap();
    let tree = Tree::parse(&text, 0..text.len()).unwrap();
    T::read(tree.root(), &mut Context::default()).unwrap()
}

fn check_every_kind<T: Kinded + Record>(kinds: &Names, padding: Padding) -> usize {
    let mut random = fastrand::Rng::with_seed(1);
    let mut typed_count = 0;
    for kind in kinds.iter().flat_map(|kind| [kind.value as u16; 10]) {
        let body = likely_bytes(&mut random, 48);
        let Some(record) = T::decode_body(kind, &mut Cursor::new(&body, true)) else { continue };
        let (mut bytes, mut again) = (Vec::new(), Vec::new());
        framing::encode(&record, padding, &mut bytes).unwrap();
        let decoded = framing::decode_all::<T>(&mut Cursor::new(&bytes, true), padding).unwrap();
        assert_eq!(decoded[0].is_unknown(), record.is_unknown(), "kind {kind:#x}: {bytes:x?}");
        framing::encode(&through_text(&decoded[0]), padding, &mut again).unwrap();
        assert_eq!(again, bytes, "kind {kind:#x}");
        typed_count += usize::from(!record.is_unknown());
    }
    typed_count
}

#[test]
fn a_record_of_any_kind_survives_its_bytes_and_its_text() {
    assert!(check_every_kind::<SymbolRecord>(&SYMBOL_KINDS, Padding::None) > 400);
    assert!(check_every_kind::<TypeRecord>(&TYPE_KINDS, Padding::Leaves) > 150);
}

#[test]
fn a_subsection_of_any_bytes_is_refused_or_survives_its_text() {
    let mut random = fastrand::Rng::with_seed(2);
    let names = b"\x04\0\0\0\xf3\0\0\0\x04\0\0\0\0ab\0\xf4\0\0\0\x08\0\0\0\x01\0\0\0\0\0\0\0";
    let tables = FileTables::find([(SYMBOLS_SECTION, &names[..])].into_iter());
    let mut decoded_count = 0;
    for _ in 0..5000 {
        let len = 4 * random.u32(..10);
        let header = [random.u32(0xf1..=0xfd), len].map(u32::to_le_bytes).concat();
        let bytes = [header, likely_bytes(&mut random, len as usize)].concat();
        let decoded = Subsection::decode(&mut Cursor::new(&bytes, random.bool()), &tables);
        if let Some(subsection) = decoded {
            assert_eq!(through_text(&subsection), subsection);
            decoded_count += 1;
        }
    }
    assert!(decoded_count > 500, "{decoded_count}");
}

#[test]
fn a_number_takes_the_fewest_bytes_that_hold_it() {
    for (number, expected) in [
        (0x7fff, "ff7f"),
        (0x8000, "02800080"),
        (0x1_0000, "048000000100"),
        (u64::MAX.into(), "0a80ffffffffffffffff"),
        (-128, "008080"),
        (-129, "01807fff"),
        (-0x8001, "0380ff7fffff"),
        (i64::MIN.into(), "09800000000000000080"),
    ] {
        let mut bytes = Vec::new();
        Form::<i128>::encode(&Number, &number, &mut bytes);
        assert_eq!(const_hex::encode(&bytes), expected);
        assert_eq!(Number.decode(&mut Cursor::new(&bytes, false)), Some(number));
    }
}
