//! LLVM's offload binary.
