//! `--arch-specific` for machines with build attributes. GNU's style is the same as LLVM's.

use super::File;
use crate::inspect::elf::Section;
use crate::inspect::elf::attributes::{Attribute, Group, Scope, Subsection, Value};
use crate::inspect::elf::constants::*;
use crate::views::output::{Printer, Text};

pub fn print(p: &mut Printer<'_>, file: &File<'_>) {
    let Some(sections) = file.elf.attribute_sections() else { return };
    if file.elf.machine() == EM_RISCV && file.elf.encoding().is_big_endian {
        return p.out.warn("attribute printing not implemented for big-endian RISC-V objects");
    }
    p.object("BuildAttributes", |p| sections.for_each(|section| print_section(p, file, section)));
}

fn print_section(p: &mut Printer<'_>, file: &File<'_>, section: &Section) {
    let name = file.elf.describe(section);
    let bytes = match file.elf.section_bytes(section) {
        Err(error) => {
            return p.out.warn(format_args!("unable to read the content of the {name}: {error}"));
        }
        Ok([]) => return p.out.warn(format_args!("the {name} is empty")),
        Ok(bytes) => bytes,
    };
    p.hex("FormatVersion", bytes[0]);
    let attributes = file.elf.attributes(bytes);
    // LLVM's text leaves open the subsection that an error is in, and tests match that.
    let ends_open = attributes.error.is_some() && !p.is_json() && file.elf.machine() != EM_AARCH64;
    p.json_list("Sections", |p| {
        for (number, subsection) in (1..).zip(&attributes.subsections) {
            p.open_object(&if p.is_json() {
                "Section".into()
            } else {
                format!("Section {number}")
            });
            let stays_open = ends_open && number == attributes.subsections.len();
            if !(stays_open && subsection.vendor.is_empty()) {
                print_subsection(p, subsection);
            }
            if !stays_open {
                p.close_object();
            }
        }
    });
    if let Some(error) = attributes.error {
        p.out.warn(format_args!("unable to dump attributes from the {name}: {error}"));
    }
}

fn print_subsection(p: &mut Printer<'_>, subsection: &Subsection<'_>) {
    p.number("SectionLength", subsection.length);
    let [Group { scope: Scope::Uniform { is_optional, is_text }, attributes, .. }] =
        &subsection.groups[..]
    else {
        p.string("Vendor", subsection.vendor);
        return p.json_list("Groups", |p| {
            subsection.groups.iter().for_each(|group| print_group(p, group))
        });
    };
    p.text("VendorName", |out| {
        out.text(subsection.vendor).text(" Optionality: ").text(if *is_optional {
            "optional"
        } else {
            "required"
        });
        out.text(" Type: ").text(if *is_text { "ntbs" } else { "uleb128" });
    });
    p.object("Attributes", |p| {
        for Attribute { tag, name, value, .. } in attributes {
            print_value(
                p,
                &name.map_or_else(|| tag.to_string(), |name| format!("Tag_{name}")),
                value,
            );
        }
    });
}

fn print_group(p: &mut Printer<'_>, group: &Group<'_>) {
    let (tag, noun, indices): (u8, _, &[u64]) = match &group.scope {
        Scope::File | Scope::Uniform { .. } => (1, "File", &[]),
        Scope::Sections(indices) => (2, "Section", indices),
        Scope::Symbols(indices) => (3, "Symbol", indices),
    };
    let print_all = |p: &mut Printer<'_>| {
        p.named_hex("Tag", format!("Tag_{noun}"), tag);
        p.number("Size", group.size);
        p.object(&format!("{noun}Attributes"), |p| {
            if !indices.is_empty() {
                p.number_list(&format!("{noun}s"), indices.iter().copied());
            }
            p.json_list("Attributes", |p| {
                group
                    .attributes
                    .iter()
                    .for_each(|attribute| p.object("Attribute", |p| print_attribute(p, attribute)));
            });
        });
    };
    if p.is_json() { p.object("", print_all) } else { print_all(p) }
}

fn print_attribute(
    p: &mut Printer<'_>,
    Attribute { tag, name, value, description }: &Attribute<'_>,
) {
    let value_is_first = matches!(value, Value::Choice(_) | Value::Compatibility(..));
    p.number("Tag", *tag);
    if value_is_first {
        print_value(p, "Value", value);
    }
    name.iter().for_each(|name| p.string("TagName", name));
    if !value_is_first {
        print_value(p, "Value", value);
    }
    description.iter().for_each(|text| p.string("Description", &**text));
}

fn print_value(p: &mut Printer<'_>, label: &str, value: &Value<'_>) {
    match *value {
        Value::Number(number) | Value::Choice(number) => p.number(label, number),
        Value::Text(text) => p.string(label, text),
        Value::Compatibility(flag, vendor) => {
            p.text(label, |out| _ = out.decimal(flag).text(", ").text(vendor))
        }
        Value::Nested(bytes) => {
            p.text(label, |out| bytes.iter().for_each(|&byte| write_escaped(out, byte)))
        }
    }
}

fn write_escaped(out: &mut Text, byte: u8) {
    match byte {
        b'\\' | b'\t' | b'\n' | b'"' => write!(out, "{}", byte.escape_ascii()),
        b' '..=b'~' => _ = out.byte(byte),
        _ => write!(out, "\\{byte:03o}"),
    }
}
