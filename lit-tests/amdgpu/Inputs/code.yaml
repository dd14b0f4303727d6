## The start of a description. What is appended to it is the code.
--- !ELF
FileHeader:
  Class: ELFCLASS64
  Data: ELFDATA2LSB
  Type: ET_REL
  Machine: EM_AMDGPU
  Flags: [ "EF_AMDGPU_MACH_AMDGCN_[[GPU=GFX900]]" ]
Sections:
  - Name: .text
    Type: SHT_PROGBITS
    Flags: [ SHF_ALLOC, SHF_EXECINSTR ]
    Content:
