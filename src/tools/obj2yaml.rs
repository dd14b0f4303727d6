//! `objlit obj2yaml`: the description of an object file.

use std::path::{Path, PathBuf};

use objlit_harness::tool::{Call, Stop, describe_io_error};
use objlit_yaml2obj::{DescribeOptions, Document, Error};

use super::parts::input_name;
use super::yaml2obj::write;

/// Describe an object file in YAML
#[derive(clap::Parser)]
struct Flags {
    /// The object, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Describe the file so that yaml2obj rebuilds it byte for byte, or fail
    #[arg(long)]
    exact: bool,
    /// Keep these Mach-O segments as bytes
    #[arg(long, value_name = "SEGMENT", value_delimiter = ',')]
    raw_segment: Vec<Segment>,
    /// Where to write the description, or - for standard output
    #[arg(short, long = "o", value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Segment {
    Data,
    Linkedit,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags: Flags = call.parse_flags()?;
    let options = DescribeOptions {
        exact: flags.exact,
        raw_data_segment: flags.raw_segment.contains(&Segment::Data),
        raw_link_edit_segment: flags.raw_segment.contains(&Segment::Linkedit),
    };
    let document = describe(call, &flags.input, &options)?;
    write(call, &flags.output, |out| document.write_yaml(out))
}

fn describe(
    call: &mut Call<'_>,
    input: &Path,
    options: &DescribeOptions,
) -> Result<Document, Stop> {
    let name = input_name(input);
    let cause = match call.read_input(input).map(|bytes| Document::describe(&bytes, options)) {
        Ok(Ok(document)) => return Ok(document),
        Ok(Err(error @ Error::Unsupported(_))) => {
            return Err(Stop::Unsupported(format!("{name}: {error}")));
        }
        Ok(Err(error)) => error.to_string(),
        Err(error) => describe_io_error(&error),
    };
    writeln!(call.stderr, "Error reading file: {name}: {cause}")?;
    Err(Stop::Status(1))
}
