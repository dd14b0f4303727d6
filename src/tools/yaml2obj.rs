//! `objlit yaml2obj`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("yaml2obj is not implemented".into()))
}
