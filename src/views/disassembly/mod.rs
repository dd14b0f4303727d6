//! The listing of `objdump -d`.
