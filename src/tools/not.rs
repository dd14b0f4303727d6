//! `objlit not`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("not is not implemented".into()))
}
