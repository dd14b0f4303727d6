//! `--version-info`.

use objlit_formats::names;

use super::File;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Section, SymbolTable, Table, VersionDefinition, VersionNeed};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};

const INDEX_MASK: u16 = 0x7fff;
/// The only revision of the records that can be read.
const REVISION: u16 = 1;

names! {
    static FLAGS = { Base = 1, Weak = 2, Info = 4 }
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    type View = fn(&mut Printer<'_>, &File<'_>, &Section) -> Result<()>;
    let views: [(_, _, _, View); 3] = [
        (SHT_GNU_versym, "Version symbols", "VersionSymbols", print_symbols),
        (SHT_GNU_verdef, "Version definition", "VersionDefinitions", print_definitions),
        (SHT_GNU_verneed, "Version needs", "VersionRequirements", print_needs),
    ];
    for (kind, title, label, view) in views {
        let section = file.elf.sections_of_type(kind).next();
        let show = |p: &mut Printer<'_>| {
            let result = view(p, file, section?);
            p.out.or_warn(result)
        };
        if !file.is_gnu() {
            p.list(label, show);
        } else if let Some(section) = section {
            print_title(&mut p.out, file, section, title);
            show(p).map(|()| p.out.newline());
        }
    }
}

fn print_title(out: &mut Output<'_>, file: &File<'_>, section: &Section, title: &str) {
    let count = if section.kind == SHT_GNU_versym { section.size / 2 } else { section.info.into() };
    let name = file.section_name(out, section);
    writeln!(out.text(title).text(" section '").text(name), "' contains {count} entries:");
    let linked =
        out.or_warn(linked_section(file, section)).map(|linked| file.section_name(out, linked));
    write!(
        out,
        " Addr: {:016x}  Offset: {:#08x}  Link: {} (",
        section.address, section.offset, section.link
    );
    out.text(linked.unwrap_or(b"<corrupt>")).text(")\n");
}

fn linked_section<'f>(file: &'f File<'_>, section: &Section) -> Result<&'f Section> {
    file.elf.section(section.link).map_err(|error| invalid_link(file, section, error))
}

fn invalid_link(file: &File<'_>, section: &Section, error: Error) -> Error {
    error.context(format_args!("invalid section linked to {}", file.elf.describe(section)))
}

fn linked_symbols<'a>(file: &File<'a>, section: &Section) -> Result<SymbolTable<'a>> {
    let (linked, name) = (linked_section(file, section)?, file.elf.describe(section));
    if linked.kind != SHT_DYNSYM {
        let kind = file.elf.section_type_name(linked);
        return Err(invalid_link(
            file,
            section,
            Error::new(format_args!("expected SHT_DYNSYM, but got {kind}")),
        ));
    }
    file.elf.linked_strings(linked).map_err(|error| {
        error
            .context(format_args!("can't get a string table for the symbol table linked to {name}"))
    })?;
    file.elf
        .symbol_table(linked)
        .map_err(|error| error.context(format_args!("unable to read symbols from the {name}")))
}

fn print_symbols(p: &mut Printer<'_>, file: &File<'_>, section: &Section) -> Result<()> {
    let name = file.elf.describe(section);
    if !section.offset.is_multiple_of(2) {
        return Err(Error::new(format_args!("the {name} is misaligned")));
    }
    let entries = file.elf.section_table::<u16>(section);
    let entries =
        entries.map_err(|error| error.context(format_args!("cannot read content of {name}")))?;
    let table = p.out.or_warn(linked_symbols(file, section)).filter(|table| {
        let (count, symbols) = (entries.len(), table.symbols.len());
        if count != symbols {
            p.out.warn(format_args!(
                "{name}: the number of entries ({count}) does not match the number of symbols \
                 ({symbols}) in the symbol table with index {}",
                section.link
            ));
        }
        count == symbols
    });
    if file.is_gnu() {
        print_gnu_symbols(&mut p.out, file, section, entries);
    } else if let Some(table) = table {
        let mut name = Vec::new();
        for (entry, symbol) in entries.iter().zip(table.symbols.iter()) {
            p.object("Symbol", |p| {
                p.number("Version", entry & INDEX_MASK);
                file.full_symbol_name(&mut p.out, (&table, true), &symbol, &mut name);
                p.string("Name", &name);
            });
        }
    }
    Ok(())
}

fn print_gnu_symbols(
    out: &mut Output<'_>,
    file: &File<'_>,
    section: &Section,
    entries: Table<'_, u16>,
) {
    const IN_ROW: usize = 4;
    let versions = out.or_warn(file.versions());
    let name = |(index, entry)| -> Option<&[u8]> {
        let version = match entry {
            0 => return Some(b"*local*"),
            1 => return Some(b"*global*"),
            _ => versions?.get(entry, &Default::default()),
        };
        let context = format_args!(
            "unable to get a version for entry {index} of {}",
            file.elf.describe(section)
        );
        Some(out.or_warn(version.map_err(|error| error.context(context)))?.name)
    };
    let names: Vec<_> = entries.iter().enumerate().map(name).collect();
    for (row, names) in names.chunks(IN_ROW).enumerate() {
        let out = out.spaces(2).hex((row * IN_ROW) as u64, 3).byte(b':');
        for (name, entry) in
            names.iter().zip((row * IN_ROW..).map_while(|index| entries.get(index)))
        {
            let name = name.unwrap_or(b"<corrupt>");
            out.hex_right((entry & INDEX_MASK).into(), 4).byte(if entry > INDEX_MASK {
                b'h'
            } else {
                b' '
            });
            out.byte(b'(').text(name).byte(b')').spaces(11usize.saturating_sub(name.len()));
        }
        out.newline();
    }
}

fn flag_words(flags: u16) -> String {
    let known = FLAGS
        .iter()
        .filter(|flag| flag.is_set_in(flags.into()))
        .map(|flag| flag.name.to_uppercase());
    let words: Vec<_> = known.chain((flags > 7).then(|| "<unknown>".into())).collect();
    if flags == 0 { "none".into() } else { words.join(" | ") }
}

fn print_definitions(p: &mut Printer<'_>, file: &File<'_>, section: &Section) -> Result<()> {
    for definition in file.elf.version_definitions(section)? {
        match file.is_gnu() {
            true => print_gnu_definition(&mut p.out, &definition),
            false => p.object("Definition", |p| print_definition(p, &definition)),
        }
    }
    Ok(())
}

fn print_gnu_definition(out: &mut Output<'_>, definition: &VersionDefinition<'_>) {
    let VersionDefinition { offset, flags, index, names, .. } = definition;
    let (flags, count) = (flag_words(*flags), names.len());
    write!(
        out,
        "  {offset:#06x}: Rev: {REVISION}  Flags: {flags}  Index: {index}  Cnt: {count}  Name: "
    );
    out.text(definition.name()).newline();
    for (number, parent) in names.iter().enumerate().skip(1) {
        // LLVM shows the offset that an entry links to.
        write!(out, "  {:#06x}: Parent {number}: ", names.get(number + 1).unwrap_or(parent).offset);
        out.text(&parent.name).newline();
    }
}

fn print_definition(p: &mut Printer<'_>, definition: &VersionDefinition<'_>) {
    p.number("Version", REVISION);
    p.flags("Flags", definition.flags, FLAGS.iter());
    p.number("Index", definition.index);
    p.number("Hash", definition.hash);
    p.string("Name", definition.name());
    p.string_list("Predecessors", definition.names.iter().skip(1).map(|parent| &parent.name));
}

fn print_needs(p: &mut Printer<'_>, file: &File<'_>, section: &Section) -> Result<()> {
    let strings = p.out.or_warn(file.elf.linked_strings(section)).unwrap_or_default();
    for need in file.elf.version_needs(section, strings)? {
        match file.is_gnu() {
            true => print_gnu_need(&mut p.out, &need),
            false => p.object("Dependency", |p| print_need(p, &need)),
        }
    }
    Ok(())
}

fn print_gnu_need(out: &mut Output<'_>, need: &VersionNeed<'_>) {
    write!(out, "  {:#06x}: Version: {REVISION}  File: ", need.offset);
    writeln!(out.text(&need.file), "  Cnt: {}", need.versions.len());
    for version in &need.versions {
        write!(out, "  {:#06x}:   Name: ", version.offset);
        writeln!(
            out.text(version.name),
            "  Flags: {}  Version: {}",
            flag_words(version.flags),
            version.index
        );
    }
}

fn print_need(p: &mut Printer<'_>, need: &VersionNeed<'_>) {
    p.number("Version", REVISION);
    p.number("Count", need.versions.len());
    p.string("FileName", &need.file);
    p.list("Entries", |p| {
        for version in &need.versions {
            p.object("Entry", |p| {
                p.number("Hash", version.hash);
                p.flags("Flags", version.flags, FLAGS.iter());
                p.number("Index", version.index);
                p.string("Name", version.name);
            });
        }
    });
}
