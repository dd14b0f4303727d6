//! Readable symbol names, spelled as LLVM spells them.
//!
//! ```
//! use objlit::inspect::demangle::demangle;
//!
//! assert_eq!(*demangle(b"_ZN3geo3BoxIsLj2EE4growEv"), *b"geo::Box<short, 2u>::grow()");
//! assert_eq!(*demangle(b"main"), *b"main");
//! ```

mod itanium;
mod microsoft;

use std::borrow::Cow;

/// The work that each byte of a name may cause. Names refer back to their own parts, and so can
/// stand for exponentially long text.
const WORK_PER_BYTE: usize = 400;
/// A longer name is left as it is.
const MAX_LENGTH: usize = 256 << 10;

/// The readable form of a C++ (Itanium or Microsoft) or Rust name, or else the name as it is.
pub fn demangle(name: &[u8]) -> Cow<'_, [u8]> {
    let may_be_mangled =
        matches!(name.first(), Some(b'_' | b'.' | b'?')) && name.len() <= MAX_LENGTH;
    let readable = may_be_mangled.then(|| str::from_utf8(name).ok().and_then(readable)).flatten();
    readable.map_or(Cow::Borrowed(name), |text| Cow::Owned(text.into_bytes()))
}

fn readable(name: &str) -> Option<String> {
    if name.starts_with('?') {
        return microsoft::demangle(name);
    }
    match name.strip_prefix('.') {
        // PowerPC puts a dot before the name of a function's code.
        Some(name) => Some(format!(".{}", itanium::demangle(name).or_else(|| rust(name))?)),
        // Mach-O puts an underscore before every name.
        None => itanium::demangle(name).or_else(|| rust(name)).or_else(|| rust(&name[1..])),
    }
}

fn rust(name: &str) -> Option<String> {
    let (name, suffix) = name.split_at(name.find('.').unwrap_or(name.len()));
    let symbol = name.starts_with("_R").then(|| rustc_demangle::try_demangle(name).ok())??;
    Some(if suffix.is_empty() { format!("{symbol:#}") } else { format!("{symbol:#} ({suffix})") })
}

#[cfg(test)]
mod tests;
