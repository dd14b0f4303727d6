//! Type records, which `.debug$T` and `.debug$P` hold.

mod definitions;
mod ids;
mod members;

pub use definitions::*;
pub use ids::*;
pub use members::*;

use super::framing::kinded;
use super::kinds::*;

kinded! {
    /// A type record.
    TypeRecord, TypeBody, TYPE_KINDS, else "UnknownLeaf" {
        LF_MODIFIER => "Modifier" Modifier(Modifier),
        LF_POINTER => "Pointer" Pointer(Pointer),
        LF_PROCEDURE => "Procedure" Function(Function),
        LF_MFUNCTION => "MemberFunction" MemberFunction(MemberFunction),
        LF_ARGLIST => "ArgList" ArgumentList(ArgumentList),
        LF_LABEL => "Label" Label(Label),
        LF_ARRAY => "Array" Array(Array),
        LF_BITFIELD => "BitField" BitField(BitField),
        LF_CLASS | LF_STRUCTURE | LF_INTERFACE => "Class" Class(Class),
        LF_UNION => "Union" Union(Union),
        LF_ENUM => "Enum" Enumeration(Enumeration),
        LF_FIELDLIST => "FieldList" FieldList(Vec<Member>),
        LF_METHODLIST => "MethodOverloadList" Overloads(Overloads),
        LF_VTSHAPE => "VFTableShape" VirtualTableShape(VirtualTableShape),
        LF_VFTABLE => "VFTable" VirtualTable(VirtualTable),

        LF_FUNC_ID => "FuncId" FunctionId(FunctionId),
        LF_MFUNC_ID => "MemberFuncId" MethodId(MethodId),
        LF_STRING_ID => "StringId" StringId(StringId),
        LF_SUBSTR_LIST => "StringList" StringList(StringList),
        LF_BUILDINFO => "BuildInfo" BuildInfo(BuildInfo),
        LF_UDT_SRC_LINE => "UdtSourceLine" SourceLine(SourceLine),
        LF_UDT_MOD_SRC_LINE => "UdtModSourceLine" ModuleSourceLine(ModuleSourceLine),
        LF_TYPESERVER2 => "TypeServer2" TypeServer(TypeServer),
        LF_PRECOMP => "Precomp" Precompiled(Precompiled),
        LF_ENDPRECOMP => "EndPrecomp" EndPrecompiled(EndPrecompiled),
    }
}
