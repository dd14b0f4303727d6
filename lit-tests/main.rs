//! Runs every `.test` file in this folder.

fn main() -> std::process::ExitCode {
    objlit::suite("lit-tests").run()
}
