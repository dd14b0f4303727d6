//! Links the release binary statically on GNU/Linux.
//!
//! Most calls of these tools are so small that the dynamic loader takes half of their time. Cargo
//! cannot set `crt-static` for one binary, so this has the same effect through the linker.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What `std` links dynamically. A linker script of each name leads to the static libraries.
const SHARED_LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const STATIC_LIBRARIES: &str = "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)";

/// `std` uses these only if they are there. Without the first, it forks to start a program.
const OPTIONAL_SYMBOLS: [&str; 2] =
    ["posix_spawn_file_actions_addchdir_np", "__cxa_thread_atexit_impl"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    // Whoever sets flags or a linker, as packagers do, has their own plan for linking.
    let is_wanted = variable("PROFILE") == "release"
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && variable("RUSTC_LINKER").is_empty();
    if !is_wanted {
        return Ok(());
    }
    let folder = PathBuf::from(variable("OUT_DIR"));
    for name in SHARED_LIBRARIES {
        fs::write(folder.join(format!("lib{name}.so")), STATIC_LIBRARIES)?;
    }
    let mut args =
        vec!["-no-pie".to_owned(), "-static".to_owned(), format!("-L{}", folder.display())];
    args.extend(OPTIONAL_SYMBOLS.map(|symbol| format!("-Wl,--undefined={symbol}")));
    // A file that lld writes through a mapping is cached in small pages, and starts slower.
    let with_lld = [&args[..], &["-Wl,--no-mmap-output-file".to_owned()]].concat();
    for args in [with_lld, args] {
        if links_and_runs(&variable("RUSTC"), &folder, &args)? {
            args.iter().for_each(|arg| println!("cargo::rustc-link-arg-bins={arg}"));
            break;
        }
    }
    Ok(())
}

/// Not every system has a static C library.
fn links_and_runs(rustc: &str, folder: &Path, args: &[String]) -> io::Result<bool> {
    let (source, program) = (folder.join("probe.rs"), folder.join("probe"));
    fs::write(&source, "fn main() { std::thread::spawn(|| panic!()).join().unwrap_err(); }")?;
    let succeeds =
        |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    let link_args = args.iter().map(|arg| format!("-Clink-arg={arg}"));
    Ok(succeeds(Command::new(rustc).arg(&source).arg("-o").arg(&program).args(link_args))
        && succeeds(&mut Command::new(&program)))
}
