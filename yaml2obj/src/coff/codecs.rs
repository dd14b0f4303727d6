//! Spellings that only COFF has.

use objlit_formats::Names;
use objlit_formats::coff::{MACHINES, relocation_types};

use crate::yaml::{Binary, Codec, Context, Enumerated, Integer, Node, Read, Value, Writer};

/// The machine, on which the names of relocations and registers depend.
pub(super) struct Machine;

impl Codec<u16> for Machine {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u16> {
        context.machine = Enumerated(&MACHINES).read(node, context)?;
        Ok(context.machine)
    }

    fn write(&self, machine: &u16, out: &mut Writer) {
        out.context.machine = *machine;
        Enumerated(&MACHINES).write(machine, out);
    }
}

/// A constant that is written in decimal if it has no name.
pub(super) struct NamedOrDecimal(pub(super) &'static Names);

impl<T: Integer + Value> Codec<T> for NamedOrDecimal {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<T> {
        Enumerated(self.0).read(node, context)
    }

    fn write(&self, value: &T, out: &mut Writer) {
        match self.0.name((*value).into()) {
            Some(name) => out.plain(name),
            None => value.write(out),
        }
    }
}

/// A relocation type of the document's machine.
pub(super) struct RelocationType;

impl RelocationType {
    fn of(context: &Context) -> NamedOrDecimal {
        NamedOrDecimal(relocation_types(context.machine).unwrap_or(&Names::EMPTY))
    }
}

impl Codec<u16> for RelocationType {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u16> {
        Self::of(context).read(node, context)
    }

    fn write(&self, value: &u16, out: &mut Writer) {
        Self::of(&out.context).write(value, out);
    }
}

/// The eight bytes of a name field.
pub(super) struct NameField;

impl Codec<[u8; 8]> for NameField {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<[u8; 8]> {
        Binary.read(node, context)?.try_into().map_err(|_| node.fault("a name field has 8 bytes"))
    }

    fn write(&self, field: &[u8; 8], out: &mut Writer) {
        out.binary(field);
    }
}
