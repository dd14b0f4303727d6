//! LLVM's FileCheck as a library: match text against CHECK lines.
