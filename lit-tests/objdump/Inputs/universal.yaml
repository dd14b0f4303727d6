--- !fat-mach-o
FatHeader: {magic: 0xCAFEBABE, nfat_arch: 2}
FatArchs:
  - {cputype: 12, cpusubtype: 9, offset: 64, size: 28, align: 4}
  - {cputype: 18, cpusubtype: 0, offset: 96, size: 28, align: 4}
Slices:
  - FileHeader: {magic: 0xFEEDFACE, cputype: 12, cpusubtype: 9, filetype: 1, ncmds: 0, sizeofcmds: 0, flags: 0}
  - FileHeader: {magic: 0xFEEDFACE, cputype: 18, cpusubtype: 0, filetype: 8, ncmds: 0, sizeofcmds: 0, flags: 1}
