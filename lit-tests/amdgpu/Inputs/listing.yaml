--- !ELF
FileHeader:
  Class: ELFCLASS64
  Data: ELFDATA2LSB
  Type: "[[TYPE=ET_REL]]"
  Machine: EM_AMDGPU
  Flags: [ "EF_AMDGPU_MACH_AMDGCN_[[GPU=GFX900]]" ]
Sections:
  - Name: .text
    Type: SHT_PROGBITS
    Flags: [ SHF_ALLOC, SHF_EXECINSTR ]
    ContentArray: [
      0x01, 0x00, 0x80, 0xbf,                          # 0x00 s_nop 1
      0x04, 0x00, 0x82, 0xbf,                          # 0x04 a branch to a label
      0xfe, 0xff, 0x84, 0xbf,                          # 0x08 a branch to a function
      0x02, 0x00, 0x85, 0xbf,                          # 0x0c a branch to the label again
      0x00, 0xff, 0x00, 0x80, 0, 0, 0, 0,              # 0x10 a relocated literal
      0xfd, 0xff, 0x86, 0xbf,                          # 0x18 a branch to no symbol
      0, 0, 0, 0, 0, 0, 0, 0,                          # 0x1c padding
      0x47, 0x50, 0x55, 0x21, 1, 2, 3, 4, 0, 0, 0x80, 0xbf,  # 0x24 a table
      0x00, 0x00, 0x81, 0xbf ]                         # 0x30 s_endpgm
  - Name: .rela.text
    Type: SHT_RELA
    Info: .text
    Relocations:
      - { Offset: 0x14, Symbol: _Z4lastv, Type: R_AMDGPU_REL32_LO, Addend: 4 }
  - Name: .data
    Type: SHT_PROGBITS
    Flags: [ SHF_ALLOC, SHF_WRITE ]
    Address: 0x100
    Content: 0203027e
  - { Name: .bss, Type: SHT_NOBITS, Flags: [ SHF_ALLOC, SHF_WRITE ], Address: 0x200, Size: 8 }
Symbols:
  - { Name: kernel, Section: .text, Value: 0x04, Type: STT_FUNC }
  - { Name: alias, Section: .text, Value: 0x04, Type: STT_FUNC }
  - { Name: loop, Section: .text, Value: 0x18 }
  - { Name: table, Section: .text, Value: 0x24, Type: STT_OBJECT }
  - { Name: _Z4lastv, Section: .text, Value: 0x30, Type: STT_FUNC }
