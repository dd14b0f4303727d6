--- !COFF
header: {Machine: IMAGE_FILE_MACHINE_AMD64, Characteristics: []}
sections:
  - Name: .text$with_a_long_name
    Characteristics: [IMAGE_SCN_CNT_CODE, IMAGE_SCN_MEM_EXECUTE]
    Alignment: 16
    SectionData: e800000000c3
    Relocations: [{VirtualAddress: 1, SymbolName: '?run@@YAHH@Z', Type: IMAGE_REL_AMD64_REL32}]
  - Name: .drectve
    Characteristics: [IMAGE_SCN_LNK_INFO]
    SectionData: 2f6578706f72743a676f
  - Name: .llvm_addrsig
    Characteristics: [IMAGE_SCN_LNK_REMOVE]
    SectionData: '02'
symbols:
  - Name: .text$with_a_long_name
    Value: 0
    SectionNumber: 1
    SimpleType: IMAGE_SYM_TYPE_NULL
    ComplexType: IMAGE_SYM_DTYPE_NULL
    StorageClass: IMAGE_SYM_CLASS_STATIC
    SectionDefinition: {Length: 6, NumberOfRelocations: 1, NumberOfLinenumbers: 0, CheckSum: 171, Number: 1, Selection: IMAGE_COMDAT_SELECT_ANY}
  - {Name: go, Value: 5, SectionNumber: 1, SimpleType: IMAGE_SYM_TYPE_NULL, ComplexType: IMAGE_SYM_DTYPE_FUNCTION, StorageClass: IMAGE_SYM_CLASS_EXTERNAL}
  - {Name: '?run@@YAHH@Z', Value: 0, SectionNumber: 0, SimpleType: IMAGE_SYM_TYPE_NULL, ComplexType: IMAGE_SYM_DTYPE_NULL, StorageClass: IMAGE_SYM_CLASS_EXTERNAL}
  - {Name: pool, Value: 64, SectionNumber: 0, SimpleType: IMAGE_SYM_TYPE_NULL, ComplexType: IMAGE_SYM_DTYPE_NULL, StorageClass: IMAGE_SYM_CLASS_EXTERNAL}
  - Name: maybe
    Value: 0
    SectionNumber: 0
    SimpleType: IMAGE_SYM_TYPE_NULL
    ComplexType: IMAGE_SYM_DTYPE_NULL
    StorageClass: IMAGE_SYM_CLASS_WEAK_EXTERNAL
    WeakExternal: {TagIndex: 2, Characteristics: IMAGE_WEAK_EXTERN_SEARCH_ALIAS}
  - {Name: .file, Value: 0, SectionNumber: -2, SimpleType: IMAGE_SYM_TYPE_NULL, ComplexType: IMAGE_SYM_DTYPE_NULL, StorageClass: IMAGE_SYM_CLASS_FILE, File: a_source_file_of_two_records.c}
