//! Constants of symbols and their auxiliary records.

crate::names! {
    /// The low four bits of a symbol's type.
    pub static BASE_TYPES with u8 constants = {
        IMAGE_SYM_TYPE_NULL = 0,
        IMAGE_SYM_TYPE_VOID = 1,
        IMAGE_SYM_TYPE_CHAR = 2,
        IMAGE_SYM_TYPE_SHORT = 3,
        IMAGE_SYM_TYPE_INT = 4,
        IMAGE_SYM_TYPE_LONG = 5,
        IMAGE_SYM_TYPE_FLOAT = 6,
        IMAGE_SYM_TYPE_DOUBLE = 7,
        IMAGE_SYM_TYPE_STRUCT = 8,
        IMAGE_SYM_TYPE_UNION = 9,
        IMAGE_SYM_TYPE_ENUM = 10,
        IMAGE_SYM_TYPE_MOE = 11,
        IMAGE_SYM_TYPE_BYTE = 12,
        IMAGE_SYM_TYPE_WORD = 13,
        IMAGE_SYM_TYPE_UINT = 14,
        IMAGE_SYM_TYPE_DWORD = 15,
    }

    /// The next four bits of a symbol's type.
    pub static COMPLEX_TYPES with u8 constants = {
        IMAGE_SYM_DTYPE_NULL = 0,
        IMAGE_SYM_DTYPE_POINTER = 1,
        IMAGE_SYM_DTYPE_FUNCTION = 2,
        IMAGE_SYM_DTYPE_ARRAY = 3,
    }

    /// Storage classes.
    pub static STORAGE_CLASSES with u8 constants = {
        IMAGE_SYM_CLASS_NULL = 0,
        IMAGE_SYM_CLASS_AUTOMATIC = 1,
        IMAGE_SYM_CLASS_EXTERNAL = 2,
        IMAGE_SYM_CLASS_STATIC = 3,
        IMAGE_SYM_CLASS_REGISTER = 4,
        IMAGE_SYM_CLASS_EXTERNAL_DEF = 5,
        IMAGE_SYM_CLASS_LABEL = 6,
        IMAGE_SYM_CLASS_UNDEFINED_LABEL = 7,
        IMAGE_SYM_CLASS_MEMBER_OF_STRUCT = 8,
        IMAGE_SYM_CLASS_ARGUMENT = 9,
        IMAGE_SYM_CLASS_STRUCT_TAG = 10,
        IMAGE_SYM_CLASS_MEMBER_OF_UNION = 11,
        IMAGE_SYM_CLASS_UNION_TAG = 12,
        IMAGE_SYM_CLASS_TYPE_DEFINITION = 13,
        IMAGE_SYM_CLASS_UNDEFINED_STATIC = 14,
        IMAGE_SYM_CLASS_ENUM_TAG = 15,
        IMAGE_SYM_CLASS_MEMBER_OF_ENUM = 16,
        IMAGE_SYM_CLASS_REGISTER_PARAM = 17,
        IMAGE_SYM_CLASS_BIT_FIELD = 18,
        IMAGE_SYM_CLASS_BLOCK = 100,
        IMAGE_SYM_CLASS_FUNCTION = 101,
        IMAGE_SYM_CLASS_END_OF_STRUCT = 102,
        IMAGE_SYM_CLASS_FILE = 103,
        IMAGE_SYM_CLASS_SECTION = 104,
        IMAGE_SYM_CLASS_WEAK_EXTERNAL = 105,
        IMAGE_SYM_CLASS_CLR_TOKEN = 107,
        IMAGE_SYM_CLASS_END_OF_FUNCTION = 255,
    }

    /// How the linker picks one of several COMDAT sections.
    pub static COMDAT_SELECTIONS with u8 constants = {
        IMAGE_COMDAT_SELECT_NODUPLICATES = 1,
        IMAGE_COMDAT_SELECT_ANY = 2,
        IMAGE_COMDAT_SELECT_SAME_SIZE = 3,
        IMAGE_COMDAT_SELECT_EXACT_MATCH = 4,
        IMAGE_COMDAT_SELECT_ASSOCIATIVE = 5,
        IMAGE_COMDAT_SELECT_LARGEST = 6,
        IMAGE_COMDAT_SELECT_NEWEST = 7,
    }

    /// How the linker resolves a weak external.
    pub static WEAK_EXTERNAL_KINDS with u32 constants = {
        IMAGE_WEAK_EXTERN_SEARCH_NOLIBRARY = 1,
        IMAGE_WEAK_EXTERN_SEARCH_LIBRARY = 2,
        IMAGE_WEAK_EXTERN_SEARCH_ALIAS = 3,
        IMAGE_WEAK_EXTERN_ANTI_DEPENDENCY = 4,
    }

    /// Kinds of a CLR token's auxiliary record.
    pub static AUX_SYMBOL_TYPES with u8 constants = {
        IMAGE_AUX_SYMBOL_TYPE_TOKEN_DEF = 1,
    }
}
