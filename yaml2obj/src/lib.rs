//! LLVM's yaml2obj and obj2yaml as a library: object files from and to YAML.
