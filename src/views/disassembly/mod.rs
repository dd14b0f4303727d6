//! The listing of `objdump -d`.

/// The flags that only the listing reads.
#[derive(Default)]
pub struct Options {
    /// `-D`: data sections and data symbols too.
    pub all_sections: bool,
    /// `-z`: runs of zeros are not skipped.
    pub zeroes: bool,
    /// `--disassemble-symbols`: the only symbols to list, unless it is empty.
    pub symbols: Vec<Vec<u8>>,
    /// `--mcpu`, which overrides the file's processor.
    pub processor: Option<String>,
    /// `--no-leading-addr`.
    pub hide_addresses: bool,
    /// `--show-all-symbols`.
    pub all_symbols: bool,
}
