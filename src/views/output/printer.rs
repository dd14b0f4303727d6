//! Labelled values in nested scopes, written as LLVM's indented text or as JSON.

use std::fmt::Display;

use objlit_formats::Constant;

use super::json::{Json, Scope};
use super::{Output, Text};

const BYTES_IN_ROW: usize = 16;

/// How a [`Printer`] writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// `Label: value` lines.
    Llvm,
    /// JSON on one line.
    Json,
    /// Indented JSON.
    PrettyJson,
}

/// The structured printer. An empty label stands for none. Its JSON is valid whatever is printed.
pub struct Printer<'a> {
    /// For warnings, and for text that is written only when [`Printer::is_json`] is false.
    pub out: Output<'a>,
    depth: usize,
    json: Option<Json>,
}

impl<'a> Printer<'a> {
    /// A printer with no scope open.
    pub fn new(out: Output<'a>, syntax: Syntax) -> Self {
        let json = (syntax != Syntax::Llvm).then(|| Json::new(syntax == Syntax::PrettyJson));
        Self { out, depth: 0, json }
    }

    /// Whether it writes JSON.
    pub fn is_json(&self) -> bool {
        self.json.is_some()
    }

    /// `Label {` ... `}`.
    pub fn object<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        self.open_object(label);
        let result = body(self);
        self.close_object();
        result
    }

    /// `Label [` ... `]`.
    pub fn list<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        self.open(label, Scope::List, "[\n");
        let result = body(self);
        self.close("]\n");
        result
    }

    /// The first half of [`Printer::object`].
    pub fn open_object(&mut self, label: &str) {
        self.open(label, Scope::Object, "{\n");
    }

    /// The second half of [`Printer::object`].
    pub fn close_object(&mut self) {
        self.close("}\n");
    }

    /// A list in JSON, where keys may not repeat, and no scope at all in text.
    pub fn json_list<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        if self.is_json() { self.list(label, body) } else { body(self) }
    }

    /// An object with no label in JSON, and no scope at all in text.
    pub fn json_object<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        if self.is_json() { self.object("", body) } else { body(self) }
    }

    /// A line for a reader, which JSON leaves out.
    pub fn remark(&mut self, text: &str) {
        if !self.is_json() {
            self.string("", text);
        }
    }

    /// One indented line of free text, which `write` does not end. In JSON it is a string.
    #[inline]
    pub fn line(&mut self, write: impl FnOnce(&mut Text)) {
        self.text("", write);
    }

    /// `Label: ` and what `write` adds. In JSON it is a string.
    #[inline]
    pub fn text(&mut self, label: &str, write: impl FnOnce(&mut Text)) {
        if self.is_json() {
            let mut text = Text::default();
            write(&mut text);
            return self.string(label, text.as_bytes());
        }
        let out = self.label(label);
        write(out);
        out.newline();
    }

    /// `Label: text`.
    pub fn string(&mut self, label: &str, value: impl AsRef<[u8]>) {
        match &mut self.json {
            Some(json) => json.string(&mut self.out, label, value.as_ref()),
            None => _ = self.label(label).text(value).newline(),
        }
    }

    /// `Label: text`, for a value that formats itself.
    pub fn display(&mut self, label: &str, value: impl Display) {
        self.text(label, |out| write!(out, "{value}"));
    }

    /// `Label: 31`.
    #[inline]
    pub fn number(&mut self, label: &str, value: impl itoa::Integer) {
        self.scalar(label, itoa::Buffer::new().format(value));
    }

    /// `Label: 0x1F`.
    #[inline]
    pub fn hex(&mut self, label: &str, value: impl Into<u64>) {
        match self.json {
            Some(_) => self.number(label, value.into()),
            None => _ = self.label(label).prefixed_hex(value).newline(),
        }
    }

    /// `Label:  66.7`. JSON has 17 significant digits.
    pub fn percentage(&mut self, label: &str, value: f32) {
        if !self.is_json() {
            return self.scalar(label, &format!("{value:5.1}"));
        }
        let decimals = if value > 0.0 { 16.0 - value.log10().floor() } else { 1.0 };
        let digits = format!("{value:.*}", decimals as usize);
        self.scalar(label, digits.trim_end_matches('0').trim_end_matches('.'));
    }

    /// `Label: Yes` or `Label: No`.
    pub fn boolean(&mut self, label: &str, value: bool) {
        let words = if self.is_json() { ["false", "true"] } else { ["No", "Yes"] };
        self.scalar(label, words[usize::from(value)]);
    }

    /// `Label: name (31)`.
    #[inline]
    pub fn named_number(&mut self, label: &str, name: impl AsRef<[u8]>, value: impl itoa::Integer) {
        if self.is_json() {
            return self.object(label, |p| {
                p.string("Name", name);
                p.number("Value", value);
            });
        }
        self.label(label).text(name).text(" (").decimal(value).text(")\n");
    }

    /// `Label: name (0x1F)`.
    #[inline]
    pub fn named_hex(&mut self, label: &str, name: impl AsRef<[u8]>, value: impl Into<u64>) {
        match self.json {
            Some(_) => self.named_number(label, name, value.into()),
            None => _ = self.label(label).text(name).text(" (").prefixed_hex(value).text(")\n"),
        }
    }

    /// `Label: name (0x1F)`, or `Label: 0x1F` for a value with no name.
    #[inline]
    pub fn enumeration(&mut self, label: &str, name: Option<&str>, value: impl Into<u64>) {
        match name {
            Some(name) => self.named_hex(label, name, value),
            None => self.hex(label, value),
        }
    }

    /// The flags among `known` that are set in `value`, sorted by name. Zero is never shown.
    pub fn flags(
        &mut self,
        label: &str,
        value: impl Into<u64>,
        known: impl IntoIterator<Item = Constant>,
    ) {
        let value = value.into();
        let is_set = |flag: &Constant| flag.value != 0 && flag.is_set_in(value);
        let mut set: Vec<_> = known.into_iter().filter(is_set).collect();
        set.sort_by_key(|flag| flag.name);
        self.flag_list(label, value, |p| {
            set.iter().for_each(|flag| p.named_hex("", flag.name, flag.value));
        });
    }

    /// Each bit that is set in `value`, for flags with no names.
    pub fn bits(&mut self, label: &str, value: impl Into<u64>) {
        let value = value.into();
        let set = (0..u64::BITS).map(|bit| 1 << bit).filter(|bit| value & bit != 0);
        self.flag_list(label, value, |p| set.for_each(|bit| p.hex("", bit)));
    }

    /// `Label [ (0x1F)` ... `]`, around the unlabelled values that `body` prints.
    pub fn flag_list(&mut self, label: &str, value: u64, body: impl FnOnce(&mut Self)) {
        if self.is_json() {
            return self.object(label, |p| {
                p.number("Value", value);
                p.list("Flags", body);
            });
        }
        self.indent().text(label).text(" [ (").prefixed_hex(value).text(")\n");
        self.depth += 1;
        body(self);
        self.close("]\n");
    }

    /// `Label: [1, 31]`.
    pub fn number_list(&mut self, label: &str, values: impl IntoIterator<Item: Into<u64>>) {
        self.inline_list(
            label,
            values,
            |out, value| out.decimal(value.into()),
            |p, value| p.hex("", value),
        );
    }

    /// `Label: [0x1, 0x1F]`.
    pub fn hex_list(&mut self, label: &str, values: impl IntoIterator<Item: Into<u64>>) {
        self.inline_list(
            label,
            values,
            |out, value| out.prefixed_hex(value),
            |p, value| p.hex("", value),
        );
    }

    /// `Label: [one, two]`.
    pub fn string_list(&mut self, label: &str, values: impl IntoIterator<Item: AsRef<[u8]>>) {
        self.inline_list(
            label,
            values,
            |out, value| out.text(value),
            |p, value| p.string("", value),
        );
    }

    /// `Label: (01 1F)`, or a block if there are more bytes than fit in a row.
    pub fn binary(&mut self, label: &str, bytes: &[u8]) {
        if self.is_json() || bytes.len() > BYTES_IN_ROW {
            return self.binary_block(label, bytes);
        }
        let out = self.label(label).byte(b'(');
        for (index, &byte) in bytes.iter().enumerate() {
            out.spaces(index.min(1)).upper_hex(byte, 2);
        }
        out.text(")\n");
    }

    /// `Label (` ... `)`, around rows of offset, bytes and their characters.
    pub fn binary_block(&mut self, label: &str, bytes: &[u8]) {
        if self.is_json() {
            return self.object(label, |p| {
                p.number("Offset", 0);
                p.number_list("Bytes", bytes.iter().copied());
            });
        }
        self.indent().text(label).text(" (\n");
        self.depth += 1;
        // LLVM sizes the offsets by the end of the last whole row, rounded up to a power of two.
        let end = bytes.len() / BYTES_IN_ROW * BYTES_IN_ROW;
        let width = (end.next_power_of_two().ilog2() as usize).div_ceil(4).max(4);
        for (index, row) in bytes.chunks(BYTES_IN_ROW).enumerate() {
            let out = self.indent().upper_hex((index * BYTES_IN_ROW) as u64, width).byte(b':');
            let characters = out.column() + 38;
            for group in row.chunks(4) {
                let word = group.iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
                out.byte(b' ').upper_hex(word, 2 * group.len());
            }
            out.pad_to(characters).byte(b'|').printable(row).text("|\n");
        }
        self.close(")\n");
    }

    fn inline_list<T>(
        &mut self,
        label: &str,
        values: impl IntoIterator<Item = T>,
        write: fn(&mut Text, T) -> &mut Text,
        print_json: fn(&mut Self, T),
    ) {
        let values = values.into_iter();
        if self.is_json() {
            return self.list(label, |p| values.for_each(|value| print_json(p, value)));
        }
        let out = self.label(label).byte(b'[');
        for (index, value) in values.enumerate() {
            write(out.text(if index == 0 { "" } else { ", " }), value);
        }
        out.text("]\n");
    }

    #[inline]
    fn scalar(&mut self, label: &str, value: &str) {
        match &mut self.json {
            Some(json) => json.scalar(&mut self.out, label, value),
            None => _ = self.label(label).text(value).newline(),
        }
    }

    fn open(&mut self, label: &str, scope: Scope, bracket: &str) {
        match &mut self.json {
            Some(json) => json.open(&mut self.out, label, scope),
            None => _ = self.indent().text(label).spaces(label.len().min(1)).text(bracket),
        }
        self.depth += 1;
    }

    fn close(&mut self, bracket: &str) {
        self.depth -= 1;
        match &mut self.json {
            Some(json) => json.close(&mut self.out),
            None => _ = self.indent().text(bracket),
        }
    }

    #[inline]
    fn indent(&mut self) -> &mut Text {
        self.out.spaces(2 * self.depth)
    }

    #[inline]
    fn label(&mut self, label: &str) -> &mut Text {
        let out = self.indent();
        if label.is_empty() { out } else { out.text(label).text(": ") }
    }
}
