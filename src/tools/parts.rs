//! The objects in an input, for the tools that inspect them.

use std::borrow::Cow;
use std::path::Path;

use objlit_harness::tool::{Contents, Stop, describe_io_error};

use crate::inspect;
use crate::inspect::binary::{self, Format, Part};

/// What an input is called in the output.
pub(super) fn input_name(path: &Path) -> Cow<'_, str> {
    if path == "-" { "<stdin>".into() } else { path.to_string_lossy() }
}

/// [`binary::for_each_part`], with thin archives read from `cwd` and other formats refused.
pub(super) fn for_each_part(
    cwd: &Path,
    path: &Path,
    data: &[u8],
    mut visit: impl FnMut(inspect::Result<Part<'_>>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let open = |member: &Path| {
        let member = cwd.join(member);
        // An archive could name a device or a pipe that never ends.
        match member.metadata() {
            Ok(metadata) if !metadata.is_file() => Err("not a regular file".into()),
            _ => Contents::open(&member).map_err(|error| describe_io_error(&error)),
        }
    };
    binary::for_each_part(path, data, open, |part| match part {
        Ok(part @ Part { format: Some(Format::Unsupported(format)), .. }) => {
            let name = part.name_in(input_name(path));
            Err(Stop::Unsupported(format!("'{name}': {format} files are not supported")))
        }
        part => visit(part),
    })
}
