//! The records that define types.

use super::Method;
use crate::codeview::constants::*;
use crate::codeview::forms::{Nibbles, Number, SizedStrings, Tail};
use crate::coff::wire::{AfterGap, Counted, If, Known, layout};
use crate::yaml::{Enumerated, Flags, Flow, List, Plain, record};

const HAS_UNIQUE_NAME: u16 = 0x200;

record! {
    /// A type with qualifiers.
    pub struct Modifier {
        /// The type without them.
        required "ModifiedType" modified_type: u32,
        /// The qualifiers.
        required "Modifiers" modifiers: u16 => Flags(&MODIFIERS),
    }

    /// A pointer or a reference.
    pub struct Pointer {
        /// What it points to.
        required "ReferentType" referent_type: u32,
        /// Its kind, mode, qualifiers and size.
        required "Attrs" attributes: u32,
        /// Written only if the mode is that of a pointer to a member.
        optional "MemberInfo" member: Option<MemberPointer>,
    }

    /// What a pointer to a member has besides.
    pub struct MemberPointer {
        /// The member's class.
        required "ContainingType" class: u32,
        /// The pointer's layout.
        required "Representation" representation: u16 => Enumerated(&MEMBER_POINTERS),
    }

    /// How a function is called.
    pub struct Signature {
        /// Its calling convention.
        required "CallConv" convention: u8 => Enumerated(&CALLING_CONVENTIONS),
        /// Its flags.
        required "Options" options: u8 => Flags(&FUNCTION_OPTIONS),
        /// How many parameters it has.
        required "ParameterCount" parameter_count: u16,
        /// The index of their `LF_ARGLIST`.
        required "ArgumentList" argument_list: u32,
    }

    /// The type of a function.
    pub struct Function {
        /// What it returns.
        required "ReturnType" return_type: u32,
        /// How it is called.
        flatten signature: Signature,
    }

    /// The type of a method.
    pub struct MemberFunction {
        /// What it returns.
        required "ReturnType" return_type: u32,
        /// Its class.
        required "ClassType" class: u32,
        /// The type of `this`.
        required "ThisType" this_type: u32,
        /// How it is called.
        flatten signature: Signature,
        /// What is added to `this`.
        required "ThisPointerAdjustment" this_adjustment: i32,
    }

    /// The parameters of a function.
    pub struct ArgumentList {
        /// Their types.
        required "ArgIndices" types: Vec<u32> => Flow(Plain),
    }

    /// The type of a label.
    pub struct Label {
        /// How it is addressed.
        required "Mode" mode: u16 => Enumerated(&LABEL_MODES),
    }

    /// An array.
    pub struct Array {
        /// The type of its elements.
        required "ElementType" element_type: u32,
        /// The type of its index.
        required "IndexType" index_type: u32,
        /// Its size in bytes.
        required "Size" size: u64,
        /// Its name.
        required "Name" name: String,
    }

    /// The type of a bit-field.
    pub struct BitField {
        /// Its declared type.
        required "Type" base_type: u32,
        /// Its width.
        required "BitSize" bit_size: u8,
        /// Its first bit.
        required "BitOffset" bit_offset: u8,
    }

    /// The names of a class, a union or an enumeration.
    pub struct TagNames {
        /// Its name in the source.
        required "Name" name: String,
        /// Its mangled name, written only with `HasUniqueName`.
        required "UniqueName" unique_name: String,
    }

    /// A class, a structure or an interface.
    pub struct Class {
        /// How many members it has.
        required "MemberCount" member_count: u16,
        /// Its flags.
        required "Options" options: u16 => Flags(&CLASS_OPTIONS),
        /// The index of its members.
        required "FieldList" field_list: u32,
        /// Its names.
        flatten names: TagNames,
        /// The index of the classes derived from it.
        required "DerivationList" derivation_list: u32,
        /// The index of its `LF_VTSHAPE`.
        required "VTableShape" table_shape: u32,
        /// Its size.
        required "Size" size: u64,
    }

    /// A union.
    pub struct Union {
        /// How many members it has.
        required "MemberCount" member_count: u16,
        /// Its flags.
        required "Options" options: u16 => Flags(&CLASS_OPTIONS),
        /// The index of its members.
        required "FieldList" field_list: u32,
        /// Its names.
        flatten names: TagNames,
        /// Its size.
        required "Size" size: u64,
    }

    /// An enumeration.
    pub struct Enumeration {
        /// How many enumerators it has.
        required "NumEnumerators" member_count: u16,
        /// Its flags.
        required "Options" options: u16 => Flags(&CLASS_OPTIONS),
        /// The index of its enumerators.
        required "FieldList" field_list: u32,
        /// Its names.
        flatten names: TagNames,
        /// Its integer type.
        required "UnderlyingType" underlying_type: u32,
    }

    /// The methods that share a name.
    pub struct Overloads {
        /// The methods.
        required "Methods" methods: Vec<Overload>,
    }

    /// One of several methods that share a name.
    pub struct Overload {
        /// The method, whose name is not written.
        flatten method: Method,
    }

    /// The entries of a virtual function table.
    pub struct VirtualTableShape {
        /// Their kinds.
        required "Slots" slots: Vec<u8> => List(Enumerated(&SLOT_KINDS)),
    }

    /// A virtual function table.
    pub struct VirtualTable {
        /// Its class.
        required "CompleteClass" class: u32,
        /// The table that it is derived from.
        required "OverriddenVFTable" overridden: u32,
        /// Where the class points to it.
        required "VFPtrOffset" pointer_offset: u32,
        /// Its own name, then those of its methods.
        required "MethodNames" names: Vec<String>,
    }
}

layout! {
    Modifier { modified_type, modifiers => Known(&MODIFIERS) }
    Pointer as pointer { referent_type, attributes, member => If(pointer.is_to_member(), None) }
    MemberPointer { class, representation }
    Signature { convention, options => Known(&FUNCTION_OPTIONS), parameter_count, argument_list }
    Function { return_type, signature }
    MemberFunction { return_type, class, this_type, signature, this_adjustment }
    ArgumentList { types => Counted(4) }
    Label { mode }
    Array { element_type, index_type, size => Number, name }
    BitField { base_type, bit_size, bit_offset }
    Class as record {
        member_count, options => Known(&CLASS_OPTIONS), field_list, derivation_list, table_shape,
        size => Number, names.name, names.unique_name => unique_name(record.options),
    }
    Union as record {
        member_count, options => Known(&CLASS_OPTIONS), field_list, size => Number, names.name,
        names.unique_name => unique_name(record.options),
    }
    Enumeration as record {
        member_count, options => Known(&CLASS_OPTIONS), underlying_type, field_list, names.name,
        names.unique_name => unique_name(record.options),
    }
    Overloads { methods => Tail }
    Overload as overload {
        method.attributes, method.function_type => AfterGap(2),
        method.table_offset => overload.method.table_offset_form(),
    }
    VirtualTableShape { slots => Nibbles }
    VirtualTable { class, overridden, pointer_offset, names => SizedStrings }
}

impl Pointer {
    fn is_to_member(&self) -> bool {
        let mode = self.attributes >> 5 & 7;
        matches!(mode, 2 | 3)
    }
}

fn unique_name(options: u16) -> If<String> {
    If(options & HAS_UNIQUE_NAME != 0, String::new())
}
