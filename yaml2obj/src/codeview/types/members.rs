//! The members of a field list.

use crate::codeview::forms::Number;
use crate::codeview::framing::{FIRST_PAD_LEAF, Kinded, Padding, kinded};
use crate::codeview::kinds::*;
use crate::coff::wire::{AfterGap, Cursor, If, Wire, layout};
use crate::yaml::record;

kinded! {
    /// A member of a class, a union or an enumeration.
    Member, MemberBody, MEMBER_KINDS, else "UnknownMember" {
        LF_BCLASS | LF_BINTERFACE => "BaseClass" BaseClass(BaseClass),
        LF_VBCLASS | LF_IVBCLASS => "VirtualBaseClass" VirtualBaseClass(VirtualBaseClass),
        LF_VFUNCTAB => "VFPtr" VirtualTablePointer(VirtualTablePointer),
        LF_MEMBER => "DataMember" DataMember(DataMember),
        LF_STMEMBER => "StaticDataMember" StaticDataMember(StaticDataMember),
        LF_ONEMETHOD => "OneMethod" Method(Method),
        LF_METHOD => "OverloadedMethod" OverloadedMethod(OverloadedMethod),
        LF_NESTTYPE => "NestedType" NestedType(NestedType),
        LF_ENUMERATE => "Enumerator" Enumerator(Enumerator),
        LF_INDEX => "ListContinuation" Continuation(Continuation),
    }
}

/// A member has no length, so one of an unknown kind takes the rest of its list.
impl Wire for Member {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        let member = Self::decode_body(from.get()?, from)?;
        let padding = from.rest.first().map_or(0, |first| first.saturating_sub(FIRST_PAD_LEAF));
        from.take(padding.into())?;
        Some(member)
    }

    fn encode(&self, out: &mut Vec<u8>) {
        self.encode_unframed(out);
        Padding::Leaves.add(out);
    }
}

record! {
    /// A base class.
    pub struct BaseClass {
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// The class.
        required "Type" class: u32,
        /// Its offset in the derived class.
        required "Offset" offset: u64,
    }

    /// A virtual base class.
    pub struct VirtualBaseClass {
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// The class.
        required "BaseType" class: u32,
        /// The type of the pointer to the table of bases.
        required "VBPtrType" pointer_type: u32,
        /// That pointer's offset.
        required "VBPtrOffset" pointer_offset: u64,
        /// The class's index in the table.
        required "VTableIndex" table_index: u64,
    }

    /// The pointer to a virtual function table.
    pub struct VirtualTablePointer {
        /// Its type.
        required "Type" pointer_type: u32,
    }

    /// A field.
    pub struct DataMember {
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// Its type.
        required "Type" type_index: u32,
        /// Its offset.
        required "FieldOffset" offset: u64,
        /// Its name.
        required "Name" name: String,
    }

    /// A static field.
    pub struct StaticDataMember {
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// Its type.
        required "Type" type_index: u32,
        /// Its name.
        required "Name" name: String,
    }

    /// A method.
    pub struct Method {
        /// Its type.
        required "Type" function_type: u32,
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// Written only for a virtual method that overrides none.
        required "VFTableOffset" table_offset: i32,
        /// Its name.
        required "Name" name: String,
    }

    /// The methods that share a name.
    pub struct OverloadedMethod {
        /// How many there are.
        required "NumOverloads" count: u16,
        /// The index of their `LF_METHODLIST`.
        required "MethodList" list: u32,
        /// The name.
        required "Name" name: String,
    }

    /// A type that is declared in a class.
    pub struct NestedType {
        /// The type.
        required "Type" type_index: u32,
        /// Its name.
        required "Name" name: String,
    }

    /// A constant of an enumeration.
    pub struct Enumerator {
        /// Its access and properties.
        required "Attrs" attributes: u16,
        /// Its value, which fits a signed or an unsigned 64-bit number.
        required "Value" value: i128 => Number,
        /// Its name.
        required "Name" name: String,
    }

    /// A link to more members.
    pub struct Continuation {
        /// The index of their `LF_FIELDLIST`.
        required "ContinuationIndex" list: u32,
    }
}

layout! {
    BaseClass { attributes, class, offset => Number }
    VirtualBaseClass {
        attributes, class, pointer_type, pointer_offset => Number, table_index => Number,
    }
    VirtualTablePointer { pointer_type => AfterGap(2) }
    DataMember { attributes, type_index, offset => Number, name }
    StaticDataMember { attributes, type_index, name }
    Method as method { attributes, function_type, table_offset => method.table_offset_form(), name }
    OverloadedMethod { count, list, name }
    NestedType { type_index => AfterGap(2), name }
    Enumerator { attributes, value => Number, name }
    Continuation { list => AfterGap(2) }
}

impl Method {
    pub(super) fn table_offset_form(&self) -> If<i32> {
        let kind = self.attributes >> 2 & 7;
        let introduces_virtual = matches!(kind, 4 | 6);
        If(introduces_virtual, -1)
    }
}
