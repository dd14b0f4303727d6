//! One diagnostic, in the layout of LLVM's tools.

use super::paint::{Painter, ink};
use crate::{Diagnostic, Excerpt, Severity};

const TAB_WIDTH: usize = 8;

pub(super) fn write(out: &mut Painter, diagnostic: &Diagnostic) {
    let (color, label) = match diagnostic.severity {
        Severity::Error => (ink::RED, "error: "),
        Severity::Remark => (ink::BLUE, "remark: "),
        Severity::Note => (ink::GREY, "note: "),
    };
    let Some(excerpt) = &diagnostic.excerpt else {
        out.text(label).text(&diagnostic.message).text("\n");
        return;
    };
    let Excerpt { file, line, marked, .. } = excerpt;
    out.painted(ink::BOLD, format!("{file}:{line}:{}: ", marked.start + 1));
    out.painted(color, label).painted(ink::BOLD, format!("{}\n", diagnostic.message));
    let (text, marks) = expand_tabs(excerpt);
    out.text(text).text("\n");
    // Columns cannot be lined up under characters of unknown width.
    if excerpt.text.is_ascii() {
        out.ink(ink::GREEN).text(marks.trim_ascii_end()).text("\n").ink(ink::PLAIN);
    }
}

/// The line, and the marks to go under it.
fn expand_tabs(excerpt: &Excerpt) -> (Vec<u8>, Vec<u8>) {
    let (mut text, mut marks) = (Vec::new(), Vec::new());
    for (index, &byte) in excerpt.text.iter().enumerate() {
        let width = if byte == b'\t' { TAB_WIDTH - text.len() % TAB_WIDTH } else { 1 };
        let mark = match index {
            _ if index == excerpt.marked.start => b'^',
            _ if excerpt.marked.contains(&index) => b'~',
            _ => b' ',
        };
        text.resize(text.len() + width, if byte == b'\t' { b' ' } else { byte });
        marks.resize(text.len(), mark);
    }
    if excerpt.marked.start == excerpt.text.len() {
        marks.push(b'^');
    }
    (text, marks)
}
