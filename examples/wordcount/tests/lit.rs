fn main() -> std::process::ExitCode {
    objlit::suite("tests/lit").tool("wordcount", env!("CARGO_BIN_EXE_wordcount")).run()
}
