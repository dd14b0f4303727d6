//! Named constants and flags. A number can stand wherever a name can.

use objlit_formats::Names;

use super::number::read_hex;
use super::{Codec, Context, Integer, Node, Read, Writer, parse_unsigned};

/// A constant that LLVM also takes as a number, so that a wrong name is an `invalid hexN number`.
pub(crate) struct Named(pub(crate) &'static Names);

/// A constant that LLVM takes only by name, so that a wrong one is an `unknown enumerated scalar`.
pub(crate) struct Enumerated(pub(crate) &'static Names);

/// A word of flags, as a list of names. Bits that have none are written as a last number.
pub(crate) struct Flags(pub(crate) &'static Names);

impl<T: Integer> Codec<T> for Named {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<T> {
        read_named(node, &[self.0], None)
    }

    fn write(&self, value: &T, out: &mut Writer) {
        write_named((*value).into(), &[self.0], out);
    }
}

impl<T: Integer> Codec<T> for Enumerated {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<T> {
        read_named(node, &[self.0], Some("unknown enumerated scalar"))
    }

    fn write(&self, value: &T, out: &mut Writer) {
        write_named((*value).into(), &[self.0], out);
    }
}

impl<T: Integer> Codec<T> for Flags {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<T> {
        read_flags(node, &[self.0])
    }

    fn write(&self, value: &T, out: &mut Writer) {
        write_flags((*value).into(), &[self.0], out);
    }
}

/// Reads a name from any of `tables`, or a number. `unknown` is the message for a wrong name.
pub(crate) fn read_named<T: Integer>(
    node: Node<'_>,
    tables: &[&Names],
    unknown: Option<&str>,
) -> Read<T> {
    let text = node.text()?;
    if let Some(value) = tables.iter().find_map(|table| table.value(text)) {
        return T::try_from(value).map_err(|_| node.fault("out of range number"));
    }
    read_hex(node).map_err(|fault| {
        if parse_unsigned(text).is_some() {
            return fault;
        }
        let names = tables.iter().flat_map(|table| table.iter()).map(|constant| constant.name);
        unknown.map_or(fault, |message| node.fault(message)).suggesting(text, names)
    })
}

/// Writes the first name that `tables` have for `value`, or else the number.
pub(crate) fn write_named(value: u64, tables: &[&Names], out: &mut Writer) {
    match tables.iter().find_map(|table| table.name(value)) {
        Some(name) => out.plain(name),
        None => out.hex(value),
    }
}

/// Reads a list of names and numbers, or one number.
pub(crate) fn read_flags<T: Integer>(node: Node<'_>, tables: &[&Names]) -> Read<T> {
    if node.as_text().and_then(parse_unsigned).is_some() {
        return read_hex(node);
    }
    if !node.is_sequence() {
        return Err(node.fault("expected sequence of bit values"));
    }
    let mut word = 0;
    for item in node.items()? {
        word |= read_named::<T>(item, tables, Some("unknown bit value"))?.into();
    }
    T::try_from(word).map_err(|_| node.fault("out of range number"))
}

/// Writes the flags of `tables` that are set in `word`, on one line.
pub(crate) fn write_flags(word: u64, tables: &[&Names], out: &mut Writer) {
    let set = tables.iter().flat_map(|table| table.iter()).filter(|flag| flag.is_set_in(word));
    let unnamed = set.clone().fold(word, |rest, flag| rest & !flag.value);
    let number = (unnamed != 0).then(|| format!("0x{unnamed:X}"));
    out.word_list(set.map(|flag| -> &str { flag.name }).chain(number.as_deref()));
}
