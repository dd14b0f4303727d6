//! The views of `dwarfdump`.

mod abbreviations;
mod attributes;
mod expressions;
mod info;
mod lines;
mod ptx_lines;
mod registers;
mod verification;

use objlit_formats::Names;

use super::output::{Output, Text};
use crate::inspect::dwarf::DebugSections;
use crate::inspect::ptx::Ptx;

pub use verification::verify;

/// Which sections to show.
#[derive(Clone, Copy)]
pub struct Selection {
    pub abbreviations: bool,
    pub info: bool,
    pub lines: bool,
}

/// One file's debug information.
pub struct Subject<'a> {
    pub sections: &'a DebugSections<'a>,
    pub ptx: Option<&'a Ptx<'a>>,
}

/// Shows the selected sections. Returns whether all of them could be read.
pub fn dump(out: &mut Output<'_>, subject: &Subject<'_>, selection: Selection) -> bool {
    type View = fn(&mut Output<'_>, &Subject<'_>, &str) -> bool;
    let views: [(bool, &str, View); 3] = [
        (selection.abbreviations, ".debug_abbrev", abbreviations::dump),
        (selection.info, ".debug_info", info::dump),
        (selection.lines, ".debug_line", lines::dump),
    ];
    let mut is_whole = true;
    for (_, name, view) in views.into_iter().filter(|(is_selected, ..)| *is_selected) {
        for (name, is_wanted) in [(name, true), (&format!("{name}.dwo"), false)] {
            if is_wanted || subject.sections.all(name).any(|section| !section.is_empty()) {
                writeln!(out, "\n{name} contents:");
                is_whole &= view(out, subject, name);
            }
        }
        if let (Some(ptx), ".debug_line") = (subject.ptx, name) {
            ptx_lines::dump(out, ptx);
        }
    }
    is_whole
}

/// Writes a constant's name, or one made of its number, such as `DW_TAG_unknown_4242`.
fn constant(out: &mut Text, names: &Names, kind: &str, value: impl Into<u64>) {
    let value = value.into();
    match names.name(value) {
        Some(name) => out.text(name),
        None => out.text("DW_").text(kind).text("_unknown_").hex(value, 0),
    };
}

/// Writes text in quotes, with C's escapes.
fn quoted(out: &mut Text, text: &[u8]) {
    out.byte(b'"');
    for run in text.split_inclusive(|byte| !matches!(byte, b' '..=b'~') || b"\\\"".contains(byte)) {
        let (&last, plain) = run.split_last().expect("a run is not empty");
        out.text(plain);
        match last {
            b'\\' | b'"' => _ = out.byte(b'\\').byte(last),
            b'\t' => _ = out.text("\\t"),
            b'\n' => _ = out.text("\\n"),
            b' '..=b'~' => _ = out.byte(last),
            _ => write!(out, "\\{last:03o}"),
        }
    }
    out.byte(b'"');
}

/// Reports a part that cannot be read, and returns false.
fn damaged(
    out: &mut Output<'_>,
    section: &str,
    offset: usize,
    cause: impl std::fmt::Display,
) -> bool {
    out.warn(format_args!("{section} at {offset:#x}: {cause}"));
    false
}
