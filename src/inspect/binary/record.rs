//! Structs that are declared by their layout in a file.

use super::{Encoding, Fields, Record};

impl Encoding {
    /// Little-endian, with 32-bit addresses.
    pub(crate) const LITTLE: Self = Self { is_64: false, is_big_endian: false };

    /// The record at the start of `bytes`, if all of it is there.
    pub(crate) fn read<T: Record>(self, bytes: &[u8]) -> Option<T> {
        self.fields(bytes).read()
    }

    /// The whole records that follow one another in `bytes`.
    pub(crate) fn records<T: Record>(self, bytes: &[u8]) -> impl Iterator<Item = T> + use<'_, T> {
        self.table(bytes).iter()
    }
}

impl Fields<'_> {
    /// The next record, if all of it is there.
    #[inline]
    pub(crate) fn read<T: Record>(&mut self) -> Option<T> {
        (self.rest.len() >= T::size(self.encoding)).then(|| T::read(self, 0))
    }
}

impl Record for u8 {
    fn size(_: Encoding) -> usize {
        1
    }

    #[inline]
    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        fields.u8()
    }
}

impl<const N: usize> Record for [u8; N] {
    fn size(_: Encoding) -> usize {
        N
    }

    #[inline]
    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        std::array::from_fn(|_| fields.u8())
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn size(encoding: Encoding) -> usize {
        A::size(encoding) + B::size(encoding)
    }

    #[inline]
    fn read(fields: &mut Fields<'_>, index: usize) -> Self {
        (A::read(fields, index), B::read(fields, index))
    }
}

/// A field that only the records of one address size have.
pub(crate) struct Only<const IS_64: bool>(Option<u32>);
pub(crate) type Only32 = Only<false>;
pub(crate) type Only64 = Only<true>;

impl<const IS_64: bool> Record for Only<IS_64> {
    fn size(encoding: Encoding) -> usize {
        if encoding.is_64 == IS_64 { 4 } else { 0 }
    }

    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        Self((fields.encoding.is_64 == IS_64).then(|| fields.u32()))
    }
}

impl<const IS_64: bool> From<Only<IS_64>> for Option<u32> {
    fn from(field: Only<IS_64>) -> Self {
        field.0
    }
}

/// Declares public [`Record`]s whose fields are stored in order, each as its own type or as the
/// one after `as`. A `u64` is as wide as an address.
macro_rules! records {
    ($(
        $(#[$meta:meta])* pub struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty $(as $stored:ty)?),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the fields are those of the format's specification")]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type),*
        }

        const _: () = {
            use $crate::inspect::binary::{Encoding, Fields, Record};

            impl Record for $name {
                fn size(encoding: Encoding) -> usize {
                    0 $(+ <records!(@first $($stored,)? $type)>::size(encoding))*
                }

                #[inline]
                fn read(fields: &mut Fields<'_>, _: usize) -> Self {
                    Self { $($field: <records!(@first $($stored,)? $type)>::read(fields, 0).into()),* }
                }
            }
        };
    )*};
    (@first $first:ty $(, $rest:ty)?) => { $first };
}

pub(crate) use records;
