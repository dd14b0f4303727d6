//! `objlit objdump`.

mod disassembly;
mod extract;
mod flags;

use extract::Extractor;
use flags::Flags;
use objlit_harness::tool::{Call, Stop, describe_io_error};

use super::parts::{for_each_part, input_name};
use crate::inspect::binary::{Format, Part};
use crate::views::objdump::{self, Options};
use crate::views::output::Output;

/// The status of LLVM's tool when it is given nothing to show.
const USAGE_STATUS: i32 = 2;

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags_from(call.args.to_vec(), flags::REFUSED)?;
    let (options, cwd) = (flags.resolve()?, call.cwd);
    if !options.shows_anything() && flags.extract_offloading.is_none() {
        Stop::error("nothing to show: give a flag such as -h, -t or -x; see --help").report(call);
        return Err(Stop::Status(USAGE_STATUS));
    }
    let mut extractor =
        flags.extract_offloading.as_deref().map(|folder| Extractor::new(cwd, folder));
    for path in &flags.files {
        let data = call.read_input(path);
        let mut out = Output::new(call);
        let file = input_name(path);
        out.set_file(&file);
        let data = data.map_err(|error| out.error(describe_io_error(&error)))?;
        if Format::detect(&data) == Some(Format::Universal) {
            dump_universal(&mut out, &flags, &options, &file, &data)?;
        } else {
            for_each_part(cwd, path, &data, |part| {
                out.set_file(&file);
                let part = part.map_err(|error| out.error(error))?;
                dump_part(&mut out, &options, extractor.as_mut(), &part.name_in(&file), &part)
            })?;
        }
        out.flush()?;
    }
    let mut out = Output::new(call);
    for name in options.sections.all_missing().map(String::from_utf8_lossy) {
        out.warn_without_file(format_args!(
            "section '{name}' mentioned in a -j/--section option, but not found in any input file"
        ));
    }
    out.flush()
}

fn dump_part(
    out: &mut Output<'_>,
    options: &Options,
    extractor: Option<&mut Extractor<'_>>,
    name: &str,
    part: &Part<'_>,
) -> Result<(), Stop> {
    out.set_file(name);
    let is_image = part.format == Some(Format::Offload);
    let wants_images = options.offloading || extractor.is_some();
    if part.member.is_some() && (part.format.is_none() || (is_image && !wants_images)) {
        return Ok(());
    }
    if options.shows_anything() {
        objdump::print(out, options, name, part)?;
    }
    extractor.map_or(Ok(()), |extractor| extractor.extract(out, part))?;
    out.flush()
}

fn dump_universal(
    out: &mut Output<'_>,
    flags: &Flags,
    options: &Options,
    name: &str,
    data: &[u8],
) -> Result<(), Stop> {
    if !options.sections.is_empty() || options.disassembly.is_some() {
        return Err(Stop::Unsupported(format!(
            "'{name}': --section and --disassemble are not implemented for universal binaries"
        )));
    }
    if options.offloading || flags.extract_offloading.is_some() {
        out.warn(objdump::NO_OFFLOADING);
    }
    objdump::universal::print(out, options, &flags.arch, name, data)
        .map_err(|error| out.error(error))
}

#[cfg(test)]
mod tests;
