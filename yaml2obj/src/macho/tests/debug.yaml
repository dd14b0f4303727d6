--- !mach-o
FileHeader: { magic: 0xFEEDFACF, cputype: 0x1000007, cpusubtype: 3, filetype: 1,
              ncmds: 1, sizeofcmds: 632, flags: 0, reserved: 0 }
LoadCommands:
  - cmd: LC_SEGMENT_64
    cmdsize: 632
    segname: __DWARF
    vmaddr: 0
    vmsize: 237
    fileoff: 664
    filesize: 237
    maxprot: 7
    initprot: 7
    nsects: 7
    flags: 0
    Sections:
      - { sectname: __debug_str, segname: __DWARF, addr: 0, size: 8, offset: 664, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_abbrev, segname: __DWARF, addr: 0, size: 23, offset: 672, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_aranges, segname: __DWARF, addr: 0, size: 48, offset: 695, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_ranges, segname: __DWARF, addr: 0, size: 32, offset: 743, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_pubnames, segname: __DWARF, addr: 0, size: 24, offset: 775, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_info, segname: __DWARF, addr: 0, size: 30, offset: 799, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
      - { sectname: __debug_line, segname: __DWARF, addr: 0, size: 72, offset: 829, align: 0,
          reloff: 0, nreloc: 0, flags: 0, reserved1: 0, reserved2: 0 }
DWARF:
  debug_str: [ int, a.c ]
  debug_abbrev:
    - Table:
        - Tag: DW_TAG_compile_unit
          Children: DW_CHILDREN_yes
          Attributes:
            - { Attribute: DW_AT_name, Form: DW_FORM_string }
            - { Attribute: DW_AT_low_pc, Form: DW_FORM_addr }
        - Tag: DW_TAG_variable
          Children: DW_CHILDREN_no
          Attributes:
            - { Attribute: DW_AT_const_value, Form: DW_FORM_sdata }
            - { Attribute: DW_AT_decl_line, Form: DW_FORM_implicit_const, Value: 7 }
            - { Attribute: DW_AT_location, Form: DW_FORM_indirect }
  debug_aranges: [ { Version: 2, CuOffset: 0, Descriptors: [ { Address: 0x1000, Length: 4 } ] } ]
  debug_ranges: [ { Entries: [ { LowOffset: 1, HighOffset: 2 } ] } ]
  debug_pubnames:
    { Length: 20, Version: 2, UnitOffset: 0, UnitSize: 30, Entries: [ { DieOffset: 24, Name: x } ] }
  debug_info:
    - Version: 4
      Entries:
        - { AbbrCode: 1, Values: [ { CStr: a.c }, { Value: 0x1000 } ] }
        - AbbrCode: 2
          Values: [ { Value: 0xFFFFFFFFFFFFFFFE }, {}, { Value: 0x18 }, { BlockData: [ 0x9C ] } ]
        - { AbbrCode: 0 }
  debug_line:
    - Version: 3
      StandardOpcodeLengths: [ 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1 ]
      MinInstLength: 1
      DefaultIsStmt: 1
      LineBase: 251
      LineRange: 14
      IncludeDirs: [ src ]
      Files: [ { Name: a.c, DirIdx: 1, ModTime: 0, Length: 0 } ]
      Opcodes:
        - { Opcode: DW_LNS_extended_op, SubOpcode: DW_LNE_set_address, Data: 0x1000 }
        - { Opcode: DW_LNS_advance_line, SData: -3 }
        - { Opcode: DW_LNS_fixed_advance_pc, Data: 0x102 }
        - { Opcode: 13, StandardOpcodeData: [ 0x80 ] }
        - { Opcode: DW_LNS_extended_op, SubOpcode: 0x80, UnknownOpcodeData: [ 1, 2 ] }
        - { Opcode: DW_LNS_extended_op, SubOpcode: DW_LNE_end_sequence }
