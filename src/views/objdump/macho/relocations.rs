//! `-r` for Mach-O, where a relocation may take the one after it as its second half.

use rustc_hash::FxHashMap;

use crate::inspect::macho::{MachO, Relocation, RelocationTarget};
use crate::inspect::{Error, Result};
use crate::views::objdump::Options;
use crate::views::objdump::relocations::Columns;
use crate::views::output::{Output, Text};

struct Targets<'f, 'a> {
    file: &'f MachO<'a>,
    /// What a scattered relocation's address is called: by the first symbol or section there.
    names: FxHashMap<u64, &'f [u8]>,
}

pub fn print(
    out: &mut Output<'_>,
    options: &Options,
    file: &MachO<'_>,
    columns: Columns,
) -> Result<()> {
    let targets = Targets::new(file)?;
    let sections = file.sections.iter().filter(|section| options.sections.selects(section.name()));
    for section in sections.filter(|section| section.relocation_count != 0) {
        let mut relocations = file.relocations(section)?.peekable();
        columns.print_heading_for(out, section.name());

        while let Some(relocation) = &relocations.next() {
            let kind = file.relocation_name(relocation);
            if !kind.ends_with("_PAIR") && options.covers(relocation.offset.into()) {
                let out = columns.start(out, relocation.offset.into(), kind);
                targets.print_value(out, kind, relocation, relocations.peek())?;
                out.newline();
            }
        }
    }
    Ok(())
}

impl<'f, 'a> Targets<'f, 'a> {
    fn new(file: &'f MachO<'a>) -> Result<Self> {
        let mut names = FxHashMap::default();
        // Only 32-bit files have scattered relocations.
        if !file.is_64() {
            for symbol in file.symbols() {
                names.entry(symbol.value).or_insert(file.symbol_name(&symbol)?);
            }
            for section in &file.sections {
                names.entry(section.address).or_insert(section.name());
            }
        }
        Ok(Self { file, names })
    }

    fn print_value(
        &self,
        out: &mut Text,
        kind: &str,
        first: &Relocation,
        next: Option<&Relocation>,
    ) -> Result<()> {
        let second = || {
            next.ok_or_else(|| {
                Error::new(format_args!("{kind} is the last relocation, and needs another"))
            })
        };
        let pc_relative = |suffix| if first.is_pc_relative { suffix } else { "" };
        // Each is the text before a target.
        let (halves, end): (&[(&str, &Relocation)], _) = match kind {
            "X86_64_RELOC_GOT" | "X86_64_RELOC_GOT_LOAD" => {
                (&[("", first)], ["@GOT", pc_relative("PCREL")])
            }
            "X86_64_RELOC_TLV" | "GENERIC_RELOC_TLV" => {
                (&[("", first)], ["@TLV", pc_relative("P")])
            }
            "X86_64_RELOC_SIGNED_1" => (&[("", first)], ["-1", ""]),
            "X86_64_RELOC_SIGNED_2" => (&[("", first)], ["-2", ""]),
            "X86_64_RELOC_SIGNED_4" => (&[("", first)], ["-4", ""]),
            "X86_64_RELOC_SUBTRACTOR" => (&[("", second()?), ("-", first)], [""; 2]),
            "GENERIC_RELOC_LOCAL_SECTDIFF" => (&[("", first), ("-", second()?)], [""; 2]),
            // LLVM repeats the first target after these.
            "GENERIC_RELOC_SECTDIFF" | "ARM_RELOC_SECTDIFF" => {
                (&[("", first), ("-", second()?), ("", first)], [""; 2])
            }
            "ARM_RELOC_HALF" => (&[(half(first), first)], [")", ""]),
            "ARM_RELOC_HALF_SECTDIFF" => (&[(half(first), first), ("-", second()?)], [")", ""]),
            _ => (&[("", first)], [""; 2]),
        };
        for (before, relocation) in halves {
            self.print_target(out.text(before), relocation)?;
        }
        out.text(end[0]).text(end[1]);
        Ok(())
    }

    fn print_target(&self, out: &mut Text, relocation: &Relocation) -> Result<()> {
        match relocation.target {
            RelocationTarget::Symbol(index) => out.text(self.file.symbol_name_at(index)?),
            RelocationTarget::Address(address) => match self.names.get(&address.into()) {
                Some(name) => out.text(name),
                None => out.text("0x").hex(address, 1),
            },
            RelocationTarget::Section(addend)
                if self.file.relocation_name(relocation) == "ARM64_RELOC_ADDEND" =>
            {
                out.text("0x").hex(addend, 1)
            }
            RelocationTarget::Section(number) => match self.file.section(number as usize) {
                Some(section) => out.text(section.name()),
                None => out.decimal(number).text(" (?,?)"),
            },
        };
        Ok(())
    }
}

fn half(relocation: &Relocation) -> &'static str {
    if relocation.length & 1 == 1 { ":upper16:(" } else { ":lower16:(" }
}
