//! ELF notes, and the dumpers that describe them.
