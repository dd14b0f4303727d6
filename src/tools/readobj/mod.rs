//! `objlit readobj` and `objlit readelf`.

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgAction;
use objlit_harness::tool::{Call, Contents, Refused, Stop, Tool, VERSION, describe_io_error};

use super::parts::for_each_part;
use crate::inspect::notes::NoteRegistry;
use crate::views::output::{Output, Printer};
use crate::views::readobj::{self, Options, SortKey, Style};

const REFUSED: Refused = Refused(
    "unwind/u bb-addr-map pretty-pgo-analysis-map stackmap sframe offloading codeview \
     codeview-ghash codeview-merged-types codeview-subsection-bytes coff-load-config \
     coff-pseudoreloc coff-resources auxiliary-header exception-section loader-section-header \
     loader-section-relocations loader-section-symbols",
);

/// Show the structures of ELF, COFF and Mach-O files, and of the archives that hold them
#[derive(clap::Parser)]
#[group(skip)]
#[command(version = VERSION, disable_help_flag = true, disable_version_flag = true)]
struct Flags {
    /// The files to show, or - for standard input
    files: Vec<PathBuf>,
    /// Show the headers, symbols, relocations, dynamic table, versions, groups, histogram and notes
    #[arg(short, long)]
    all: bool,
    /// Show the file header, the section headers and the segments
    #[arg(short = 'e', long)]
    headers: bool,
    #[command(flatten)]
    options: Options,
    /// Show which sections each segment has, in GNU's style [default: with --program-headers]
    #[arg(long = "section-mapping", value_name = "BOOL", num_args = 0..=1)]
    #[arg(require_equals = true, default_missing_value = "true", help_heading = "ELF")]
    mapping: Option<bool>,
    /// Sort the symbols by name, by type, or by both in the order given
    #[arg(
        long = "sort-symbols",
        value_name = "KEYS",
        value_delimiter = ',',
        help_heading = "Mach-O"
    )]
    sort_keys: Vec<String>,
    /// LLVM, GNU or JSON [default: LLVM for readobj, GNU for readelf]
    #[arg(long, value_name = "STYLE", help_heading = "Layout")]
    elf_output_style: Option<String>,
    /// Leave symbol names as they are (the default)
    #[arg(long, help_heading = "Layout")]
    no_demangle: bool,
    /// Accepted for GNU readelf's sake: lines are never cut
    #[arg(short = 'W', long, help_heading = "Layout")]
    wide: bool,
    /// Print this help
    #[arg(long, action = ArgAction::Help)]
    help: (),
    /// Print the version
    #[arg(long, action = ArgAction::Version)]
    version: (),
}

/// The `readobj` or `readelf` command line, with your own note dumpers.
///
/// Give it to a suite under the name that RUN lines use, such as `llvm-readelf`.
#[derive(Clone)]
pub struct ObjectReader {
    style: Style,
    note_dumpers: NoteRegistry,
}

impl ObjectReader {
    /// `readobj`, whose default style is LLVM's.
    pub fn readobj(note_dumpers: NoteRegistry) -> Self {
        Self { style: Style::Llvm, note_dumpers }
    }

    /// `readelf`, whose default style is GNU's.
    pub fn readelf(note_dumpers: NoteRegistry) -> Self {
        Self { style: Style::Gnu, note_dumpers }
    }

    fn resolve(&self, flags: Flags) -> Result<(Options, Vec<PathBuf>), Stop> {
        let mut options = Options { note_dumpers: self.note_dumpers.clone(), ..flags.options };
        options.style = flags.elf_output_style.as_deref().map_or(Ok(self.style), parse_style)?;
        options.sort_symbols =
            flags.sort_keys.iter().map(|key| parse_sort_key(key)).collect::<Result<_, _>>()?;
        if flags.all || flags.headers {
            (options.file_header, options.section_headers, options.program_headers) =
                (true, true, true);
        }
        if flags.all {
            add_all_tables(&mut options);
        }
        options.section_mapping = flags.mapping.unwrap_or(options.program_headers);
        if flags.files.is_empty() {
            return Err(Stop::error("no input files specified"));
        }
        Ok((options, flags.files))
    }
}

impl Tool for ObjectReader {
    fn run(&self, call: &mut Call<'_>) -> Result<(), Stop> {
        let flags = call.parse_flags_from(split_groups(call.args), REFUSED)?;
        let (options, files) = self.resolve(flags)?;
        // The printer keeps the call's streams from the first file to the last.
        let is_stdin = |file: &Path| file == "-" || file == "/dev/stdin";
        let stdin =
            files.iter().any(|file| is_stdin(file)).then(|| call.read_input("-")).transpose()?;
        let cwd = call.cwd;
        let p = &mut Printer::new(Output::new(call), options.syntax());
        p.json_list("", |p| {
            files.iter().try_for_each(|file| {
                let stdin = stdin.as_deref().filter(|_| is_stdin(file));
                print_file(p, &options, cwd, file, stdin, files.len() > 1)
            })
        })?;
        p.out.flush()
    }
}

pub(super) fn run_readobj(call: &mut Call<'_>) -> Result<(), Stop> {
    ObjectReader::readobj(NoteRegistry::default()).run(call)
}

pub(super) fn run_readelf(call: &mut Call<'_>) -> Result<(), Stop> {
    ObjectReader::readelf(NoteRegistry::default()).run(call)
}

/// With one dash, these are two short options each, and not the long ones of the same letters.
fn split_groups(args: &[OsString]) -> Vec<OsString> {
    let split = |arg: &OsString| match arg.to_str() {
        Some(group @ ("-sd" | "-sr" | "-st" | "-dt")) => {
            vec![group[..2].into(), format!("-{}", &group[2..]).into()]
        }
        _ => vec![arg.clone()],
    };
    args.iter().flat_map(split).collect()
}

fn parse_style(name: &str) -> Result<Style, Stop> {
    match name {
        "LLVM" => Ok(Style::Llvm),
        "GNU" => Ok(Style::Gnu),
        "JSON" => Ok(Style::Json),
        _ => Err(Stop::Error(format!(
            "--elf-output-style value should be either 'LLVM', 'GNU', or 'JSON', but was '{name}'"
        ))),
    }
}

fn parse_sort_key(name: &str) -> Result<SortKey, Stop> {
    match name {
        "name" => Ok(SortKey::Name),
        "type" => Ok(SortKey::Type),
        _ => Err(Stop::Error(format!(
            "--sort-symbols value should be 'name' or 'type', but was '{name}'"
        ))),
    }
}

fn add_all_tables(options: &mut Options) {
    let Options {
        symbols,
        relocs,
        dynamic_table,
        notes,
        version_info,
        unwind,
        section_groups,
        histogram,
        ..
    } = options;
    for view in
        [symbols, relocs, dynamic_table, notes, version_info, unwind, section_groups, histogram]
    {
        *view = true;
    }
    if options.style == Style::Llvm {
        (options.addrsig, options.stack_sizes) = (true, true);
    }
}

fn print_file(
    p: &mut Printer<'_>,
    options: &Options,
    cwd: &Path,
    path: &Path,
    stdin: Option<&[u8]>,
    has_siblings: bool,
) -> Result<(), Stop> {
    let name = if stdin.is_some() { "<stdin>".into() } else { path.to_string_lossy() };
    let open =
        |path: &Path| Contents::open(&cwd.join(path)).map_err(|error| describe_io_error(&error));
    p.out.set_file(&name);
    let opened =
        stdin.is_none().then(|| open(path)).transpose().map_err(|cause| p.out.error(cause))?;
    for_each_part(cwd, path, opened.as_deref().or(stdin).unwrap_or_default(), |part| {
        p.out.set_file(&name);
        let part = part.map_err(|error| p.out.error(error))?;
        readobj::print(p, options, &name, &part, has_siblings)?;
        p.out.check()
    })
}
