//! The sections in which a compiler speaks to the linker.

use gimli::{EndianSlice, LittleEndian, Reader};

use super::File;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Encoding, Fields, Record, Section};
use crate::inspect::{Error, Result};
use crate::views::output::{Output, Printer};
use crate::views::readobj::contents::split_strings;

/// The strings of a section that ends in NUL, with their offsets.
fn strings(bytes: &[u8]) -> Result<impl Iterator<Item = (u64, &[u8])> + Clone> {
    if bytes.last().is_some_and(|&last| last != 0) {
        return Err(Error::new("the content is not null-terminated"));
    }
    Ok(split_strings(bytes))
}

fn warn_broken(out: &mut Output<'_>, file: &File<'_>, section: &Section, cause: Error) {
    let kind = file.elf.section_type_name(section);
    out.warn(format_args!("{kind} section at index {} is broken: {cause}", section.index));
}

/// `--dependent-libraries`.
pub fn print_dependent_libraries(p: &mut Printer<'_>, file: &File<'_>) {
    let sections = file.elf.sections_of_type(SHT_LLVM_DEPENDENT_LIBRARIES);
    let libraries = |out: &mut Output<'_>, section| {
        let libraries = file.elf.section_bytes(section).and_then(strings);
        libraries.map_err(|cause| warn_broken(out, file, section, cause)).into_iter().flatten()
    };
    if !file.is_gnu() {
        return p.list("DependentLibs", |p| {
            for section in sections {
                libraries(&mut p.out, section).for_each(|(_, name)| p.string("", name));
            }
        });
    }
    for section in sections {
        let out = &mut p.out;

        let (name, libraries) = (file.section_name(out, section), libraries(out, section));
        out.text("Dependent libraries section ").text(name);
        writeln!(
            out,
            " at offset {:#x} contains {} entries:",
            section.offset,
            libraries.clone().count()
        );
        for (offset, name) in libraries {
            out.text("  [").hex_right(offset, 6).text("]  ").text(name).newline();
        }
        out.newline();
    }
}

/// `--elf-linker-options`.
pub fn print_options(p: &mut Printer<'_>, file: &File<'_>) {
    if file.is_gnu() {
        return p.remark("printELFLinkerOptions not implemented!");
    }
    p.list("LinkerOptions", |p| {
        for section in file.elf.sections_of_type(SHT_LLVM_LINKER_OPTIONS) {
            let context = "unable to read the content of the SHT_LLVM_LINKER_OPTIONS section";
            let Some(bytes) = p
                .out
                .or_warn(file.elf.section_bytes(section).map_err(|error| error.context(context)))
            else {
                continue;
            };
            print_pairs(p, bytes)
                .unwrap_or_else(|cause| warn_broken(&mut p.out, file, section, cause));
        }
    });
}

fn print_pairs(p: &mut Printer<'_>, bytes: &[u8]) -> Result<()> {
    let words: Vec<_> = strings(bytes)?.map(|(_, word)| word).collect();
    let (pairs, rest) = words.as_chunks();
    if let [key] = rest {
        return Err(Error::new(format_args!(
            "an incomplete key-value pair was found. The last possible key was: \"{}\"",
            String::from_utf8_lossy(key)
        )));
    }
    pairs.iter().for_each(|[key, value]| p.string(&String::from_utf8_lossy(key), value));
    Ok(())
}

/// `--addrsig`.
pub fn print_significant_addresses(p: &mut Printer<'_>, file: &File<'_>) {
    let section = file.elf.sections_of_type(SHT_LLVM_ADDRSIG).next();
    let read = |out: &mut Output<'_>| out.or_warn(significant_symbols(file, section?));
    if !file.is_gnu() {
        return p.list("Addrsig", |p| {
            for index in read(&mut p.out).unwrap_or_default() {
                let name = file.static_symbol_name(&mut p.out, index);
                p.named_number("Sym", name, index);
            }
        });
    }
    let out = &mut p.out;
    let Some((section, indices)) = section.zip(read(out)) else { return };
    let name = file.section_name(out, section);
    out.text("\nAddress-significant symbols section '").text(name);
    writeln!(out, "' contains {} entries:\n   Num: Name", indices.len());
    for (number, index) in (1u64..).zip(indices) {
        let name = file.static_symbol_name(out, index);
        out.decimal_right(number, 6).text(": ").text(name).newline();
    }
}

fn significant_symbols(file: &File<'_>, section: &Section) -> Result<Vec<u64>> {
    let mut bytes = EndianSlice::new(file.elf.section_bytes(section)?, LittleEndian);
    let indices = std::iter::from_fn(|| (!bytes.is_empty()).then(|| bytes.read_uleb128()));
    indices.collect::<gimli::Result<_>>().map_err(|error| {
        let cause = crate::inspect::elf::cursor::leb128_fault(error, "uleb128", "uint64");
        Error::new(format_args!("unable to decode {}: {cause}", file.elf.describe(section)))
    })
}

/// `--cg-profile`.
pub fn print_call_graph_profile(p: &mut Printer<'_>, file: &File<'_>) {
    if file.is_gnu() {
        return p.remark("GNUStyle::printCGProfile not implemented");
    }
    let sections =
        file.elf.sections_with_relocations(|section| section.kind == SHT_LLVM_CALL_GRAPH_PROFILE);
    let sections = p
        .out
        .or_warn(sections.map_err(|error| error.context("unable to get CG Profile section(s)")));
    sections
        .into_iter()
        .flatten()
        .try_for_each(|(section, relocations)| print_profile(p, file, section, relocations));
}

fn print_profile(
    p: &mut Printer<'_>,
    file: &File<'_>,
    section: &Section,
    relocations: Option<&Section>,
) -> Option<()> {
    let context = "unable to load the SHT_LLVM_CALL_GRAPH_PROFILE section";
    let weights = p
        .out
        .or_warn(file.elf.section_table::<Wide>(section).map_err(|error| error.context(context)))?;
    let ends = p.out.or_warn(edge_symbols(file, relocations, weights.len())).unwrap_or_default();
    p.list("CGProfile", |p| {
        for (index, Wide(weight)) in weights.iter().enumerate() {
            p.object("CGProfileEntry", |p| {
                for (label, &symbol) in ["From", "To"].iter().zip(ends.iter().skip(2 * index)) {
                    let name = file.static_symbol_name(&mut p.out, symbol.into());
                    p.named_number(label, name, symbol);
                }
                p.number("Weight", weight);
            });
        }
    });
    Some(())
}

/// The caller and the callee of each edge are the symbols of two relocations.
fn edge_symbols(file: &File<'_>, relocations: Option<&Section>, edges: usize) -> Result<Vec<u32>> {
    let section = relocations
        .ok_or_else(|| Error::new("relocation section for a call graph section doesn't exist"))?;
    let context = "unable to load relocations for SHT_LLVM_CALL_GRAPH_PROFILE section";
    let relocations = file.elf.relocations(section).map_err(|error| error.context(context))?;
    if relocations.len() != 2 * edges {
        return Err(Error::new("number of from/to pairs does not match number of frequencies"));
    }
    Ok(relocations.iter().map(|relocation| relocation.symbol).collect())
}

/// A number of 64 bits in either class.
struct Wide(u64);

impl Record for Wide {
    fn size(_: Encoding) -> usize {
        8
    }

    fn read(fields: &mut Fields<'_>, _: usize) -> Self {
        Self(fields.u64())
    }
}
