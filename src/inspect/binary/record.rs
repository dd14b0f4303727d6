//! Records whose layout depends on a file's byte order and address size, as plain numbers.

use object::{Endian, Endianness};

/// How a file stores its numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encoding {
    pub endian: Endianness,
    pub is_64: bool,
}

impl Encoding {
    /// Little-endian, with 32-bit addresses.
    pub const LITTLE: Self = Self { endian: Endianness::Little, is_64: false };

    /// A reader of the fields at the start of `bytes`.
    pub fn fields(self, bytes: &[u8]) -> Fields<'_> {
        Fields { rest: bytes, encoding: self }
    }

    /// The record at the start of `bytes`, if all of it is there.
    pub fn read<T: Record>(self, bytes: &[u8]) -> Option<T> {
        self.fields(bytes).read()
    }

    /// The whole records that follow one another in `bytes`.
    pub fn records<T: Record>(self, bytes: &[u8]) -> impl Iterator<Item = T> + use<'_, T> {
        let mut fields = self.fields(bytes);
        std::iter::from_fn(move || fields.read())
    }
}

/// Reads one field after another.
#[derive(Clone, Debug)]
pub(crate) struct Fields<'a> {
    pub rest: &'a [u8],
    pub encoding: Encoding,
}

impl Fields<'_> {
    #[inline]
    pub fn read<T: Record>(&mut self) -> Option<T> {
        T::read(self)
    }

    /// A field that only records of one address size have.
    pub fn read_if_64_is<T: Record>(&mut self, is_64: bool) -> Option<Option<T>> {
        if self.encoding.is_64 == is_64 { self.read().map(Some) } else { Some(None) }
    }
}

/// A value with a layout in a file. A `u64` is as wide as an address.
pub(crate) trait Record: Sized {
    fn read(fields: &mut Fields<'_>) -> Option<Self>;
}

impl<const N: usize> Record for [u8; N] {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (bytes, rest) = fields.rest.split_first_chunk()?;
        fields.rest = rest;
        Some(*bytes)
    }
}

impl Record for u8 {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        fields.read().map(u8::from_ne_bytes)
    }
}

impl Record for u16 {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(fields.encoding.endian.read_u16(fields.read()?))
    }
}

impl Record for u32 {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(fields.encoding.endian.read_u32(fields.read()?))
    }
}

impl Record for u64 {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        if fields.encoding.is_64 {
            Some(fields.encoding.endian.read_u64(fields.read()?))
        } else {
            fields.read::<u32>().map(u64::from)
        }
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some((fields.read()?, fields.read()?))
    }
}

/// Declares public structs whose fields are stored in order. `= READER` reads an irregular one.
macro_rules! records {
    ($(
        $(#[$meta:meta])* pub struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $reader:expr)?),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the fields are those of the format's specification")]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type),*
        }

        impl $crate::inspect::binary::Record for $name {
            #[inline]
            fn read(fields: &mut $crate::inspect::binary::Fields<'_>) -> Option<Self> {
                Some(Self { $($field: records!(@read fields, $type $(, $reader)?)),* })
            }
        }
    )*};
    (@read $fields:ident, $type:ty) => { $fields.read()? };
    (@read $fields:ident, $type:ty, $reader:expr) => {{
        let reader: fn(&mut $crate::inspect::binary::Fields<'_>) -> Option<$type> = $reader;
        reader($fields)?
    }};
}

pub(crate) use records;
