--- !mach-o
FileHeader: { magic: 0xFEEDFACF, cputype: 0x1000007, cpusubtype: 3, filetype: 6,
              ncmds: 8, sizeofcmds: 384, flags: 0, reserved: 0 }
LoadCommands:
  - cmd: LC_SEGMENT_64
    cmdsize: 152
    segname: __TEXT
    vmaddr: 0
    vmsize: 484
    fileoff: 0
    filesize: 484
    maxprot: 7
    initprot: 7
    nsects: 1
    flags: 0
    Sections:
      - { sectname: __text, segname: __TEXT, addr: 0, size: 4, offset: 480, align: 0,
          reloff: 560, nreloc: 1, flags: 0, reserved1: 0, reserved2: 0, content: C3C3C3C3,
          relocations: [
            { address: 1, symbolnum: 0, pcrel: true, length: 2, extern: true,
              type: 2, scattered: false, value: 0 } ] }
  - cmd: LC_SEGMENT_64
    cmdsize: 72
    segname: __LINKEDIT
    vmaddr: 0
    vmsize: 76
    fileoff: 484
    filesize: 76
    maxprot: 7
    initprot: 7
    nsects: 0
    flags: 0
  - cmd: LC_ID_DYLIB
    cmdsize: 40
    dylib: { name: 24, timestamp: 1, current_version: 2, compatibility_version: 3 }
    Content: liba.dylib
  - { cmd: LC_DYLD_INFO_ONLY, cmdsize: 48, rebase_off: 484, rebase_size: 4,
      bind_off: 488, bind_size: 8, weak_bind_off: 0, weak_bind_size: 0,
      lazy_bind_off: 496, lazy_bind_size: 4, export_off: 500, export_size: 16 }
  - { cmd: LC_SYMTAB, cmdsize: 24, symoff: 528, nsyms: 1, stroff: 544, strsize: 8 }
  - { cmd: LC_FUNCTION_STARTS, cmdsize: 16, dataoff: 516, datasize: 4 }
  - { cmd: LC_DATA_IN_CODE, cmdsize: 16, dataoff: 520, datasize: 8 }
  - { cmd: LC_CODE_SIGNATURE, cmdsize: 16, dataoff: 552, datasize: 8 }
LinkEditData:
  RebaseOpcodes:
    - { Opcode: REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB, Imm: 1, ExtraData: [ 0x80 ] }
    - { Opcode: REBASE_OPCODE_DONE, Imm: 0 }
  BindOpcodes:
    - { Opcode: BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM, Imm: 0, Symbol: _b }
    - { Opcode: BIND_OPCODE_SET_ADDEND_SLEB, Imm: 0, SLEBExtraData: [ -2 ] }
    - { Opcode: BIND_OPCODE_DONE, Imm: 0 }
  LazyBindOpcodes:
    - { Opcode: BIND_OPCODE_DONE, Imm: 0 }
    - { Opcode: BIND_OPCODE_ADD_ADDR_ULEB, Imm: 0, ULEBExtraData: [ 8 ] }
  ExportTrie:
    TerminalSize: 0
    Children: [ { TerminalSize: 2, NodeOffset: 5, Name: a, Address: 0x10 } ]
  NameList: [ { n_strx: 1, n_type: 0xF, n_sect: 1, n_desc: 0, n_value: 0x10 } ]
  StringTable: [ '', _a ]
  FunctionStarts: [ 0x1E0, 0x1E2 ]
  DataInCode: [ { Offset: 0x1E2, Length: 2, Kind: 1 } ]
  CodeSignature: FADE0CC000000008
