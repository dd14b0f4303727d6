//! `objlit readobj`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run_readobj(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("readobj is not implemented".into()))
}

pub(super) fn run_readelf(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("readelf is not implemented".into()))
}
