//! Symbol records, which a `!Symbols` subsection holds.

mod code;
mod data;
mod module;

pub use code::*;
pub use data::*;
pub use module::*;

use super::framing::kinded;
use super::kinds::*;
use crate::coff::wire::layout;
use crate::yaml::record;

kinded! {
    /// A symbol record.
    SymbolRecord, SymbolBody, SYMBOL_KINDS, else "UnknownSym" {
        S_GPROC32 | S_LPROC32 | S_GPROC32_ID | S_LPROC32_ID | S_LPROC32_DPC | S_LPROC32_DPC_ID
            => "ProcSym" Procedure(Procedure),
        S_END | S_PROC_ID_END | S_INLINESITE_END => "ScopeEndSym" ScopeEnd(ScopeEnd),
        S_BLOCK32 => "BlockSym" Block(Block),
        S_THUNK32 => "Thunk32Sym" Thunk(Thunk),
        S_TRAMPOLINE => "TrampolineSym" Trampoline(Trampoline),
        S_LABEL32 => "LabelSym" Label(Label),
        S_INLINESITE => "InlineSiteSym" InlineSite(InlineSite),
        S_FRAMEPROC => "FrameProcSym" StackFrame(StackFrame),
        S_FRAMECOOKIE => "FrameCookieSym" FrameCookie(FrameCookie),
        S_CALLSITEINFO => "CallSiteInfoSym" CallSite(CallSite),
        S_HEAPALLOCSITE => "HeapAllocationSiteSym" HeapAllocationSite(HeapAllocationSite),
        S_CALLERS | S_CALLEES | S_INLINEES => "CallerSym" FunctionList(FunctionList),
        S_ARMSWITCHTABLE => "JumpTableSym" JumpTable(JumpTable),
        S_ANNOTATION => "AnnotationSym" Annotation(Annotation),
        S_HOTPATCHFUNC => "HotPatchFuncSym" HotPatchFunction(HotPatchFunction),

        S_GDATA32 | S_LDATA32 | S_GMANDATA | S_LMANDATA => "DataSym" Data(Data),
        S_GTHREAD32 | S_LTHREAD32 => "ThreadLocalDataSym" ThreadLocalData(Data),
        S_CONSTANT | S_MANCONSTANT => "ConstantSym" Constant(Constant),
        S_UDT | S_COBOLUDT => "UDTSym" TypeName(TypeName),
        S_REGISTER => "RegisterSym" RegisterVariable(RegisterVariable),
        S_BPREL32 => "BPRelativeSym" FrameVariable(FrameVariable),
        S_REGREL32 => "RegRelativeSym" RelativeVariable(RelativeVariable),
        S_FILESTATIC => "FileStaticSym" FileStatic(FileStatic),
        S_LOCAL => "LocalSym" Local(Local),
        S_DEFRANGE => "DefRangeSym" ProgramRange(ProgramRange),
        S_DEFRANGE_SUBFIELD => "DefRangeSubfieldSym" ProgramFieldRange(ProgramFieldRange),
        S_DEFRANGE_REGISTER => "DefRangeRegisterSym" RegisterRange(RegisterRange),
        S_DEFRANGE_SUBFIELD_REGISTER
            => "DefRangeSubfieldRegisterSym" RegisterFieldRange(RegisterFieldRange),
        S_DEFRANGE_FRAMEPOINTER_REL => "DefRangeFramePointerRelSym" FrameRange(FrameRange),
        S_DEFRANGE_FRAMEPOINTER_REL_FULL_SCOPE
            => "DefRangeFramePointerRelFullScopeSym" FrameScope(FrameScope),
        S_DEFRANGE_REGISTER_REL => "DefRangeRegisterRelSym" RelativeRange(RelativeRange),

        S_OBJNAME => "ObjNameSym" ObjectName(ObjectName),
        S_COMPILE2 => "Compile2Sym" Compile2(Compile2),
        S_COMPILE3 => "Compile3Sym" Compile3(Compile3),
        S_ENVBLOCK => "EnvBlockSym" EnvironmentBlock(EnvironmentBlock),
        S_BUILDINFO => "BuildInfoSym" BuildInfo(BuildInfo),
        S_UNAMESPACE => "UsingNamespaceSym" UsingNamespace(UsingNamespace),
        S_SECTION => "SectionSym" Section(Section),
        S_COFFGROUP => "CoffGroupSym" SectionGroup(SectionGroup),
        S_EXPORT => "ExportSym" Export(Export),
        S_PUB32 => "PublicSym32" Public(Public),
        S_PROCREF | S_LPROCREF => "ProcRefSym" ProcedureReference(ProcedureReference),
    }
}

record! {
    /// A place in a section. In an object, relocations complete it.
    pub struct Address {
        /// The offset in the section.
        optional "Offset" offset: u32,
        /// The section's number.
        optional "Segment" segment: u16,
    }
}

layout!(Address { offset, segment });
