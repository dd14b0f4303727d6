//! The opcodes of the dynamic linker's rebase and bind tables.

crate::names! {
    /// The high four bits of a byte of the rebase table.
    pub static REBASE_OPCODES with u8 constants = {
        REBASE_OPCODE_DONE = 0x00,
        REBASE_OPCODE_SET_TYPE_IMM = 0x10,
        REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB = 0x20,
        REBASE_OPCODE_ADD_ADDR_ULEB = 0x30,
        REBASE_OPCODE_ADD_ADDR_IMM_SCALED = 0x40,
        REBASE_OPCODE_DO_REBASE_IMM_TIMES = 0x50,
        REBASE_OPCODE_DO_REBASE_ULEB_TIMES = 0x60,
        REBASE_OPCODE_DO_REBASE_ADD_ADDR_ULEB = 0x70,
        REBASE_OPCODE_DO_REBASE_ULEB_TIMES_SKIPPING_ULEB = 0x80,
    }

    /// The high four bits of a byte of a bind table.
    pub static BIND_OPCODES with u8 constants = {
        BIND_OPCODE_DONE = 0x00,
        BIND_OPCODE_SET_DYLIB_ORDINAL_IMM = 0x10,
        BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB = 0x20,
        BIND_OPCODE_SET_DYLIB_SPECIAL_IMM = 0x30,
        BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM = 0x40,
        BIND_OPCODE_SET_TYPE_IMM = 0x50,
        BIND_OPCODE_SET_ADDEND_SLEB = 0x60,
        BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB = 0x70,
        BIND_OPCODE_ADD_ADDR_ULEB = 0x80,
        BIND_OPCODE_DO_BIND = 0x90,
        BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB = 0xa0,
        BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED = 0xb0,
        BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB = 0xc0,
    }
}
