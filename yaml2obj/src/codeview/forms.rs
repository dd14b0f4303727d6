//! Values with a layout or a spelling of their own.

use super::framing::FIRST_PAD_LEAF;
use crate::coff::wire::{Cursor, Form, Low, Wire};
use crate::yaml::{Binary, Codec, Context, Node, Read, Writer, parse_unsigned};

/// The tags of wide numbers, with their widths and whether they are signed.
const NUMBER_TAGS: [(u16, usize, bool); 7] = [
    (0x8000, 1, true),
    (0x8001, 2, true),
    (0x8002, 2, false),
    (0x8003, 4, true),
    (0x8004, 4, false),
    (0x8009, 8, true),
    (0x800a, 8, false),
];
const FIRST_NUMBER_TAG: u16 = NUMBER_TAGS[0].0;

/// A number in as few bytes as it needs: two if it is small, or else a tag and its own.
pub(super) struct Number;

impl Number {
    /// The number's bits, and its value.
    fn decode_both(from: &mut Cursor<'_>) -> Option<(u64, i128)> {
        let tag: u16 = from.get()?;
        if tag < FIRST_NUMBER_TAG {
            return Some((tag.into(), tag.into()));
        }
        let (_, width, is_signed) = NUMBER_TAGS.into_iter().find(|row| row.0 == tag)?;
        let bits: u64 = Low(width).decode(from)?;
        let unused = if is_signed { 128 - 8 * width } else { 0 };
        Some((bits, i128::from(bits) << unused >> unused))
    }
}

impl Form<i128> for Number {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<i128> {
        Some(Self::decode_both(from)?.1)
    }

    fn encode(&self, &value: &i128, out: &mut Vec<u8>) {
        if (0..FIRST_NUMBER_TAG.into()).contains(&value) {
            return (value as u16).encode(out);
        }
        let fits = |&(_, width, is_signed): &(u16, usize, bool)| match is_signed {
            true => value >> (8 * width - 1) == -1,
            false => value >> (8 * width) == 0,
        };
        let (tag, width, _) = NUMBER_TAGS.into_iter().find(fits).unwrap_or(NUMBER_TAGS[6]);
        tag.encode(out);
        Low(width).encode(&(value as u64), out);
    }
}

impl Form<u64> for Number {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<u64> {
        Some(Self::decode_both(from)?.0)
    }

    fn encode(&self, value: &u64, out: &mut Vec<u8>) {
        self.encode(&i128::from(*value), out);
    }
}

impl Codec<i128> for Number {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<i128> {
        let text = node.text()?;
        let number = text.parse().ok().or_else(|| parse_unsigned(text).map(i128::from));
        let number = number.ok_or_else(|| node.fault("invalid number"))?;
        let fits = (i64::MIN.into()..=u64::MAX.into()).contains(&number);
        if fits { Ok(number) } else { Err(node.fault("out of range number")) }
    }

    fn write(&self, number: &i128, out: &mut Writer) {
        out.plain(itoa::Buffer::new().format(*number));
    }
}

/// A field, and then an empty string that stands for fields which have no key.
pub(super) struct BeforeEmpty;

impl<T: Wire> Form<T> for BeforeEmpty {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T> {
        from.get()
    }

    fn encode(&self, value: &T, out: &mut Vec<u8>) {
        value.encode(out);
        out.push(0);
    }
}

/// An unused byte, and strings up to an empty one.
pub(super) struct Environment;

impl Form<Vec<String>> for Environment {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<Vec<String>> {
        from.take(1)?;
        let strings = std::iter::repeat_with(|| from.get::<String>());
        strings.take_while(|string| string.as_deref() != Some("")).collect()
    }

    fn encode(&self, strings: &Vec<String>, out: &mut Vec<u8>) {
        out.push(0);
        BeforeEmpty.encode(strings, out);
    }
}

/// Items up to the end of a record.
///
/// LLVM's description ends at one whose first byte looks like padding.
pub(super) struct Tail;

impl<T: Wire> Form<Vec<T>> for Tail {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<Vec<T>> {
        if from.exact { from.get() } else { until_padding(from) }
    }

    fn encode(&self, items: &Vec<T>, out: &mut Vec<u8>) {
        items.encode(out);
    }
}

fn until_padding<T: Wire>(from: &mut Cursor<'_>) -> Option<Vec<T>> {
    let is_item = |first: &u8| *first < FIRST_PAD_LEAF;
    std::iter::from_fn(|| from.rest.first().is_some_and(is_item).then(|| from.get())).collect()
}

/// The size of some strings, and those strings up to the padding.
pub(super) struct SizedStrings;

impl Form<Vec<String>> for SizedStrings {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<Vec<String>> {
        from.get::<u32>()?;
        until_padding(from)
    }

    fn encode(&self, strings: &Vec<String>, out: &mut Vec<u8>) {
        (strings.iter().map(|string| string.len() + 1).sum::<usize>() as u32).encode(out);
        strings.encode(out);
    }
}

/// A count, and that many values of four bits, the high half of a byte first.
pub(super) struct Nibbles;

impl Form<Vec<u8>> for Nibbles {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<Vec<u8>> {
        let count = usize::from(from.get::<u16>()?);
        // LLVM's obj2yaml takes the low half first, although its yaml2obj does not.
        let shifts = if from.exact { [4, 0] } else { [0, 4] };
        let bytes = from.take(count.div_ceil(2))?.iter();
        Some(bytes.flat_map(|byte| shifts.map(|shift| byte >> shift & 0xf)).take(count).collect())
    }

    fn encode(&self, values: &Vec<u8>, out: &mut Vec<u8>) {
        (values.len() as u16).encode(out);
        out.extend(values.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)));
    }
}

/// Bytes as hex digits, which LLVM leaves without quotes here even if they look like a number.
pub(super) struct Digest;

impl Codec<Vec<u8>> for Digest {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<Vec<u8>> {
        Binary.read(node, context)
    }

    fn write(&self, bytes: &Vec<u8>, out: &mut Writer) {
        if bytes.is_empty() {
            out.binary(bytes)
        } else {
            out.plain(&const_hex::encode_upper(bytes))
        }
    }
}

/// Sixteen bytes as `{00112233-4455-6677-8899-AABBCCDDEEFF}`.
pub(super) struct Guid;

impl Guid {
    const GROUP_LENGTHS: [usize; 5] = [8, 4, 4, 4, 12];

    /// Turns the order of the text into that of the file, or back.
    fn swapped(mut bytes: [u8; 16]) -> [u8; 16] {
        [0..4, 4..6, 6..8].into_iter().for_each(|group| bytes[group].reverse());
        bytes
    }
}

impl Codec<[u8; 16]> for Guid {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<[u8; 16]> {
        let groups = node.text()?.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let groups =
            groups.filter(|groups| groups.split('-').map(str::len).eq(Self::GROUP_LENGTHS));
        let bytes =
            groups.and_then(|groups| const_hex::decode_to_array(groups.replace('-', "")).ok());
        bytes.map(Self::swapped).ok_or_else(|| {
            node.fault("a GUID is written as '{00112233-4455-6677-8899-AABBCCDDEEFF}'")
        })
    }

    fn write(&self, bytes: &[u8; 16], out: &mut Writer) {
        let mut digits = const_hex::encode_upper(Self::swapped(*bytes));
        let groups = Self::GROUP_LENGTHS.map(|len| digits.drain(..len).collect::<String>());
        out.string(&format!("{{{}}}", groups.join("-")));
    }
}
