--- !mach-o
FileHeader: {magic: 0xFEEDFACF, cputype: 0x01000007, cpusubtype: 3, filetype: 1, ncmds: 7, sizeofcmds: 368, flags: 0x2080, reserved: 0}
LoadCommands:
  - cmd: LC_SEGMENT_64
    cmdsize: 152
    segname: ''
    vmaddr: 0
    vmsize: 8
    fileoff: 400
    filesize: 8
    maxprot: 7
    initprot: 5
    nsects: 1
    flags: 0
    Sections:
      - sectname: __text
        segname: __TEXT
        addr: 0
        size: 8
        offset: 400
        align: 4
        reloff: 408
        nreloc: 3
        flags: 0x80000400
        reserved1: 0
        reserved2: 0
        reserved3: 0
        content: '0102030441424344'
        relocations:
          - {address: 4, symbolnum: 2, pcrel: true, length: 2, extern: true, type: 3, scattered: false, value: 0}
          - {address: 0, symbolnum: 1, pcrel: false, length: 2, extern: true, type: 5, scattered: false, value: 0}
          - {address: 0, symbolnum: 1, pcrel: false, length: 2, extern: false, type: 0, scattered: false, value: 0}
  - {cmd: LC_SYMTAB, cmdsize: 24, symoff: 432, nsyms: 4, stroff: 496, strsize: 24}
  - {cmd: LC_DYSYMTAB, cmdsize: 80, ilocalsym: 0, nlocalsym: 1, iextdefsym: 1, nextdefsym: 1, iundefsym: 2,
     nundefsym: [[UNDEFINED=2]], tocoff: 0, ntoc: 0, modtaboff: 0, nmodtab: 0, extrefsymoff: 0, nextrefsyms: 0,
     indirectsymoff: 520, nindirectsyms: 1, extreloff: 0, nextrel: 0, locreloff: 0, nlocrel: 0}
  - {cmd: LC_BUILD_VERSION, cmdsize: 24, platform: 1, minos: 0xB0203, sdk: 0, ntools: 0}
  - cmd: LC_LOAD_DYLIB
    cmdsize: 56
    dylib: {name: 24, timestamp: 2, current_version: 0x10200, compatibility_version: 0x10000}
    Content: /usr/lib/libz.1.dylib
  - {cmd: LC_LINKER_OPTION, cmdsize: 16, count: 1, PayloadBytes: [0x2d, 0x6c, 0x6d, 0]}
  - {cmd: LC_DATA_IN_CODE, cmdsize: 16, dataoff: 524, datasize: 8}
LinkEditData:
  NameList:
    - {n_strx: 1, n_type: 0x64, n_sect: 0, n_desc: 0, n_value: 0}
    - {n_strx: 5, n_type: 0x1f, n_sect: 1, n_desc: 0x80, n_value: 4}
    - {n_strx: 9, n_type: 1, n_sect: 0, n_desc: 0x100, n_value: 0}
    - {n_strx: 17, n_type: 1, n_sect: 0, n_desc: 0x300, n_value: 32}
  StringTable: ['', a.c, _go, __Z3zip, _pool, '']
  IndirectSymbols: [2]
  DataInCode: [{Offset: 4, Length: 4, Kind: 1}]
