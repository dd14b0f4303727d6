//! What stands above and before the lines of an object: its name, and its archive's index.

use super::{Layout, Options};
use crate::inspect::Result;
use crate::inspect::binary::{Archive, IndexEntry};
use crate::views::output::{Output, Text};

/// Where an object came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The path that was given.
    pub file: &'a str,
    /// Its name in an archive.
    pub member: Option<&'a [u8]>,
    /// How many slices of its universal binary are listed, or 0.
    pub slice_count: usize,
    /// Its architecture, if several of one file are listed.
    pub arch: Option<&'a str>,
    /// Whether several files are listed.
    pub is_one_of_many: bool,
}

impl Origin<'_> {
    fn name(&self) -> &[u8] {
        self.member.unwrap_or(self.file.as_bytes())
    }

    /// What starts each line under `--print-file-name`.
    pub(super) fn prefix(&self, layout: Layout) -> Vec<u8> {
        let mut out = Text::default();
        if let Some(arch) = self.arch {
            write!(out, "(for architecture {arch}):");
        }
        match (self.member, layout) {
            (None, _) => out.text(self.file),
            (Some(member), Layout::Posix) => out.text(self.file).byte(b'[').text(member).byte(b']'),
            (Some(member), _) => out.text(self.file).byte(b':').text(member),
        };
        out.text(": ").as_bytes().to_vec()
    }

    /// The line above the symbols of a member or a slice.
    pub(super) fn print_label(&self, out: &mut Text, options: &Options) {
        if options.print_file_name || (self.member.is_none() && self.slice_count < 2) {
            return;
        }
        match self.member {
            Some(member) if self.slice_count > 0 => {
                out.newline().text(self.file).byte(b'(').text(member).byte(b')')
            }
            _ => out.newline().text(self.name()),
        };
        if let Some(arch) = self.arch {
            write!(out, " (for architecture {arch})");
        }
        out.text(":\n");
    }

    pub(super) fn print_heading(&self, out: &mut Text, layout: Layout, width: usize) {
        if layout == Layout::SysV {
            out.text("\n\nSymbols from ").text(self.name()).text(":\n\n");
            out.left("Name", 22).left("Value", width).text("Class        Type         ");
            out.left("Size", width + 1).text("Line  Section\n");
        } else if self.is_one_of_many
            && self.member.is_none()
            && self.slice_count == 0
            && layout != Layout::Darwin
        {
            out.newline().text(self.file).text(":\n");
        }
    }
}

/// `--print-armap`.
pub fn print_archive_index(out: &mut Output<'_>, archive: &Archive<'_>) -> Result<()> {
    let print = |out: &mut Output<'_>, title: &str, entries: Vec<IndexEntry<'_>>| -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        out.text(title);
        for IndexEntry { symbol, member_offset } in entries {
            let member = archive.member_at(member_offset)?;

            out.text(symbol).text(" in ").text(member.name).newline();
        }
        out.newline();
        Ok(())
    };
    print(out, "Archive map\n", archive.index()?)?;
    let arm64ec = archive.arm64ec_index().map_err(|error| out.warn_without_file(error));
    print(out, "Archive EC map\n", arm64ec.unwrap_or_default())
}
