## An import library with an index: a function `_go@4`, and a variable that goes by ordinal.
--- !Arch
Members:
  - {Name: /, Size: '14', Content: '00000001000000525f676f403400'}
  - {Name: a.dll/, Size: '32', AccessMode: '644', LastModified: '86400', UID: '7', Content: '0000ffff00004c01000000000c00000000000c005f676f403400612e646c6c00'}
  - {Name: a.dll/, Size: '30', Content: '0000ffff00004c01000000000a000000090001005f6e6f00612e646c6c00'}
