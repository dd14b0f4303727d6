//! Buffered text, warnings and the structured printer.
