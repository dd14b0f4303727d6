//! The records that name functions, strings and other files.

use crate::codeview::forms::Guid;
use crate::coff::wire::{Counted, layout};
use crate::yaml::{Flow, Plain, record};

record! {
    /// A function.
    pub struct FunctionId {
        /// The index of its namespace's `LF_STRING_ID`, or 0.
        required "ParentScope" scope: u32,
        /// Its type.
        required "FunctionType" function_type: u32,
        /// Its name.
        required "Name" name: String,
    }

    /// A method.
    pub struct MethodId {
        /// Its class.
        required "ClassType" class: u32,
        /// Its type.
        required "FunctionType" function_type: u32,
        /// Its name.
        required "Name" name: String,
    }

    /// A string.
    pub struct StringId {
        /// The index of an `LF_SUBSTR_LIST` that precedes it, or 0.
        required "Id" prefix: u32,
        /// The string.
        required "String" string: String,
    }

    /// The parts of a long string.
    pub struct StringList {
        /// The indices of their records.
        required "StringIndices" parts: Vec<u32> => Flow(Plain),
    }

    /// How an object was built.
    pub struct BuildInfo {
        /// The indices of the folder, the tool, the source, the PDB and the options.
        required "ArgIndices" strings: Vec<u32> => Flow(Plain),
    }

    /// Where a type is defined.
    pub struct SourceLine {
        /// The type.
        required "UDT" type_index: u32,
        /// The index of the file's name.
        required "SourceFile" file: u32,
        /// The line.
        required "LineNumber" line: u32,
    }

    /// Where a type is defined, in a linked program.
    pub struct ModuleSourceLine {
        /// The type and its line.
        flatten source: SourceLine,
        /// The module.
        required "Module" module: u16,
    }

    /// The PDB that holds the object's types.
    pub struct TypeServer {
        /// Its identity.
        required "Guid" guid: [u8; 16] => Guid,
        /// How often it has been written.
        required "Age" age: u32,
        /// Its path.
        required "Name" path: String,
    }

    /// The object that holds this one's first types.
    pub struct Precompiled {
        /// The index of the first.
        required "StartTypeIndex" first_index: u32,
        /// How many there are.
        required "TypesCount" count: u32,
        /// That object's signature.
        required "Signature" signature: u32,
        /// Its path.
        required "PrecompFilePath" path: String,
    }

    /// The end of precompiled types.
    pub struct EndPrecompiled {
        /// The signature by which other objects know them.
        required "Signature" signature: u32,
    }
}

layout! {
    FunctionId { scope, function_type, name }
    MethodId { class, function_type, name }
    StringId { prefix, string }
    StringList { parts => Counted(4) }
    BuildInfo { strings => Counted(2) }
    SourceLine { type_index, file, line }
    ModuleSourceLine { source, module }
    TypeServer { guid, age, path }
    Precompiled { first_index, count, signature, path }
    EndPrecompiled { signature }
}
