//! Symbols for functions, and for places in them.

use super::Address;
use crate::codeview::constants::*;
use crate::codeview::forms::BeforeEmpty;
use crate::coff::wire::{AfterGap, Counted, Known, layout};
use crate::yaml::{Enumerated, Flags, Flow, Plain, record};

record! {
    /// The start of a function.
    pub struct Procedure {
        /// The offset of the enclosing scope's record, which a linker sets.
        optional "PtrParent" parent: u32,
        /// The offset of the record that ends this scope, which a linker sets.
        optional "PtrEnd" end: u32,
        /// The offset of the next function's record.
        optional "PtrNext" next: u32,
        /// The size of its code.
        required "CodeSize" code_size: u32,
        /// Where its prologue ends.
        required "DbgStart" prologue_end: u32,
        /// Where its epilogue starts.
        required "DbgEnd" epilogue_start: u32,
        /// The index of its type, or of its ID record.
        required "FunctionType" function_type: u32,
        /// Where it is.
        flatten address: Address,
        /// Its flags.
        required "Flags" flags: u8 => Flags(&PROCEDURE_FLAGS),
        /// Its name.
        required "DisplayName" name: String,
    }

    /// The end of a function, a block or an inlined call.
    pub struct ScopeEnd {}

    /// The start of a lexical block.
    pub struct Block {
        /// The offset of the enclosing scope's record.
        optional "PtrParent" parent: u32,
        /// The offset of the record that ends it.
        optional "PtrEnd" end: u32,
        /// The size of its code.
        required "CodeSize" code_size: u32,
        /// Where it is.
        flatten address: Address,
        /// Its name.
        required "BlockName" name: String,
    }

    /// The start of a thunk, which has no name here.
    pub struct Thunk {
        /// The offset of the enclosing scope's record.
        required "Parent" parent: u32,
        /// The offset of the record that ends it.
        required "End" end: u32,
        /// The offset of the next function's record.
        required "Next" next: u32,
        /// Its offset in its section.
        required "Off" offset: u32,
        /// Its section.
        required "Seg" segment: u16,
        /// The size of its code.
        required "Len" code_size: u16,
        /// What it does.
        required "Ordinal" kind: u8 => Enumerated(&THUNK_KINDS),
    }

    /// A jump that a linker added.
    pub struct Trampoline {
        /// Why it was added.
        required "Type" kind: u16 => Enumerated(&TRAMPOLINE_KINDS),
        /// The size of its code.
        required "Size" size: u16,
        /// Its offset in its section.
        required "ThunkOff" offset: u32,
        /// Its target's offset.
        required "TargetOff" target_offset: u32,
        /// Its section.
        required "ThunkSection" section: u16,
        /// Its target's section.
        required "TargetSection" target_section: u16,
    }

    /// A label.
    pub struct Label {
        /// Where it is.
        flatten address: Address,
        /// Its flags.
        required "Flags" flags: u8 => Flags(&PROCEDURE_FLAGS),
        /// Its name.
        required "DisplayName" name: String,
    }

    /// The start of an inlined call.
    pub struct InlineSite {
        /// The offset of the enclosing scope's record.
        optional "PtrParent" parent: u32,
        /// The offset of the record that ends it.
        optional "PtrEnd" end: u32,
        /// The index of the function's ID record.
        required "Inlinee" inlinee: u32,
        /// The encoded ranges and lines of its code.
        optional "AnnotationData" annotations: Vec<u8> => Flow(Plain),
    }

    /// A function's stack frame.
    pub struct StackFrame {
        /// Its size.
        required "TotalFrameBytes" size: u32,
        /// The size of its padding.
        required "PaddingFrameBytes" padding_size: u32,
        /// Where that padding is.
        required "OffsetToPadding" padding_offset: u32,
        /// The size of the saved registers.
        required "BytesOfCalleeSavedRegisters" saved_registers_size: u32,
        /// The exception handler's offset.
        required "OffsetOfExceptionHandler" handler_offset: u32,
        /// The exception handler's section.
        required "SectionIdOfExceptionHandler" handler_section: u16,
        /// Its flags.
        required "Flags" flags: u32 => Flags(&FRAME_FLAGS),
    }

    /// A stack frame's security cookie.
    pub struct FrameCookie {
        /// The register that it is found from.
        required "Register" register: u16,
        /// How it is made.
        required "CookieKind" kind: u8 => Enumerated(&COOKIE_KINDS),
        /// Its flags.
        required "Flags" flags: u8,
    }

    /// An indirect call.
    pub struct CallSite {
        /// Where it is.
        flatten address: Address,
        /// The callee's type.
        required "Type" function_type: u32,
    }

    /// A call that allocates.
    pub struct HeapAllocationSite {
        /// Where it is.
        flatten address: Address,
        /// The size of the call instruction.
        required "CallInstructionSize" call_size: u16,
        /// The type that is allocated.
        required "Type" allocated_type: u32,
    }

    /// A function's callers, callees or inlined functions.
    pub struct FunctionList {
        /// The indices of their ID records.
        required "FuncID" functions: Vec<u32> => Flow(Plain),
    }

    /// The table of a `switch`.
    pub struct JumpTable {
        /// The offset that entries are relative to.
        required "BaseOffset" base_offset: u32,
        /// Its section.
        required "BaseSegment" base_segment: u16,
        /// What an entry is.
        required "SwitchType" entry_kind: u16 => Enumerated(&JUMP_TABLE_ENTRIES),
        /// The offset of the jump.
        required "BranchOffset" branch_offset: u32,
        /// The offset of the table.
        required "TableOffset" table_offset: u32,
        /// The section of the jump.
        required "BranchSegment" branch_segment: u16,
        /// The section of the table.
        required "TableSegment" table_segment: u16,
        /// How many entries there are.
        required "EntriesCount" entry_count: u32,
    }

    /// Strings from `__annotation`.
    pub struct Annotation {
        /// Where it is.
        flatten address: Address,
        /// The strings.
        required "Strings" strings: Vec<String>,
    }

    /// A function that a hot patch replaces.
    pub struct HotPatchFunction {
        /// The index of its ID record.
        required "Function" function: u32,
        /// Its name.
        required "Name" name: String,
    }
}

layout! {
    Procedure {
        parent, end, next, code_size, prologue_end, epilogue_start, function_type, address,
        flags => Known(&PROCEDURE_FLAGS), name,
    }
    ScopeEnd {}
    Block { parent, end, code_size, address, name }
    Thunk { parent, end, next, offset, segment, code_size, kind => BeforeEmpty }
    Trampoline { kind, size, offset, target_offset, section, target_section }
    Label { address, flags => Known(&PROCEDURE_FLAGS), name }
    InlineSite { parent, end, inlinee, annotations }
    StackFrame {
        size, padding_size, padding_offset, saved_registers_size, handler_offset, handler_section,
        flags => Known(&FRAME_FLAGS),
    }
    FrameCookie { register => AfterGap(4), kind, flags }
    CallSite { address, function_type => AfterGap(2) }
    HeapAllocationSite { address, call_size, allocated_type }
    FunctionList { functions => Counted(4) }
    JumpTable {
        base_offset, base_segment, entry_kind, branch_offset, table_offset, branch_segment,
        table_segment, entry_count,
    }
    Annotation { address, strings => Counted(2) }
    HotPatchFunction { function, name }
}
