//! `objlit yaml2obj`: an object file from its description.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use objlit_harness::tool::{Call, Stop, describe_io_error};
use objlit_yaml2obj::{Error, Options, build, preprocess};

use super::parts::input_name;

/// Build an object file from a YAML description
#[derive(clap::Parser)]
struct Flags {
    /// The description, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Give the macro [[NAME]] a value
    #[arg(short = 'D', long = "D", value_name = "NAME=VALUE", allow_hyphen_values = true)]
    defines: Vec<String>,
    /// Only expand the macros, and write the text
    #[arg(short = 'E')]
    preprocess_only: bool,
    /// Which document of the file to use
    #[arg(long, value_name = "N", default_value_t = 1)]
    docnum: usize,
    /// The most bytes to write, or 0 for no limit [default: 512 MiB, but for ELF 10 MiB or twice
    /// the description's length]
    #[arg(long, value_name = "BYTES", value_parser = super::unsigned_option)]
    max_size: Option<u64>,
    /// Where to write the object, or - for standard output
    #[arg(short, long = "o", value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags()?;
    let options = Options {
        defines: parse_defines(&flags.defines)?,
        document: flags.docnum,
        max_size: flags.max_size.map(|size| if size == 0 { u64::MAX } else { size }),
    };
    let input = call.read_input(&flags.input).map_err(|error| {
        Stop::Error(format!("{}: {}", flags.input.display(), describe_io_error(&error)))
    })?;
    let bytes = if flags.preprocess_only {
        let text = encoding_rs::UTF_8.decode(&input).0;
        preprocess(&text, &options.defines).map_err(Stop::error)?.into_owned().into_bytes()
    } else {
        let built =
            build(&*input, &options).or_else(|error| Err(report(call, &flags.input, error)?))?;
        for warning in &built.warnings {
            writeln!(call.stderr, "warning: {warning}")?;
        }
        built.bytes
    };
    write(call, &flags.output, |out| out.write_all(&bytes))
}

pub(super) fn write(
    call: &mut Call<'_>,
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Stop> {
    let mut step = "open";
    let written = call.stream_output(path, |out| {
        step = "write";
        contents(out)
    });
    written.map_err(|error| match path.as_os_str() == "-" {
        true => Stop::Stream(error),
        false => Stop::Error(format!(
            "failed to {step} '{}': {}",
            path.display(),
            describe_io_error(&error)
        )),
    })
}

fn parse_defines(arguments: &[String]) -> Result<BTreeMap<String, String>, Stop> {
    let mut defines = BTreeMap::new();
    for argument in arguments {
        let (name, value) = (argument.split_once('=').filter(|(name, _)| !name.is_empty()))
            .ok_or_else(|| Stop::Error(format!("invalid syntax for -D: {argument}")))?;
        if defines.insert(name.to_owned(), value.to_owned()).is_some() {
            return Err(Stop::Error(format!("'{name}' redefined")));
        }
    }
    Ok(defines)
}

fn report(call: &mut Call<'_>, input: &Path, error: Error) -> Result<Stop, Stop> {
    // LLVM's messages, which tests match, leave out the file.
    writeln!(call.stderr, "In the description {}", input_name(input))?;
    Ok(match error {
        Error::Yaml(diagnostic) => {
            writeln!(call.stderr, "{diagnostic}")?;
            Stop::error("failed to parse YAML input: Invalid argument")
        }
        Error::Invalid(messages) => {
            for message in messages {
                Stop::Error(message).report(call);
            }
            Stop::Status(1)
        }
        Error::Unsupported(_) => Stop::Unsupported(error.to_string()),
        _ => Stop::error(error),
    })
}
