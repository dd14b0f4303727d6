//! The flags of `objdump -d`.

use clap::Args;

use crate::views::disassembly::Options;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "AMDGPU code")]
pub struct DisassemblyFlags {
    /// List the instructions of the executable sections, or of these symbols
    #[arg(short = 'd', long, value_name = "SYMBOLS", num_args = 0..=1, require_equals = true)]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Append)]
    disassemble: Option<Vec<String>>,
    /// List the instructions of these symbols
    #[arg(long, value_name = "SYMBOLS", value_delimiter = ',')]
    disassemble_symbols: Vec<String>,
    /// List every section as instructions
    #[arg(short = 'D', long)]
    disassemble_all: bool,
    /// Do not skip runs of zeroes
    #[arg(short = 'z', long)]
    disassemble_zeroes: bool,
    /// Decode for this processor, instead of the file's own
    #[arg(long, value_name = "PROCESSOR")]
    mcpu: Option<String>,
    /// Leave out the addresses before labels and relocations
    #[arg(long, alias = "no-addresses")]
    no_leading_addr: bool,
    /// Show every symbol of an address, not only one
    #[arg(long)]
    show_all_symbols: bool,
    /// Give a label to each branch target that has none
    #[arg(long)]
    symbolize_operands: bool,
    /// These change nothing in LLVM's listing of AMDGPU code either.
    #[arg(long, aliases = ["print-imm-hex", "no-print-imm-hex"], hide = true)]
    no_show_raw_insn: bool,
}

impl DisassemblyFlags {
    /// The options of the listing, if one is asked for.
    pub fn resolve(&self) -> Option<Options> {
        let symbols = self.disassemble.iter().flatten().chain(&self.disassemble_symbols);
        let symbols: Vec<_> = symbols.cloned().map(String::into_bytes).collect();
        let is_wanted = self.disassemble.is_some() || self.disassemble_all || !symbols.is_empty();
        is_wanted.then(|| Options {
            all_sections: self.disassemble_all,
            zeroes: self.disassemble_zeroes,
            symbols,
            processor: self.mcpu.clone(),
            hide_addresses: self.no_leading_addr,
            all_symbols: self.show_all_symbols,
            invent_labels: self.symbolize_operands,
        })
    }
}
