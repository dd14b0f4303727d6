//! `objlit dwarfdump`: the debug information of object files and PTX.

use std::path::PathBuf;

use objlit_harness::tool::{Call, Stop, describe_io_error};

use super::parts::for_each_part;
use crate::inspect::binary::{Format, Object, Part};
use crate::inspect::dwarf::DebugSections;
use crate::inspect::ptx::Ptx;
use crate::views::dwarfdump::{Selection, Subject, dump, verify};
use crate::views::output::Output;

/// Show or verify the DWARF of ELF, COFF, Mach-O and PTX files
#[derive(clap::Parser)]
struct Flags {
    /// Object files, archives or PTX text; - is standard input
    #[arg(default_value = "a.out")]
    inputs: Vec<PathBuf>,
    /// Show the abbreviations
    #[arg(long)]
    debug_abbrev: bool,
    /// Show the units and their entries (the default)
    #[arg(long)]
    debug_info: bool,
    /// Show the line tables, or the .file and .loc directives of PTX
    #[arg(long)]
    debug_line: bool,
    /// Report mistakes in place of showing anything, and exit with 1 if there are any
    #[arg(long)]
    verify: bool,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags()?;
    let mut all_sound = true;
    for path in &flags.inputs {
        let (contents, cwd) = (call.read_input(path), call.cwd);
        let mut out = Output::new(call);
        let name = path.display().to_string();
        out.set_file(&name);
        let contents = contents.map_err(|error| out.error(describe_io_error(&error)))?;
        for_each_part(cwd, path, &contents, |part| {
            let part = part.map_err(|error| out.error(error))?;
            all_sound &= show_part(&mut out, &flags, &part, &name)?;
            Ok(())
        })?;
        out.flush()?;
    }
    if all_sound { Ok(()) } else { Err(Stop::Status(1)) }
}

/// Returns whether the part is sound.
fn show_part(
    out: &mut Output<'_>,
    flags: &Flags,
    part: &Part<'_>,
    file: &str,
) -> Result<bool, Stop> {
    let name = part.name_in(file);
    out.set_file(&name);
    match part.format {
        Some(Format::Elf | Format::Coff | Format::MachO) => {
            let format = Object::parse(part.data).map_err(|error| out.error(error))?.format_name();
            let sections = DebugSections::of_object(part.data).map_err(|error| out.error(error))?;
            sections.unapplied.iter().for_each(|warning| out.warn(warning));
            Ok(show(out, flags, &Subject { sections: &sections, ptx: None }, &name, &format))
        }
        // An archive may hold anything beside its objects.
        _ if part.member.is_some() => Ok(true),
        _ => show_ptx(out, flags, &encoding_rs::UTF_8.decode(part.data).0, &name),
    }
}

fn show_ptx(out: &mut Output<'_>, flags: &Flags, text: &str, name: &str) -> Result<bool, Stop> {
    if !Ptx::is_ptx(text) {
        return Err(out.error(Format::UNRECOGNIZED));
    }
    let ptx = Ptx::parse(text);
    let subject = Subject { sections: &DebugSections::of_ptx(&ptx), ptx: Some(&ptx) };
    let mut is_sound = show(out, flags, &subject, name, "PTX");
    for problem in ptx.problems.iter().filter(|_| !flags.verify) {
        let severity = if problem.loses_data { "error" } else { "warning" };
        out.write_stderr(&format!("{name}:{}: {severity}: {}\n", problem.line, problem.message));
        is_sound &= !problem.loses_data;
    }
    Ok(is_sound)
}

fn show(
    out: &mut Output<'_>,
    flags: &Flags,
    subject: &Subject<'_>,
    name: &str,
    format: &str,
) -> bool {
    if flags.verify {
        writeln!(out, "Verifying {name}:\tfile format {format}");
        return verify(out, subject, name);
    }
    writeln!(out, "{name}:\tfile format {format}");
    let explicit = flags.debug_abbrev || flags.debug_info || flags.debug_line;
    let info = flags.debug_info || !explicit;
    dump(
        out,
        subject,
        Selection { abbreviations: flags.debug_abbrev, info, lines: flags.debug_line },
    )
}
