//! The YAML layer: text to a tree with positions, the tree to typed values, and values to text.
//!
//! [`record!`] declares a mapping's keys once, for both directions. A [`Codec`] says how one value
//! is spelt.

mod codec;
mod constants;
mod documents;
mod fault;
mod fields;
mod number;
mod quick;
mod quoting;
mod record;
#[cfg(test)]
mod tests;
mod tree;
mod writer;

pub(crate) use codec::{Binary, Codec, Context, Flow, List, Plain, Value};
pub(crate) use constants::{
    Enumerated, Flags, Named, read_flags, read_named, write_flags, write_named,
};
pub(crate) use documents::find_document;
pub(crate) use fault::{Fault, Read};
pub(crate) use fields::Fields;
pub(crate) use number::{Hex, Integer, parse_signed, parse_unsigned};
pub(crate) use record::{Record, record};
pub(crate) use tree::{Node, Tree};
pub(crate) use writer::Writer;
