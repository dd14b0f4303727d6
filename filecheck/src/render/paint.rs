//! Output with optional colour.

/// Escape sequences. Those of the messages and the dump are LLVM's, byte for byte.
pub(super) mod ink {
    pub const PLAIN: &str = "\x1b[0m";
    pub const BOLD: &str = "\x1b[1m";
    pub const GREY: &str = "\x1b[0;1;30m";
    pub const RED: &str = "\x1b[0;1;31m";
    pub const GREEN: &str = "\x1b[0;1;32m";
    pub const BLUE: &str = "\x1b[0;1;34m";
    pub const MAGENTA: &str = "\x1b[0;1;35m";
    pub const CYAN: &str = "\x1b[0;1;36m";
    pub const THIN_RED: &str = "\x1b[0;31m";
    pub const THIN_GREEN: &str = "\x1b[0;32m";
    pub const THIN_CYAN: &str = "\x1b[0;36m";
    pub const REVERSE: &str = "\x1b[7m";
    pub const ON_CYAN: &str = "\x1b[0;1;46m";
}

pub(super) struct Painter {
    bytes: Vec<u8>,
    pub has_color: bool,
}

impl Painter {
    pub fn new(has_color: bool) -> Self {
        Self { bytes: Vec::new(), has_color }
    }

    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.bytes.extend_from_slice(text.as_ref());
        self
    }

    pub fn repeat(&mut self, byte: u8, count: usize) -> &mut Self {
        self.bytes.resize(self.bytes.len() + count, byte);
        self
    }

    /// Switches to an ink.
    pub fn ink(&mut self, ink: &str) -> &mut Self {
        if self.has_color { self.text(ink) } else { self }
    }

    /// Writes `text` in an ink, and switches back.
    pub fn painted(&mut self, ink: &str, text: impl AsRef<[u8]>) -> &mut Self {
        self.ink(ink).text(text).ink(ink::PLAIN)
    }

    pub fn append(&mut self, other: &mut Self) {
        self.bytes.append(&mut other.bytes);
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
