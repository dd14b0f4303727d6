--- !Offload
Members:
  - ImageKind: IMG_PTX
    OffloadKind: OFK_Cuda
    String: [{Key: triple, Value: nvptx64-nvidia-cuda}, {Key: arch, Value: sm_90}]
    Content: 2e76657273696f6e0a
  - ImageKind: IMG_Object
    OffloadKind: OFK_HIP
    String: [{Key: triple, Value: ../../escape}, {Key: arch, Value: 'gfx90a:xnack+'}]
    Content: 656c660a
