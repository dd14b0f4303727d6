//! Records whose keys are also, in order, the fields of a structure in the file.

use gimli::Reader;

use crate::dwarf::{Decoded, Input};
use crate::output::Output;

/// A value with a fixed layout.
///
/// `is_wide` chooses the 64-bit form of a structure that has two. The 32-bit form stores a `u64`
/// in four bytes, and lacks an `Option`.
pub(super) trait Stored: Sized {
    fn store(&self, is_wide: bool, out: &mut Output);
    fn load(input: &mut Input<'_>, is_wide: bool) -> Decoded<Self>;
}

macro_rules! stored_integers {
    ($($type:ident $read:ident),*) => {$(
        impl Stored for $type {
            fn store(&self, _: bool, out: &mut Output) {
                out.$type(*self);
            }

            fn load(input: &mut Input<'_>, _: bool) -> Decoded<Self> {
                Ok(input.$read()?)
            }
        }
    )*};
}

stored_integers!(u8 read_u8, u16 read_u16, u32 read_u32);

impl Stored for u64 {
    fn store(&self, is_wide: bool, out: &mut Output) {
        if is_wide { out.u64(*self) } else { out.u32(*self as u32) }
    }

    fn load(input: &mut Input<'_>, is_wide: bool) -> Decoded<Self> {
        Ok(if is_wide { input.read_u64()? } else { input.read_u32()?.into() })
    }
}

impl Stored for Option<u32> {
    fn store(&self, is_wide: bool, out: &mut Output) {
        if is_wide {
            out.u32(self.unwrap_or(0));
        }
    }

    fn load(input: &mut Input<'_>, is_wide: bool) -> Decoded<Self> {
        Ok(is_wide.then(|| input.read_u32()).transpose()?)
    }
}

impl Stored for [u8; 16] {
    fn store(&self, _: bool, out: &mut Output) {
        out.bytes(self);
    }

    fn load(input: &mut Input<'_>, _: bool) -> Decoded<Self> {
        Ok(input.read_u8_array()?)
    }
}

/// A name of 16 bytes, which needs no terminator.
impl Stored for String {
    fn store(&self, _: bool, out: &mut Output) {
        let name = &self.as_bytes()[..self.len().min(16)];
        out.bytes(name);
        out.fill(0, 16 - name.len() as u64);
    }

    fn load(input: &mut Input<'_>, _: bool) -> Decoded<Self> {
        Ok(String::from_utf8_lossy(before_zero(input.split(16)?.slice())).into_owned())
    }
}

/// What a name of 16 bytes keeps of `name`.
pub(super) fn stored_name(name: &str) -> &str {
    &name[..name.floor_char_boundary(before_zero(name.as_bytes()).len().min(16))]
}

pub(super) fn before_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// Like [`record!`](crate::yaml::record), and implements [`Stored`]. Fields keep the names that
/// Apple's headers give them, so they need no more documentation.
macro_rules! stored {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident $(, validate = $validate:path)? {
            $($mode:ident $key:literal $field:ident: $type:ty $(=> $codec:expr)?),* $(,)?
        }
    )*) => {$(
        $crate::yaml::record! {
            $(#[$meta])*
            pub struct $name $(, validate = $validate)? {$(
                #[doc = concat!("`", $key, "`.")]
                $mode $key $field: $type $(=> $codec)?,
            )*}
        }

        // A structure may have no fields.
        #[allow(unused_variables)]
        impl $crate::macho::stored::Stored for $name {
            fn store(&self, is_wide: bool, out: &mut $crate::output::Output) {
                $($crate::macho::stored::Stored::store(&self.$field, is_wide, out);)*
            }

            fn load(
                input: &mut $crate::dwarf::Input<'_>,
                is_wide: bool,
            ) -> $crate::dwarf::Decoded<Self> {
                Ok(Self { $($field: $crate::macho::stored::Stored::load(input, is_wide)?,)* })
            }
        }
    )*};
}

pub(super) use stored;
