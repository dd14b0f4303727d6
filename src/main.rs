//! The `objlit` binary: every tool, by subcommand or by the name of a link.

#[cfg(target_os = "linux")]
mod huge_pages;

fn main() {
    std::process::exit(objlit::tools::run_command_line(std::env::args_os().collect()));
}
