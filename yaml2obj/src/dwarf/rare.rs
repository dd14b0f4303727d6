//! Keys that few records have.

use crate::yaml::{Fields, Read, Record, Writer};

/// Keys that are flattened into a record as an `Option<Box<Self>>`. A program has millions of
/// values and line opcodes, so the size of those records decides the time and the memory.
pub(crate) trait Rare: Record {
    fn is_empty(&self) -> bool;

    fn boxed(self) -> Option<Box<Self>> {
        (!self.is_empty()).then(|| Box::new(self))
    }
}

impl<T: Rare> Record for Option<Box<T>> {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        T::read_fields(fields).map(T::boxed)
    }

    fn write_fields(&self, out: &mut Writer) {
        if let Some(rare) = self {
            rare.write_fields(out);
        }
    }
}
