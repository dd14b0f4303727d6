//! `!PTX` descriptions: NVIDIA's assembly text, with its debug information.

mod emit;
mod spelling;

use crate::dwarf::Dwarf;
use crate::yaml::{Context, Hex, record};
use spelling::{Expression, Identifier, Version};

record! {
    /// A PTX module.
    pub struct Module, validate = check_address_size {
        /// The version of the language, such as `7.0`.
        required "Version" version: String => Version,
        /// The processor, such as `sm_80`.
        required "Target" target: String => Identifier,
        /// The bits in an address: 32 or 64.
        optional "AddressSize" address_size: u8 = 64,
        /// The source files.
        optional "Files" files: Vec<File>,
        /// The kernels and device functions.
        optional "Functions" functions: Vec<Function>,
        /// The debug sections.
        optional "DWARF" dwarf: Dwarf,
        /// The values in those sections that are written as labels.
        optional "References" references: Vec<Reference>,
    }

    /// A `.file` directive.
    pub struct File {
        /// The number that rows use. By default the files count from 1.
        optional "Number" number: Option<u32>,
        /// The path.
        required "Name" name: String,
        /// When the file was changed.
        optional "Timestamp" timestamp: u64,
        /// Its size in bytes.
        optional "Size" size: u64,
    }

    /// A function whose body is its rows and a `ret`.
    pub struct Function {
        /// Its symbol.
        required "Name" name: String => Identifier,
        /// Whether it is an `.entry` rather than a `.func`.
        optional "Kernel" is_kernel: bool,
        /// Its `.loc` directives.
        optional "Rows" rows: Vec<Row>,
        /// A label after its last instruction.
        optional "EndLabel" end_label: Option<String> => Identifier,
    }

    /// A `.loc` directive.
    pub struct Row {
        /// A label in front of it.
        optional "Label" label: Option<String> => Identifier,
        /// Where the code comes from.
        flatten position: Position,
        /// For inlined code, its function's name, which goes into `.debug_str`.
        optional "FunctionName" function_name: Option<String>,
        /// For inlined code, the place of the call.
        optional "InlinedAt" inlined_at: Option<Position>,
    }

    /// A place in a source file.
    pub struct Position {
        /// The number of a [`File`].
        optional "File" file: u32 = 1,
        /// The line.
        required "Line" line: u32,
        /// The column.
        optional "Column" column: u32,
    }

    /// Bytes of a debug section that are written as a label.
    pub struct Reference {
        /// The section, as `DWARF` names it.
        optional "Section" section: String = "debug_info".into(),
        /// Where the bytes are in the section.
        required "Offset" offset: u64 => Hex,
        /// How many they are: 4 or 8. By default, an address.
        optional "Size" size: Option<u8>,
        /// `label`, `label+n` or `label-other`.
        required "Value" value: String => Expression,
    }
}

fn check_address_size(module: &Module, _: &Context) -> Result<(), String> {
    match module.address_size {
        32 | 64 => Ok(()),
        other => Err(format!("AddressSize must be 32 or 64, not {other}")),
    }
}
