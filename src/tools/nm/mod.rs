//! `objlit nm`.

mod flags;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use flags::Flags;
use objlit_harness::tool::{Call, Contents, Stop, describe_io_error};

use crate::inspect;
use crate::inspect::binary::{self, Archive, Format, Object, Part};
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
    let (flags, matches): (Flags, _) = call.parse_flags_from(call.args.to_vec())?;
    flags::REFUSED.check(&matches)?;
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
        if Format::detect(data) != Some(Format::Universal) {
            return self.list_parts(out, path, data, None);
        }
        let selected = binary::slices(data).map_err(|error| error.to_string()).and_then(|slices| {
            select_slices(&slices, &self.flags.arch)
                .map_err(|arch| format!("does not contain architecture: {arch}"))
        });
        let slices = selected.unwrap_or_else(|cause| {
            self.report(out, path.display(), cause);
            Vec::new()
        });
        slices.iter().try_for_each(|slice| {
            let arch = (slices.len() > 1).then(|| Cpu::of(slice).arch_flag().unwrap_or_default());
            self.list_parts(out, path, slice.data, Some(arch))
        })
    }

    /// `slice` is given for a part of a universal binary, with its name if that is to be shown.
    fn list_parts(
        &mut self,
        out: &mut Output<'_>,
        path: &Path,
        data: &[u8],
        slice: Option<Option<&str>>,
    ) -> Result<(), Stop> {
        if self.flags.print_armap
            && slice.is_none()
            && let Ok(archive) = Archive::parse(data)
        {
            let printed = nm::print_archive_index(out, &self.options, &archive);
            printed.unwrap_or_else(|error| self.report(out, path.display(), error));
        }
        let (cwd, file) =
            (self.cwd, if path == "-" { "<stdin>".into() } else { path.to_string_lossy() });
        let open = |member: &Path| {
            Contents::open(&cwd.join(member)).map_err(|error| describe_io_error(&error))
        };
        binary::for_each_part(path, data, open, |part| {
            match part {
                Err(error) => self.report(out, path.display(), error),
                Ok(part @ Part { format: Some(Format::Unsupported(format)), .. }) => {
                    return Err(Stop::Unsupported(format!(
                        "{}: {format} files are not supported",
                        part.name_in(&file)
                    )));
                }
                Ok(part) if part.member.is_some() && !part.is_object() => {}
                Ok(part) => {
                    let origin = Origin {
                        file: &file,
                        member: part.member.map(|member| member.name),
                        arch: slice.flatten(),
                        is_slice: slice.is_some(),
                        is_one_of_many: self.flags.files.len() > 1,
                    };
                    let listed = Object::parse(part.data)
                        .and_then(|object| self.list_object(out, &origin, &object));
                    listed.unwrap_or_else(|error| self.report(out, part.name_in(&file), error));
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
        if self.flags.bits != "any" && !self.flags.bits.contains(bits) {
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
