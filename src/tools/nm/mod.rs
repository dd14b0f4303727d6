//! `objlit nm`.

mod flags;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use flags::Flags;
use objlit_harness::tool::{Call, Stop, describe_io_error};

use super::parts::{for_each_part, input_name};
use crate::inspect;
use crate::inspect::binary::{Archive, Format, Object};
use crate::inspect::macho::{Cpu, select_slices};
use crate::views::nm::{self, Layout, Options, Origin};
use crate::views::output::Output;

/// What lasts from one file to the next. A file that cannot be read does not stop the others.
struct Run<'a> {
    flags: &'a Flags,
    options: Options,
    tool: &'a str,
    cwd: &'a Path,
    exported: BTreeSet<Vec<u8>>,
    has_failed: bool,
    has_warned_of_sizes: bool,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags_from(call.args.to_vec(), flags::REFUSED)?;
    if let Some(name) = flags.arch.iter().find(|name| *name != "all" && !Cpu::is_arch_flag(name)) {
        return Err(Stop::Error(format!(
            "for the --arch option: Unknown architecture named '{name}'"
        )));
    }
    let mut run = Run {
        flags: &flags,
        options: flags.resolve(),
        tool: call.name,
        cwd: call.cwd,
        exported: BTreeSet::new(),
        has_failed: false,
        has_warned_of_sizes: false,
    };
    for path in &flags.files {
        let data = call.read_input(path);
        let mut out = Output::new(call);
        match data {
            Ok(data) => run.list_file(&mut out, path, &data)?,
            Err(error) => run.report(&mut out, path.display(), describe_io_error(&error)),
        }
        out.flush()?;
    }
    let mut out = Output::new(call);
    run.exported.iter().for_each(|name| _ = out.text(name).newline());
    out.flush()?;
    if run.has_failed { Err(Stop::Status(1)) } else { Ok(()) }
}

impl Run<'_> {
    fn report(&mut self, out: &mut Output<'_>, file: impl Display, cause: impl Display) {
        out.write_stderr(&format!("{}: error: {file}: {cause}\n", self.tool));
        self.has_failed = true;
    }

    fn list_file(&mut self, out: &mut Output<'_>, path: &Path, data: &[u8]) -> Result<(), Stop> {
        let origin = Origin {
            file: &input_name(path),
            member: None,
            slice_count: 0,
            arch: None,
            is_one_of_many: self.flags.files.len() > 1,
        };
        if Format::detect(data) != Some(Format::Universal) {
            if self.flags.print_armap
                && let Ok(archive) = Archive::parse(data)
            {
                let printed = nm::print_archive_index(out, &archive);
                printed.unwrap_or_else(|error| self.report(out, origin.file, error));
            }
            return self.list_parts(out, path, data, origin);
        }
        let slices = select_slices(data, &self.flags.arch).unwrap_or_else(|error| {
            self.report(out, origin.file, error);
            Vec::new()
        });
        slices.iter().try_for_each(|slice| {
            let arch = Cpu::of(slice).arch_flag().filter(|_| slices.len() > 1);
            self.list_parts(
                out,
                path,
                slice.data,
                Origin { slice_count: slices.len(), arch, ..origin },
            )
        })
    }

    fn list_parts(
        &mut self,
        out: &mut Output<'_>,
        path: &Path,
        data: &[u8],
        origin: Origin<'_>,
    ) -> Result<(), Stop> {
        for_each_part(self.cwd, path, data, |part| {
            match part {
                Err(error) => self.report(out, origin.file, error),
                Ok(part) if part.format == Some(Format::Offload) => {}
                Ok(part) if part.member.is_some() && !part.is_object() => {}
                Ok(part) => {
                    let origin = Origin { member: part.member.map(|member| member.name), ..origin };
                    let listed = Object::parse(part.data)
                        .and_then(|object| self.list_object(out, &origin, &object));
                    listed
                        .unwrap_or_else(|error| self.report(out, part.name_in(origin.file), error));
                }
            }
            Ok(())
        })
    }

    fn list_object(
        &mut self,
        out: &mut Output<'_>,
        origin: &Origin<'_>,
        object: &Object<'_>,
    ) -> inspect::Result<()> {
        let bits = if object.is_64() { "64" } else { "32" };
        let is_wanted = self.flags.bits == "any" || self.flags.bits.contains(bits);
        if matches!(object, Object::Elf(_)) && !is_wanted {
            return Ok(());
        }
        if let Object::MachO(file) = object {
            self.check_macho(out, file.header.cpu)?;
        }
        if !self.flags.export_symbols {
            return nm::print(out, &self.options, origin, object);
        }
        self.exported.extend(nm::exported_names(out, &self.options, object)?);
        Ok(())
    }

    fn check_macho(&mut self, out: &mut Output<'_>, cpu: Cpu) -> inspect::Result<()> {
        let is_wanted = |flag: &String| flag == "all" || Some(flag.as_str()) == cpu.arch_flag();
        if !self.flags.arch.is_empty() && !self.flags.arch.iter().any(is_wanted) {
            return Err(inspect::Error::new("No architecture specified"));
        }
        let shows_sizes = self.options.print_size || self.options.layout == Layout::SysV;
        if shows_sizes && !std::mem::replace(&mut self.has_warned_of_sizes, true) {
            out.warn_without_file("sizes with --print-size for Mach-O files are always zero.");
        }
        Ok(())
    }
}
