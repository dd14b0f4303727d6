//! `objlit links`: links to the binary under LLVM's tool names.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use objlit_harness::tool::{Call, Stop, describe_io_error};

use super::BUILTINS;

/// Make links to this program under LLVM's tool names, for a folder on PATH
#[derive(clap::Parser)]
struct Flags {
    /// The folder for the links; it is made if it is missing
    folder: PathBuf,
}

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let folder = call.cwd.join(call.parse_flags::<Flags>()?.folder);
    let failure = |path: &Path, error: io::Error| {
        Stop::Error(format!("'{}': {}", path.display(), describe_io_error(&error)))
    };
    let program = env::current_exe().and_then(fs::canonicalize)?;
    fs::create_dir_all(&folder).map_err(|error| failure(&folder, error))?;
    for name in BUILTINS.iter().filter_map(|tool| tool.llvm_name) {
        let link = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        // A link to any objlit is ours to renew. Anything else, such as LLVM's own tool, stays.
        if fs::read_link(&link).is_ok_and(|target| target.file_name() == program.file_name()) {
            fs::remove_file(&link).map_err(|error| failure(&link, error))?;
        }
        make_link(&program, &link).map_err(|error| failure(&link, error))?;
    }
    Ok(())
}

#[cfg(unix)]
use std::os::unix::fs::symlink as make_link;

// Symbolic links need a privilege on Windows.
#[cfg(not(unix))]
use std::fs::hard_link as make_link;
