//! Declaring a mapping's keys once, for reading and for writing.

use super::{Context, Fields, Node, Read, Value, Writer};

/// A type that is a YAML mapping. [`record!`] implements it for a struct; an enum whose keys
/// depend on one of them implements it by hand.
pub(crate) trait Record: Sized {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self>;

    fn write_fields(&self, out: &mut Writer);

    /// Refuses keys that do not go together. It is not called for a flattened record.
    fn validate(&self, _: &Context) -> Result<(), String> {
        Ok(())
    }

    /// The tag to write in front of the mapping, such as `!Symbols`.
    fn tag(&self) -> Option<&'static str> {
        None
    }
}

impl<T: Record> Value for T {
    fn read(node: Node<'_>, context: &mut Context) -> Read<Self> {
        let record = Fields::read(node, context, T::read_fields)?;
        record.validate(context).map_err(|message| node.fault(message))?;
        Ok(record)
    }

    fn write(&self, out: &mut Writer) {
        out.mapping(self.tag(), |out| self.write_fields(out));
    }
}

/// Declares structs that are YAML mappings. Keys are read and written in the order given.
///
/// ```text
/// record! {
///     /// Docs.
///     pub struct Symbol, validate = check_symbol {
///         /// Docs.
///         required "Name" name: String,
///         optional "Value" value: Option<u64> => Hex,
///         optional "Type" kind: u8 => Named(&SYMBOL_TYPES),
///         optional "Version" version: u16 = 5,
///         shown "Count" count: u32,
///         flatten common: Common,
///     }
/// }
/// ```
///
/// An `optional` key takes its default (`= ...`, or else the type's) when it is missing, and is
/// left out when it has that value. A `shown` key is optional, but always written. After `=>` comes
/// the [`Codec`](super::Codec). `flatten` takes in the keys of another record.
macro_rules! record {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(, validate = $validate:path)? {$(
            $(#[$field_meta:meta])*
            $mode:ident $($key:literal)? $field:ident: $type:ty $(= $default:expr)? $(=> $codec:expr)?
        ),* $(,)?}
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        // Not every record has a default of its own.
        #[allow(clippy::derivable_impls)]
        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::yaml::record!(@default $type $(, $default)?),)* }
            }
        }

        // A record may have no keys.
        #[allow(unused_variables)]
        impl $crate::yaml::Record for $name {
            fn read_fields(fields: &mut $crate::yaml::Fields<'_, '_>) -> $crate::yaml::Read<Self> {
                Ok(Self {$(
                    $field: $crate::yaml::record!(
                        @read $mode $($key)?, fields, $type,
                        $crate::yaml::record!(@codec $($codec)?),
                        $crate::yaml::record!(@default $type $(, $default)?)
                    ),
                )*})
            }

            fn write_fields(&self, out: &mut $crate::yaml::Writer) {$(
                $crate::yaml::record!(
                    @write $mode $($key)?, out, $type, &self.$field,
                    $crate::yaml::record!(@codec $($codec)?),
                    $crate::yaml::record!(@default $type $(, $default)?)
                );
            )*}

            $(fn validate(&self, context: &$crate::yaml::Context) -> Result<(), String> {
                $validate(self, context)
            })?
        }
    )*};

    (@default $type:ty) => { <$type>::default() };
    (@default $type:ty, $default:expr) => { $default };
    (@codec) => { $crate::yaml::Plain };
    (@codec $codec:expr) => { $codec };

    (@read flatten, $fields:ident, $type:ty, $codec:expr, $default:expr) => {
        <$type as $crate::yaml::Record>::read_fields($fields)?
    };
    (@read required $key:literal, $fields:ident, $type:ty, $codec:expr, $default:expr) => {
        $fields.required::<$type, _>($key, &$codec)?
    };
    (@read $optional:ident $key:literal, $fields:ident, $type:ty, $codec:expr, $default:expr) => {
        match $fields.optional::<$type, _>($key, &$codec)? {
            Some(value) => value,
            None => $default,
        }
    };

    (@write flatten, $out:ident, $type:ty, $value:expr, $codec:expr, $default:expr) => {
        $crate::yaml::Record::write_fields($value, $out)
    };
    (@write optional $key:literal, $out:ident, $type:ty, $value:expr, $codec:expr, $default:expr) => {
        $out.field_unless::<$type, _>($key, $value, &$default, &$codec)
    };
    (@write $always:ident $key:literal, $out:ident, $type:ty, $value:expr, $codec:expr, $default:expr) => {
        $out.field::<$type, _>($key, $value, &$codec)
    };
}

pub(crate) use record;
