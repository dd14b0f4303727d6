//! `--string-dump` and `--hex-dump`, for every format.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;

use objlit_harness::tool::Stop;

use super::Options;
use crate::inspect::Result;
use crate::views::output::{Output, Printer, Text};

const BYTES_IN_ROW: usize = 16;

/// A section that the flags may select.
pub struct Candidate<'a> {
    /// Its number: from 0 in ELF, and from 1 in the other formats.
    pub number: u64,
    pub name: Result<&'a [u8]>,
    pub address: u64,
}

/// Prints the string dumps and then the hex dumps. `sections` is called only if there are any.
///
/// `read` gives the contents of the section with a number, and may warn.
pub fn print_contents<'a>(
    p: &mut Printer<'_>,
    options: &Options,
    sections: impl Fn() -> Vec<Candidate<'a>>,
    read: impl Fn(&mut Output<'_>, u64) -> Result<Cow<'a, [u8]>>,
) -> std::result::Result<(), Stop> {
    type Dump = fn(&mut Printer<'_>, u64, &[u8]);
    let dumps: [(_, _, Dump); 2] =
        [("String", &options.string_dump, print_strings), ("Hex", &options.hex_dump, print_hex)];
    for (kind, wanted, print) in dumps.into_iter().filter(|(_, wanted, _)| !wanted.is_empty()) {
        let print_section = |p: &mut Printer<'_>, name: &[u8], section: Candidate<'_>| {
            match p.is_json() {
                true => p.string("Section", name),
                false => {
                    _ = p
                        .out
                        .newline()
                        .text(kind)
                        .text(" dump of section '")
                        .text(name)
                        .text("':\n")
                }
            }
            let bytes = read(&mut p.out, section.number).map_err(|error| p.out.error(error))?;
            print(p, section.address, &bytes);
            Ok::<_, Stop>(())
        };
        let mut selected = select(p, sections(), wanted)?.into_iter();
        p.json_list(&format!("{kind}Dumps"), |p| {
            selected
                .try_for_each(|(name, section)| p.json_object(|p| print_section(p, name, section)))
        })?;
    }
    Ok(())
}

/// The sections that have a wanted name or number, in the order of the file.
fn select<'a>(
    p: &mut Printer<'_>,
    sections: Vec<Candidate<'a>>,
    wanted: &[OsString],
) -> std::result::Result<Vec<(&'a [u8], Candidate<'a>)>, Stop> {
    let (mut names, mut numbers) = (BTreeMap::new(), BTreeMap::new());
    for word in wanted {
        match word
            .to_str()
            .and_then(objlit_formats::parse_unsigned)
            .filter(|&number| number <= u32::MAX.into())
        {
            Some(number) => numbers.insert(number, false),
            None => names.insert(word.as_encoded_bytes(), false),
        };
    }
    let mut selected = Vec::new();
    for section in sections {
        let name = section.name.clone().map_err(|error| p.out.error(error))?;
        let by_name = names.get_mut(name).map(|found| *found = true);
        let by_number = numbers.get_mut(&section.number).map(|found| *found = true);
        if by_name.or(by_number).is_some() {
            selected.push((name, section));
        }
    }
    for (name, _) in names.iter().filter(|(_, found)| !**found) {
        p.out
            .warn_again(format_args!("could not find section '{}'", String::from_utf8_lossy(name)));
    }
    for (number, _) in numbers.iter().filter(|(_, found)| !**found) {
        p.out.warn_again(format_args!("could not find section {number}"));
    }
    Ok(selected)
}

/// The parts of `bytes` that end in NUL, and any rest, with their offsets.
pub fn split_strings(bytes: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    bytes.split_inclusive(|&byte| byte == 0).scan(0, |next, string| {
        let offset = std::mem::replace(next, *next + string.len() as u64);
        Some((offset, string.strip_suffix(&[0]).unwrap_or(string)))
    })
}

fn print_strings(p: &mut Printer<'_>, _: u64, bytes: &[u8]) {
    let strings = split_strings(bytes).filter(|(_, string)| !string.is_empty());
    match p.is_json() {
        true => p.list("Strings", |p| {
            strings.for_each(|(offset, string)| p.named_hex("", string, offset))
        }),
        false => strings.for_each(|(offset, string)| print_string(&mut p.out, offset, string)),
    }
}

/// One row of a list of strings: `[    1f] text`.
pub fn print_string(out: &mut Text, offset: u64, string: &[u8]) {
    out.byte(b'[').hex_right(offset, 6).text("] ").printable(string).newline();
}

fn print_hex(p: &mut Printer<'_>, address: u64, bytes: &[u8]) {
    if p.is_json() {
        p.number("Address", address);
        return p.number_list("Bytes", bytes.iter().copied());
    }
    for (index, row) in bytes.chunks(BYTES_IN_ROW).enumerate() {
        let out = p.out.text("0x").hex(address.wrapping_add((index * BYTES_IN_ROW) as u64), 8);
        let characters = out.column() + 37;
        for group in row.chunks(4) {
            out.byte(b' ').hex_bytes(group);
        }
        out.pad_to(characters).printable(row).newline();
    }
}
