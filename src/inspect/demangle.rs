//! Readable symbol names.

use std::borrow::Cow;

/// The readable form of a C++ (Itanium or Microsoft) or Rust name, or else the name as it is.
pub fn demangle(name: &[u8]) -> Cow<'_, [u8]> {
    let readable = str::from_utf8(name).ok().and_then(readable);
    readable.map_or(Cow::Borrowed(name), |text| Cow::Owned(text.into_bytes()))
}

fn readable(name: &str) -> Option<String> {
    if name.starts_with('?') {
        return msvc_demangler::demangle(name, msvc_demangler::DemangleFlags::llvm()).ok();
    }
    match name.trim_start_matches('_').as_bytes().first()? {
        _ if !name.starts_with('_') => None,
        b'Z' => cpp_demangle::Symbol::new(name).ok()?.demangle().ok(),
        b'R' => Some(format!("{:#}", rustc_demangle::try_demangle(name).ok()?)),
        _ => None,
    }
}
