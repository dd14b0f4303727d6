//! What symbols and types share: each is a length, a kind, and a body that depends on the kind.

use super::{ALIGNMENT, Encoded, pad_with_zeros};
use crate::coff::wire::{Cursor, Wire, layout};
use crate::yaml::{Binary, record};

/// The most bytes that a record with fields may have, as producers split or cut longer ones.
const MAX_RECORD_SIZE: usize = 0xff00;
/// A byte from this one up is padding, and its low bits tell how much.
pub(super) const FIRST_PAD_LEAF: u8 = 0xf0;

record! {
    /// The body of a record, as bytes.
    pub struct Unknown {
        /// All that follows the kind.
        required "Data" data: Vec<u8> => Binary,
    }
}

layout!(Unknown { data });

/// A kind and a body. [`kinded!`] implements it.
pub(super) trait Kinded: Sized {
    fn unknown(kind: u16, body: Unknown) -> Self;
    fn is_unknown(&self) -> bool;
    fn decode_body(kind: u16, from: &mut Cursor<'_>) -> Option<Self>;
    fn encode_unframed(&self, out: &mut Vec<u8>);
}

/// Declares a record that is a `Kind` and one more key, which holds the body that the kind has.
///
/// Any kind can have an [`Unknown`] body instead, under the key after `else`.
macro_rules! kinded {
    (
        $(#[$meta:meta])*
        $record:ident, $body:ident, $kinds:ident, else $unknown_key:literal {
            $($($kind:ident)|+ => $key:literal $variant:ident($type:ty),)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $record {
            #[doc = concat!("One of [`", stringify!($kinds), "`].")]
            pub kind: u16,
            /// The fields that this kind has.
            pub body: $body,
        }

        #[doc = concat!("The fields of a [`", stringify!($record), "`].")]
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $body {
            $(#[doc = concat!("`", $key, "`, for" $(, " `", stringify!($kind), "`")+, ".")]
            $variant($type),)*
            #[doc = concat!("`", $unknown_key, "`, for any kind.")]
            Unknown($crate::codeview::Unknown),
        }

        impl $crate::yaml::Record for $record {
            fn read_fields(fields: &mut $crate::yaml::Fields<'_, '_>) -> $crate::yaml::Read<Self> {
                use $crate::yaml::{Codec, Enumerated, Plain};
                let kind = Enumerated(&$kinds).read(fields.take_deciding("Kind")?, fields.context)?;
                let body = match (fields.optional($unknown_key, &Plain)?, kind) {
                    (Some(bytes), _) => $body::Unknown(bytes),
                    $((None, $($kind)|+) => $body::$variant(fields.required($key, &Plain)?),)*
                    (None, _) => $body::Unknown(fields.required($unknown_key, &Plain)?),
                };
                Ok(Self { kind, body })
            }

            fn write_fields(&self, out: &mut $crate::yaml::Writer) {
                use $crate::yaml::{Enumerated, Plain};
                out.field("Kind", &self.kind, &Enumerated(&$kinds));
                match &self.body {
                    $($body::$variant(body) => out.field($key, body, &Plain),)*
                    $body::Unknown(body) => out.field($unknown_key, body, &Plain),
                }
            }
        }

        impl $crate::codeview::framing::Kinded for $record {
            fn unknown(kind: u16, body: $crate::codeview::Unknown) -> Self {
                Self { kind, body: $body::Unknown(body) }
            }

            fn is_unknown(&self) -> bool {
                matches!(self.body, $body::Unknown(_))
            }

            fn decode_body(kind: u16, from: &mut $crate::coff::wire::Cursor<'_>) -> Option<Self> {
                let body = match kind {
                    $($($kind)|+ => $body::$variant(from.get()?),)*
                    _ => $body::Unknown(from.get()?),
                };
                Some(Self { kind, body })
            }

            fn encode_unframed(&self, out: &mut Vec<u8>) {
                use $crate::coff::wire::Wire;
                self.kind.encode(out);
                match &self.body {
                    $($body::$variant(body) => body.encode(out),)*
                    $body::Unknown(body) => body.encode(out),
                }
            }
        }
    };
}

pub(super) use kinded;

/// What brings a record to a multiple of four bytes.
#[derive(Clone, Copy)]
pub(super) enum Padding {
    None,
    Zeros,
    /// Bytes that count down to 0xF1.
    Leaves,
}

impl Padding {
    pub(super) fn add(self, out: &mut Vec<u8>) {
        let len = (out.len().next_multiple_of(ALIGNMENT) - out.len()) as u8;
        match self {
            Self::None => {}
            Self::Zeros => pad_with_zeros(out),
            Self::Leaves => out.extend((1..=len).rev().map(|left| FIRST_PAD_LEAF + left)),
        }
    }
}

/// Appends a record after its length. An unknown body is not padded, as it holds every byte.
pub(super) fn encode(record: &impl Kinded, padding: Padding, out: &mut Vec<u8>) -> Encoded {
    let start = out.len();
    0u16.encode(out);
    record.encode_unframed(out);
    let mut limit = usize::from(u16::MAX) + 2;
    if !record.is_unknown() {
        padding.add(out);
        limit = MAX_RECORD_SIZE;
    }
    let size = out.len() - start;
    if size > limit {
        return Err(format!("a CodeView record has {size} bytes, and may have {limit} at most"));
    }
    out[start..start + 2].copy_from_slice(&((size - 2) as u16).to_le_bytes());
    Ok(())
}

/// Each record that is left: its kind and its body.
pub(super) fn split<'a>(from: &mut Cursor<'a>) -> Option<Vec<(u16, &'a [u8])>> {
    from.all(|from| {
        let len: u16 = from.get()?;
        let mut record = from.part(len.into())?;
        Some((record.get()?, record.rest))
    })
}

/// The records that are left. One that is damaged, or not exact when it must be, stays as bytes.
pub(super) fn decode_all<T: Kinded>(from: &mut Cursor<'_>, padding: Padding) -> Option<Vec<T>> {
    let exact = from.exact;
    let mut again = Vec::new();
    let records = split(from)?.into_iter().map(|(kind, body)| {
        let is_faithful = |record: &T| {
            again.clear();
            !exact || (encode(record, padding, &mut again).is_ok() && again[4..] == *body)
        };
        let typed = T::decode_body(kind, &mut Cursor::new(body, exact)).filter(is_faithful);
        typed.unwrap_or_else(|| T::unknown(kind, Unknown { data: body.to_vec() }))
    });
    Some(records.collect())
}
