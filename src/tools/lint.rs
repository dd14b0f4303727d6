//! `objlit lint`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("lint is not implemented".into()))
}
