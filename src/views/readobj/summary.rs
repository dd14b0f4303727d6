//! The lines that open each file's output.

use crate::inspect::Result;
use crate::views::output::Printer;

/// What kind of file is shown.
pub struct Summary<'a> {
    /// The file, or `ARCHIVE(MEMBER)`.
    pub file: &'a str,
    /// Such as `elf64-x86-64`.
    pub format: &'a str,
    /// Such as `x86_64`.
    pub arch: &'a str,
    /// The bits in an address.
    pub address_bits: usize,
    /// The name by which an ELF file is loaded.
    pub load_name: Option<Result<&'a [u8]>>,
}

impl Summary<'_> {
    pub fn print(&self, p: &mut Printer<'_>) {
        if p.is_json() {
            return p.object("FileSummary", |p| self.print_fields(p));
        }
        p.out.newline();
        self.print_fields(p);
    }

    fn print_fields(&self, p: &mut Printer<'_>) {
        p.string("File", self.file);
        p.string("Format", self.format);
        p.string("Arch", self.arch);
        p.display("AddressSize", format_args!("{}bit", self.address_bits));
        if let Some(name) = self.load_name.clone() {
            let name = p.out.or_warn(name).unwrap_or(b"<?>");
            p.string("LoadName", name);
        }
    }
}
