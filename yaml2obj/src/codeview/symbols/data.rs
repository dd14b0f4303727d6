//! Symbols for variables, constants and type names.

use super::Address;
use crate::codeview::constants::*;
use crate::codeview::forms::{Number, Tail};
use crate::codeview::registers::Register;
use crate::coff::wire::{Known, layout};
use crate::yaml::{Flags, record};

record! {
    /// A variable with static or thread storage.
    pub struct Data {
        /// Its type.
        required "Type" type_index: u32,
        /// Where it is.
        flatten address: Address,
        /// Its name.
        required "DisplayName" name: String,
    }

    /// A named constant.
    pub struct Constant {
        /// Its type.
        required "Type" type_index: u32,
        /// Its value, which fits a signed or an unsigned 64-bit number.
        required "Value" value: i128 => Number,
        /// Its name.
        required "Name" name: String,
    }

    /// A name for a type.
    pub struct TypeName {
        /// The type.
        required "Type" type_index: u32,
        /// The name.
        required "UDTName" name: String,
    }

    /// A variable in a register.
    pub struct RegisterVariable {
        /// Its type.
        required "Type" type_index: u32,
        /// The register.
        required "Seg" register: u16 => Register,
        /// Its name.
        required "Name" name: String,
    }

    /// A variable at an offset from the frame pointer.
    pub struct FrameVariable {
        /// The offset.
        required "Offset" offset: i32,
        /// Its type.
        required "Type" type_index: u32,
        /// Its name.
        required "VarName" name: String,
    }

    /// A variable at an offset from a register.
    pub struct RelativeVariable {
        /// The offset.
        required "Offset" offset: u32,
        /// Its type.
        required "Type" type_index: u32,
        /// The register.
        required "Register" register: u16 => Register,
        /// Its name.
        required "VarName" name: String,
    }

    /// A static variable that the ranges after it locate.
    pub struct FileStatic {
        /// Its type.
        required "Index" type_index: u32,
        /// The offset of its module's name in the string table.
        required "ModFilenameOffset" module_name_offset: u32,
        /// Its flags.
        required "Flags" flags: u16 => Flags(&VARIABLE_FLAGS),
        /// Its name.
        required "Name" name: String,
    }

    /// A local variable that the ranges after it locate.
    pub struct Local {
        /// Its type.
        required "Type" type_index: u32,
        /// Its flags.
        required "Flags" flags: u16 => Flags(&VARIABLE_FLAGS),
        /// Its name.
        required "VarName" name: String,
    }

    /// The code for which a location holds.
    pub struct LiveRange {
        /// The whole range.
        required "Range" range: CodeRange,
        /// The parts of it that are left out.
        required "Gaps" gaps: Vec<Gap>,
    }

    /// A range of code.
    pub struct CodeRange {
        /// Its offset in its section.
        required "OffsetStart" offset: u32,
        /// Its section.
        required "ISectStart" section: u16,
        /// Its size.
        required "Range" size: u16,
    }

    /// A part of a range.
    pub struct Gap {
        /// Its offset in the range.
        required "GapStartOffset" offset: u16,
        /// Its size.
        required "Range" size: u16,
    }

    /// A variable that a program locates.
    pub struct ProgramRange {
        /// The program's offset in the string table.
        required "Program" program: u32,
        /// Where this holds.
        flatten live: LiveRange,
    }

    /// A part of a variable that a program locates.
    pub struct ProgramFieldRange {
        /// The program's offset in the string table.
        required "Program" program: u32,
        /// The part's offset in the variable.
        required "OffsetInParent" field_offset: u16,
        /// Where this holds.
        flatten live: LiveRange,
    }

    /// A variable that is in a register.
    pub struct RegisterRange {
        /// The register's number.
        required "Register" register: u16,
        /// 1 if it has no name on some path.
        required "MayHaveNoName" may_have_no_name: u16,
        /// Where this holds.
        flatten live: LiveRange,
    }

    /// A part of a variable that is in a register.
    pub struct RegisterFieldRange {
        /// The register's number.
        required "Register" register: u16,
        /// 1 if it has no name on some path.
        required "MayHaveNoName" may_have_no_name: u16,
        /// The part's offset in the variable.
        required "OffsetInParent" field_offset: u32,
        /// Where this holds.
        flatten live: LiveRange,
    }

    /// A variable at an offset from the frame pointer.
    pub struct FrameRange {
        /// The offset.
        required "Offset" offset: i32,
        /// Where this holds.
        flatten live: LiveRange,
    }

    /// A variable at an offset from the frame pointer, in its whole scope.
    pub struct FrameScope {
        /// The offset, despite its key.
        required "Register" offset: i32,
    }

    /// A variable at an offset from a register.
    pub struct RelativeRange {
        /// The register's number.
        required "Register" register: u16,
        /// Whether it is a part of a variable, and which.
        required "Flags" flags: u16,
        /// The offset.
        required "BasePointerOffset" offset: i32,
        /// Where this holds.
        flatten live: LiveRange,
    }
}

layout! {
    Data { type_index, address, name }
    Constant { type_index, value => Number, name }
    TypeName { type_index, name }
    RegisterVariable { type_index, register, name }
    FrameVariable { offset, type_index, name }
    RelativeVariable { offset, type_index, register, name }
    FileStatic { type_index, module_name_offset, flags => Known(&VARIABLE_FLAGS), name }
    Local { type_index, flags => Known(&VARIABLE_FLAGS), name }
    LiveRange { range, gaps => Tail }
    CodeRange { offset, section, size }
    Gap { offset, size }
    ProgramRange { program, live }
    ProgramFieldRange { program, field_offset, live }
    RegisterRange { register, may_have_no_name, live }
    RegisterFieldRange { register, may_have_no_name, field_offset, live }
    FrameRange { offset, live }
    FrameScope { offset }
    RelativeRange { register, flags, offset, live }
}
