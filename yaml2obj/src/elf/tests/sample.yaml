--- !ELF
FileHeader: {Class: [[CLASS]], Data: [[DATA]], Type: ET_DYN, Machine: [[MACHINE]], Flags: 0x1001}
ProgramHeaders:
  - {Type: PT_LOAD, Flags: [PF_R], FirstSec: .note, LastSec: .bss, VAddr: 0x1000}
  - {Type: PT_NOTE, FirstSec: .note, LastSec: .note}
Sections:
  - {Name: .note, Type: SHT_NOTE, AddressAlign: 4, Notes: [{Name: GNU, Type: 3, Desc: 0102}]}
  - {Name: .text, Type: SHT_PROGBITS, Flags: [SHF_ALLOC], Content: 01020304}
  - {Type: Fill, Pattern: CC, Size: 3}
  - {Name: .bss, Type: SHT_NOBITS, Flags: [SHF_ALLOC], Size: 64}
  - Name: .rela.text
    Type: SHT_RELA
    Info: .text
    Relocations: [{Offset: 1, Symbol: f, Type: 2, Addend: -4}]
  - Name: .crel.text
    Type: SHT_CREL
    Link: .symtab
    Relocations: [{Symbol: f, Type: 1}, {Offset: 400, Symbol: (.text), Type: 2}]
  - {Name: .relr, Type: SHT_RELR, Entries: [0x1000, 7]}
  - {Name: .dynamic, Type: SHT_DYNAMIC, Entries: [{Tag: DT_NULL, Value: 0}]}
  - {Name: .group, Type: SHT_GROUP, Info: f, Members: [{SectionOrType: GRP_COMDAT}, {SectionOrType: .text}]}
  - {Name: .hash, Type: SHT_HASH, Bucket: [1], Chain: [0, 0]}
  - Name: .gnu.hash
    Type: SHT_GNU_HASH
    Header: {SymNdx: 1, Shift2: 2}
    BloomFilter: [3]
    HashBuckets: [1]
    HashValues: [5]
  - {Name: .versym, Type: SHT_GNU_versym, Entries: [0, 2]}
  - {Name: .verdef, Type: SHT_GNU_verdef, Entries: [{Names: [V1, V0]}, {Names: [V2]}]}
  - Name: .verneed
    Type: SHT_GNU_verneed
    Dependencies: [{Version: 1, File: a.so, Entries: [{Name: V3, Hash: 1, Flags: 0, Other: 2}]}]
  - {Name: .shndx, Type: SHT_SYMTAB_SHNDX, Link: .symtab, Entries: [0, 0, 0, 2]}
  - {Name: .addrsig, Type: SHT_LLVM_ADDRSIG, Symbols: [f]}
  - {Name: .options, Type: SHT_LLVM_LINKER_OPTIONS, Options: [{Name: a, Value: b}]}
  - {Name: .libraries, Type: SHT_LLVM_DEPENDENT_LIBRARIES, Libraries: [m]}
  - {Name: .stack_sizes, Type: SHT_PROGBITS, Entries: [{Size: 300}]}
  - Name: .blocks
    Type: SHT_LLVM_BB_ADDR_MAP
    Entries:
      - {Version: 5, Feature: 0xEF, BBRanges: [{BBEntries: [{AddressOffset: 1, Size: 2, Metadata: 3}]}]}
    PGOAnalyses: [{FuncEntryCount: 1, PGOBBEntries: [{BBFreq: 2, Successors: [{ID: 0, BrProb: 9}]}]}]
  - {Name: .own, Type: [[OWN]]}
Symbols:
  - {Name: (.text), Type: STT_SECTION, Section: .text}
  - {Name: f, Section: .text, Other: [STV_HIDDEN]}
  - {Name: f (1), Index: SHN_XINDEX, Binding: STB_WEAK}
DynamicSymbols: [{Name: g, Binding: STB_GLOBAL}]
DWARF: {debug_str: [x]}
