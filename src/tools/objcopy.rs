//! `objlit objcopy`: adds, replaces and extracts sections.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use objlit_harness::tool::{Call, Refused, Stop, describe_io_error};

use crate::inspect::binary::Format;
use crate::inspect::edit::{self, Edited};

const REFUSED: Refused = Refused(
    "add-gnu-debuglink add-symbol adjust-section-vma adjust-start allow-broken-links \
     binary-architecture/B change-section-address change-section-lma change-start \
     compress-debug-sections compress-sections decompress-debug-sections \
     disable-deterministic-archives/U discard-all/x discard-locals/X \
     enable-deterministic-archives/D extract-dwo extract-main-partition extract-partition \
     extract-section gap-fill globalize-symbol globalize-symbols input-target/I keep-file-symbols \
     keep-global-symbol/G keep-global-symbols keep-section keep-symbol/K keep-symbols \
     keep-undefined localize-hidden localize-symbol/L localize-symbols new-symbol-visibility \
     no-verify-note-sections only-keep-debug only-section/j output-target/O pad-to \
     prefix-alloc-sections prefix-symbols preserve-dates/p redefine-sym redefine-syms regex \
     remove-note remove-section/R remove-symbol-prefix rename-section set-section-alignment \
     set-section-flags set-section-type set-start set-symbol-visibility set-symbols-visibility \
     skip-symbol skip-symbols split-dwo strip-all/S strip-all-gnu strip-debug/g strip-dwo \
     strip-non-alloc strip-sections strip-symbol/N strip-symbols strip-unneeded \
     strip-unneeded-symbol strip-unneeded-symbols subsystem target/F verify-note-sections weaken \
     weaken-symbol/W weaken-symbols wildcard/w",
);

/// Add, replace and extract the sections of an ELF or COFF file.
///
/// Sections are extracted first, then added, then replaced.
#[derive(clap::Parser)]
struct Flags {
    /// The file to read, or - for standard input
    input: PathBuf,
    /// Where to write the result, or - for standard output [default: the input]
    output: Option<PathBuf>,
    /// Add a section with the contents of a file
    #[arg(long, value_name = "NAME=FILE")]
    add_section: Vec<String>,
    /// Replace the contents of a section with those of a file
    #[arg(long, value_name = "NAME=FILE")]
    update_section: Vec<String>,
    /// Write the contents of a section to a file
    #[arg(long, value_name = "NAME=FILE")]
    dump_section: Vec<String>,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags_from(call.args.to_vec(), REFUSED)?;
    let dumps = pairs(&flags.dump_section, |_| "--dump-section, expected section=file".into())?;
    let adds = pairs(&flags.add_section, |cause| format!("--add-section: {cause}"))?;
    let updates = pairs(&flags.update_section, |cause| format!("--update-section: {cause}"))?;

    let path = flags.input.as_path();
    let input = call.read_input(path).map_err(|error| io_fault(path, &error))?;
    check_format(path, &input)?;
    let dumped = dumps.iter().map(|(name, _)| edit::section_contents(&input, name));
    let dumped = dumped.collect::<Result<Vec<_>, _>>().map_err(|error| fault(path, error))?;
    let adds = adds.into_iter().map(|pair| (edit::add_section as Change, pair));
    let updates = updates.into_iter().map(|pair| (edit::update_section as Change, pair));
    let (mut file, mut edited) = (Cow::from(&*input), None::<Edited<'_>>);
    for (change, (name, source)) in adds.chain(updates) {
        let contents = call.read_input(source).map_err(|error| io_fault(source, &error))?;
        if let Some(earlier) = edited {
            file = earlier.to_vec().into();
        }
        edited = Some(change(&file, name, &contents).map_err(|error| fault(path, error))?);
    }

    // Nothing is written until every step is known to succeed.
    for ((_, target), contents) in dumps.into_iter().zip(dumped) {
        call.write_output(target, contents).map_err(|error| io_fault(target, &error))?;
    }
    let output = flags.output.as_deref().unwrap_or(path);
    if output == path && output != "-" && edited.is_none() {
        return Ok(());
    }
    let pieces = edited.as_ref().map_or([&*input, &[], &[]], Edited::pieces);
    (call
        .stream_output(output, |out| write_buffered(out, pieces))
        .and_then(|()| copy_permissions(call.cwd, path, output)))
    .map_err(|error| io_fault(output, &error))
}

/// Linux takes twice as long to write a mapped input whose pages have not been touched.
fn write_buffered(out: &mut dyn Write, pieces: [&[u8]; 3]) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 20, out);
    let mut chunks = pieces.iter().flat_map(|piece| piece.chunks(64 << 10));
    chunks.try_for_each(|chunk| out.write_all(chunk))?;
    out.flush()
}

type Change = for<'a> fn(&'a [u8], &[u8], &[u8]) -> crate::inspect::Result<Edited<'a>>;

/// Splits each `NAME=FILE`. `explain` words a mistake.
fn pairs(values: &[String], explain: fn(&str) -> String) -> Result<Vec<(&[u8], &Path)>, Stop> {
    let pairs = values.iter().map(|value| match value.split_once('=') {
        None => Err("missing '='"),
        Some((_, "")) => Err("missing file name"),
        Some((name, file)) => Ok((name.as_bytes(), Path::new(file))),
    });
    (pairs.collect::<Result<_, _>>())
        .map_err(|cause| Stop::Error(format!("bad format for {}", explain(cause))))
}

fn check_format(path: &Path, input: &[u8]) -> Result<(), Stop> {
    let format = match Format::detect(input) {
        Some(Format::Elf | Format::Coff) => return Ok(()),
        None => return Err(fault(path, Format::UNRECOGNIZED)),
        Some(Format::MachO | Format::Universal) => "Mach-O",
        Some(Format::Archive) => "archive",
        Some(Format::CoffImport) => "import library",
        Some(Format::Offload) => "offload binary",
        Some(Format::Unsupported(format)) => format,
    };
    let path = path.display();
    Err(Stop::Unsupported(format!(
        "'{path}': the {format} format is not supported, only ELF and COFF"
    )))
}

/// Keeps a copy of a program executable, and a copy of a private file private.
fn copy_permissions(cwd: &Path, input: &Path, output: &Path) -> std::io::Result<()> {
    let file = |path: &Path| {
        let is_stream = path == "-" || path.starts_with("/dev");
        cwd.join(path).metadata().ok().filter(|metadata| metadata.is_file() && !is_stream)
    };
    let Some(source) = file(output).and(file(input)).filter(|_| input != output) else {
        return Ok(());
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // The copy has another owner, so it does not inherit set-user-ID. It stays writable.
        let mode = source.permissions().mode() & 0o777 | 0o200;
        std::fs::set_permissions(cwd.join(output), PermissionsExt::from_mode(mode))?;
    }
    Ok(())
}

fn fault(path: &Path, cause: impl Display) -> Stop {
    Stop::Error(format!("'{}': {cause}", path.display()))
}

fn io_fault(path: &Path, error: &std::io::Error) -> Stop {
    fault(path, describe_io_error(error))
}
