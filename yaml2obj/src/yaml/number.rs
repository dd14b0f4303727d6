//! Integers, in decimal and in hex.

pub(crate) use objlit_formats::parse_unsigned;

use super::{Codec, Context, Node, Read, Value, Writer};

/// Like [`parse_unsigned`], perhaps after a minus sign.
pub(crate) fn parse_signed(text: &str) -> Option<i64> {
    match text.strip_prefix('-') {
        Some(magnitude) => 0i64.checked_sub_unsigned(parse_unsigned(magnitude)?),
        None => parse_unsigned(text)?.try_into().ok(),
    }
}

/// An unsigned field of 8 to 64 bits.
pub(crate) trait Integer: Copy + Into<u64> + TryFrom<u64> {
    const BITS: usize = size_of::<Self>() * 8;
}

impl Integer for u8 {}
impl Integer for u16 {}
impl Integer for u32 {}
impl Integer for u64 {}

macro_rules! decimal_values {
    ($parse:ident: $($type:ty),*) => {$(
        impl Value for $type {
            fn read(node: Node<'_>, _: &mut Context) -> Read<Self> {
                let number = $parse(node.text()?).ok_or_else(|| node.fault("invalid number"))?;
                Self::try_from(number).map_err(|_| node.fault("out of range number"))
            }

            fn write(&self, out: &mut Writer) {
                out.plain(itoa::Buffer::new().format(*self));
            }
        }
    )*};
}

decimal_values!(parse_unsigned: u8, u16, u32, u64);
decimal_values!(parse_signed: i8, i16, i32, i64);

/// A number that is written in hex, and read in any base.
pub(crate) struct Hex;

impl<T: Integer> Codec<T> for Hex {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<T> {
        read_hex(node)
    }

    fn write(&self, value: &T, out: &mut Writer) {
        out.hex((*value).into());
    }
}

pub(super) fn read_hex<T: Integer>(node: Node<'_>) -> Read<T> {
    let fault = |cause| node.fault(format_args!("{cause} hex{} number", T::BITS));
    let number = parse_unsigned(node.text()?).ok_or_else(|| fault("invalid"))?;
    T::try_from(number).map_err(|_| fault("out of range"))
}
