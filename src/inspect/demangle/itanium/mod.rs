//! C++ names, as the Itanium C++ ABI mangles them.
//!
//! The `cpp_demangle` crate has GNU's spelling and loses parts of parameter packs, so existing
//! CHECK lines would not match it. Here a name is parsed into a [`tree`] of mostly plain text,
//! which keeps only the structure that printing needs.

mod expressions;
mod literals;
mod names;
mod operators;
mod parser;
mod printer;
mod templates;
mod tree;
mod types;

use parser::Parser;

/// The readable form of `mangled`, unless it is not such a name.
pub(super) fn demangle(mangled: &str) -> Option<String> {
    let body = mangled.trim_start_matches('_');
    let mut parser = Parser::new(body.strip_prefix('Z')?);
    let root = match mangled.len() - body.len() {
        1 | 2 => parser.symbol()?,
        3 | 4 => parser.block()?,
        _ => return None,
    };
    parser.tree.print(root, mangled.len())
}
