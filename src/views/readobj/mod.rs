//! The views of `readobj` and `readelf`.
