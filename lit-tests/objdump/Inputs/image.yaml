## A DLL with one section that holds an export table (at 0x1000), an import table (0x1060), base
## relocations (0x10b0), a debug directory (0x10c0) and a TLS directory (0x1100).
--- !COFF
OptionalHeader:
  AddressOfEntryPoint: 0x1000
  ImageBase: 0x400000
  SectionAlignment: 4096
  FileAlignment: 512
  Subsystem: IMAGE_SUBSYSTEM_WINDOWS_CUI
  DLLCharacteristics: [IMAGE_DLL_CHARACTERISTICS_NX_COMPAT]
  ExportTable: {RelativeVirtualAddress: 0x1000, Size: 0x60}
  ImportTable: {RelativeVirtualAddress: [[IMPORTS=0x1060]], Size: 0x28}
  BaseRelocationTable: {RelativeVirtualAddress: 0x10b0, Size: 12}
  Debug: {RelativeVirtualAddress: 0x10c0, Size: 28}
  TlsTable: {RelativeVirtualAddress: 0x1100, Size: 24}
header:
  Machine: IMAGE_FILE_MACHINE_I386
  Characteristics: [IMAGE_FILE_EXECUTABLE_IMAGE, IMAGE_FILE_DLL]
sections:
  - Name: .rdata
    Characteristics: [IMAGE_SCN_CNT_INITIALIZED_DATA, IMAGE_SCN_MEM_READ]
    VirtualAddress: 0x1000
    VirtualSize: 0x118
    StructuredData:
      - Binary: '000000000000000000000000'
      - UInt32: 0x1040  # the DLL's name
      - UInt32: 5       # the first ordinal
      - UInt32: 2       # addresses
      - UInt32: 1       # names
      - UInt32: 0x1028
      - UInt32: 0x1030
      - UInt32: 0x1034
      - UInt32: 0x2000  # ordinal 5
      - UInt32: 0x1050  # ordinal 6, forwarded
      - UInt32: 0x1048
      - Binary: '010000000000000000000000'
      - Binary: 6d652e646c6c0000                  # me.dll
      - Binary: 72656c6179000000                  # relay
      - Binary: 6661722e617761790000000000000000  # far.away
      - UInt32: 0
      - Binary: '0000000000000000'
      - UInt32: 0x10a0  # the name of the imported DLL
      - UInt32: 0x1090
      - Binary: '00000000000000000000000000000000000000000000000000000000'
      - UInt32: 0x10a8      # by name
      - UInt32: 0x80000009  # by ordinal
      - Binary: '0000000000000000'
      - Binary: 796f752e646c6c00  # you.dll
      - Binary: '0300676574000000'  # hint 3, get
      - UInt32: 0x1000
      - UInt32: [[BLOCK=12]]
      - Binary: '0431000000000000'
      - UInt32: 0
      - UInt32: 951868799
      - UInt32: 0
      - UInt32: 2  # CodeView
      - UInt32: 30
      - UInt32: 0x10dc
      - UInt32: 0
      - Binary: 52534453000102030405060708090a0b0c0d0e0f07000000612e70646200000000000000
      - UInt32: 0x403000
      - UInt32: 0x403010
      - UInt32: 0x404000
      - Binary: '000000000000000000003000'
symbols: []
