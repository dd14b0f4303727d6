--- !ELF
FileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, Type: ET_DYN, Machine: EM_X86_64, Entry: 0x1004}
ProgramHeaders:
  - {Type: PT_LOAD, Flags: [PF_R, PF_X], VAddr: 0x1000, PAddr: 0x8000, FirstSec: .text, LastSec: .dynstr, Align: 16}
Sections:
  - {Name: .text, Type: SHT_PROGBITS, Flags: [SHF_ALLOC, SHF_EXECINSTR], Address: 0x1000, Content: 000102034142434445464748494a4b4c4d7f}
  - {Name: .dynstr, Type: SHT_STRTAB, Flags: [SHF_ALLOC]}
  - {Name: .bss, Type: SHT_NOBITS, Flags: [SHF_ALLOC, SHF_WRITE], Address: 0x3000, Size: 32}
  - Name: .rela.text
    Type: SHT_RELA
    Info: .text
    Relocations:
      - {Offset: 0x1001, Type: R_X86_64_PC32, Symbol: _Z3zipv, Addend: -4}
      - {Offset: 0x1009, Type: R_X86_64_64, Addend: 16}
  - Name: .rela.dyn
    Type: SHT_RELA
    Flags: [SHF_ALLOC]
    Address: 0x2000
    Link: .dynsym
    Relocations: [{Offset: 0x3000, Type: R_X86_64_GLOB_DAT, Symbol: puts}]
  - Name: .dynamic
    Type: SHT_DYNAMIC
    Link: .dynstr
    Entries: [{Tag: DT_NEEDED, Value: 1}, {Tag: DT_RELA, Value: 0x2000}, {Tag: DT_NULL, Value: 0}]
  - {Name: .gnu.version, Type: SHT_GNU_versym, Entries: [0, 2, 3]}
  - Name: .gnu.version_d
    Type: SHT_GNU_verdef
    AddressAlign: 4
    Entries: [{VersionNdx: 2, Hash: 17, Names: [V2, V1]}]
  - Name: .gnu.version_r
    Type: SHT_GNU_verneed
    AddressAlign: 4
    Dependencies: [{Version: 1, File: libc.so, Entries: [{Name: C7, Hash: 34, Flags: 0, Other: 3}]}]
Symbols:
  - {Name: a.c, Type: STT_FILE, Index: SHN_ABS}
  - {Name: zeroes, Type: STT_OBJECT, Section: .bss, Value: 0x3000, Size: 32}
  - {Name: go, Type: STT_FUNC, Section: .text, Binding: STB_GLOBAL, Value: 0x1004, Size: 10, Other: [STV_HIDDEN]}
  - {Name: _Z3zipv, Binding: STB_GLOBAL}
  - {Name: maybe, Type: STT_OBJECT, Section: .text, Binding: STB_WEAK, Value: 0x1000, Size: 4}
  - {Name: pool, Type: STT_OBJECT, Index: SHN_COMMON, Binding: STB_GLOBAL, Value: 8, Size: 64}
DynamicSymbols:
  - {Name: go, Type: STT_FUNC, Section: .text, Binding: STB_GLOBAL, Value: 0x1004, Size: 10}
  - {Name: puts, Binding: STB_GLOBAL}
