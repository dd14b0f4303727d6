fn main() {
    objlit::suite("tests/lit").tool("wordcount", env!("CARGO_BIN_EXE_wordcount")).run();
}
