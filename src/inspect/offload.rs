//! Offloading images.
