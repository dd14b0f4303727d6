//! `[[NAME]]` and `[[NAME=default]]` macros.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::{Error, Result};

/// How much longer macros may make a description.
const MOST_GROWTH: usize = 256 << 20;

/// Expands the macros of a description. One with no value and no default stays as it is, and what
/// a macro expands to is not expanded again.
pub fn preprocess<'a>(text: &'a str, defines: &BTreeMap<String, String>) -> Result<Cow<'a, str>> {
    let mut expanded = String::new();
    let mut copied = 0;
    // `[[[A]]]` has an opening at two places, so each bracket is tried.
    for open in memchr::memchr_iter(b'[', text.as_bytes()) {
        if open >= copied
            && let Some((value, len)) = expand(&text[open..], defines)
        {
            expanded.push_str(&text[copied..open]);
            expanded.push_str(value);
            copied = open + len;
            if expanded.len() > copied + MOST_GROWTH {
                return Err(Error::invalid("the macros add over 256 MiB to the description"));
            }
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(expanded + &text[copied..]) })
}

/// The value and the length of the macro that `text` starts with.
fn expand<'a>(text: &'a str, defines: &'a BTreeMap<String, String>) -> Option<(&'a str, usize)> {
    let rest = text.strip_prefix("[[")?;
    let (body, after) = rest.split_at(memchr::memchr2(b'[', b']', rest.as_bytes())?);
    let (name, default) =
        body.split_once('=').map_or((body, None), |(name, default)| (name, Some(default)));
    let value = defines.get(name).map(String::as_str).or(default)?;
    after.starts_with("]]").then_some((value, body.len() + 4))
}
