//! `--section-groups`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::File;
use super::file::UNKNOWN;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Section, Symbol};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

struct Group<'a> {
    section: Section,
    name: &'a [u8],
    signature: Cow<'a, [u8]>,
    flags: u32,
    /// The index and name of each section.
    members: Vec<(u32, &'a [u8])>,
}

/// From the index of a section to that of the first group that has it.
type Owners = FxHashMap<u32, u32>;

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let print_all = |p: &mut Printer<'_>| {
        let sections = file.elf.sections_of_type(SHT_GROUP);
        let groups: Vec<_> = sections.map(|section| read(&mut p.out, file, section)).collect();
        let mut owners = Owners::default();
        for group in &groups {
            match file.is_gnu() {
                true => print_gnu(&mut p.out, group, &mut owners),
                false => p.object("Group", |p| print_fields(p, group, &mut owners)),
            }
        }
        match file.is_gnu() {
            _ if !groups.is_empty() => {}
            true => p.remark("There are no section groups in this file."),
            false => p.remark("There are no group sections in the file."),
        }
    };
    if file.is_gnu() { print_all(p) } else { p.object("Groups", print_all) }
}

fn read<'a>(out: &mut Output<'_>, file: &File<'a>, section: &Section) -> Group<'a> {
    let described = file.elf.describe(section);
    let signature =
        file.options.symbol_name(out.or_warn(signature(file, section)).unwrap_or(UNKNOWN));
    let words = match file.elf.section_table::<u32>(section) {
        Err(error) => Err(format!("unable to get the content of the {described}: {error}")),
        Ok(words) if words.is_empty() => Err(format!(
            "unable to read the section group flag from the {described}: the section is empty"
        )),
        Ok(words) => Ok(words),
    };
    let mut words = out.or_warn(words).unwrap_or_default().iter();
    let (name, flags) = (file.section_name(out, section), words.next().unwrap_or(0));
    let member = |index| match file.elf.section(index) {
        Ok(member) => (index, file.section_name(out, member)),
        Err(error) => {
            out.warn(format_args!(
                "unable to get the section with index {index} when dumping the {described}: {error}"
            ));
            (index, UNKNOWN)
        }
    };
    Group { section: *section, name, signature, flags, members: words.map(member).collect() }
}

fn signature<'a>(file: &File<'a>, group: &Section) -> Result<&'a [u8]> {
    let elf = &file.elf;
    let missing = |what, section, error: Error| {
        error.context(format_args!("unable to get the {what} for {}", elf.describe(section)))
    };
    let symbols = elf.section(group.link).map_err(|error| missing("symbol table", group, error))?;
    let symbol: Symbol = elf
        .section_entry(symbols, group.info)
        .map_err(|error| missing("signature symbol", group, error))?;
    let strings =
        elf.symbol_strings(symbols).map_err(|error| missing("string table", symbols, error))?;
    symbol.name_in(strings).map_err(|error| {
        error
            .context(format_args!("unable to get the name of the symbol with index {}", group.info))
    })
}

fn type_name(group: &Group<'_>) -> &'static str {
    if group.flags & GRP_COMDAT != 0 { "COMDAT" } else { "(unknown)" }
}

fn check_owner(out: &mut Output<'_>, group: &Group<'_>, member: u32, owners: &mut Owners) {
    let (index, owner) =
        (group.section.index, *owners.entry(member).or_insert(group.section.index));
    if owner != index {
        out.warn(format_args!(
            "section with index {member}, included in the group section with index {owner}, was \
             also found in the group section with index {index}"
        ));
    }
}

fn print_gnu(out: &mut Output<'_>, group: &Group<'_>, owners: &mut Owners) {
    write!(out, "\n{} group section [{:5}] `", type_name(group), group.section.index);
    out.text(group.name).text("' [").text(&group.signature);
    writeln!(out, "] contains {} sections:\n   [Index]    Name", group.members.len());
    for &(index, name) in &group.members {
        check_owner(out, group, index, owners);
        out.text("   [").decimal_right(index, 5).text("]   ").text(name).newline();
    }
}

fn print_fields(p: &mut Printer<'_>, group: &Group<'_>, owners: &mut Owners) {
    p.named_number("Name", group.name, group.section.name);
    p.number("Index", group.section.index);
    p.number("Link", group.section.link);
    p.number("Info", group.section.info);
    p.named_hex("Type", type_name(group), group.flags);
    p.string("Signature", &group.signature);
    p.list(if p.is_json() { "GroupSections" } else { "Section(s) in group" }, |p| {
        for &(index, name) in &group.members {
            check_owner(&mut p.out, group, index, owners);
            if !p.is_json() {
                p.named_number("", name, index);
                continue;
            }
            p.object("", |p| {
                p.string("Name", name);
                p.number("Index", index);
            });
        }
    });
}
