//! How a value is spelt, for reading and for writing.

use super::{Node, Read, Writer};

/// What earlier keys of a document say about the meaning of later ones.
///
/// A codec sets these as it reads or writes the key that gives them.
#[derive(Default)]
pub(crate) struct Context {
    /// ELF's `e_machine`, or COFF's machine.
    pub(crate) machine: u16,
    pub(crate) os_abi: u8,
    pub(crate) abi_version: u8,
    pub(crate) is_64: bool,
    /// The keys that the open mappings have asked for, to suggest in place of a wrong one.
    pub(super) valid_keys: Vec<&'static str>,
}

/// One spelling of a `T`.
pub(crate) trait Codec<T> {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<T>;
    fn write(&self, value: &T, out: &mut Writer);
}

/// A type with a usual spelling, which [`Plain`] uses.
pub(crate) trait Value: Sized {
    fn read(node: Node<'_>, context: &mut Context) -> Read<Self>;
    fn write(&self, out: &mut Writer);
}

/// The usual spelling: decimal numbers, text, block sequences and records.
pub(crate) struct Plain;

impl<T: Value> Codec<T> for Plain {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<T> {
        T::read(node, context)
    }

    fn write(&self, value: &T, out: &mut Writer) {
        value.write(out);
    }
}

/// A codec as a key uses it: one for `T` serves both `T` and `Option<T>`.
///
/// `OPTIONAL` only keeps the two implementations apart, and is always inferred.
pub(crate) trait KeyCodec<T, const OPTIONAL: bool> {
    fn read_key(&self, node: Node<'_>, context: &mut Context) -> Read<T>;
    fn write_key(&self, value: &T, out: &mut Writer);
}

impl<T, C: Codec<T>> KeyCodec<T, false> for C {
    fn read_key(&self, node: Node<'_>, context: &mut Context) -> Read<T> {
        self.read(node, context)
    }

    fn write_key(&self, value: &T, out: &mut Writer) {
        self.write(value, out);
    }
}

impl<T, C: Codec<T>> KeyCodec<Option<T>, true> for C {
    fn read_key(&self, node: Node<'_>, context: &mut Context) -> Read<Option<T>> {
        if node.is_none() { Ok(None) } else { self.read(node, context).map(Some) }
    }

    fn write_key(&self, value: &Option<T>, out: &mut Writer) {
        match value {
            Some(value) => self.write(value, out),
            None => out.plain("<none>"),
        }
    }
}

/// A sequence with one item a line, each spelt by the inner codec.
pub(crate) struct List<C>(pub(crate) C);

/// A sequence in brackets, each item spelt by the inner codec.
pub(crate) struct Flow<C>(pub(crate) C);

fn read_items<T>(codec: &impl Codec<T>, node: Node<'_>, context: &mut Context) -> Read<Vec<T>> {
    let items = node.items()?;
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(codec.read(item, context)?);
    }
    Ok(values)
}

impl<T, C: Codec<T>> Codec<Vec<T>> for List<C> {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<Vec<T>> {
        read_items(&self.0, node, context)
    }

    fn write(&self, values: &Vec<T>, out: &mut Writer) {
        out.sequence(values, |out, value| self.0.write(value, out));
    }
}

impl<T, C: Codec<T>> Codec<Vec<T>> for Flow<C> {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<Vec<T>> {
        read_items(&self.0, node, context)
    }

    fn write(&self, values: &Vec<T>, out: &mut Writer) {
        out.flow_sequence(values, |out, value| self.0.write(value, out));
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(node: Node<'_>, context: &mut Context) -> Read<Self> {
        read_items::<T>(&Plain, node, context)
    }

    fn write(&self, out: &mut Writer) {
        out.sequence(self, |out, value| value.write(out));
    }
}

impl Value for String {
    fn read(node: Node<'_>, _: &mut Context) -> Read<Self> {
        node.text().map(String::from)
    }

    fn write(&self, out: &mut Writer) {
        out.string(self);
    }
}

impl Value for bool {
    fn read(node: Node<'_>, _: &mut Context) -> Read<Self> {
        match node.text()? {
            "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "y" | "Y" | "on" | "On" | "ON" => {
                Ok(true)
            }
            "false" | "False" | "FALSE" | "no" | "No" | "NO" | "n" | "N" | "off" | "Off"
            | "OFF" => Ok(false),
            _ => Err(node.fault("invalid boolean")),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.plain(if *self { "true" } else { "false" });
    }
}

/// Bytes as one string of hex digits.
pub(crate) struct Binary;

impl Codec<Vec<u8>> for Binary {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<Vec<u8>> {
        let text = node.text()?;
        if text.len() % 2 == 1 {
            return Err(node.fault("BinaryRef hex string must contain an even number of nybbles."));
        }
        // The decoder would skip a prefix, which LLVM refuses.
        let has_prefix = matches!(text.as_bytes(), [_, b'x' | b'X', ..]);
        (const_hex::decode(text).ok().filter(|_| !has_prefix))
            .ok_or_else(|| node.fault("BinaryRef hex string must contain only hex digits."))
    }

    fn write(&self, bytes: &Vec<u8>, out: &mut Writer) {
        out.binary(bytes);
    }
}
