//! `objlit lit`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("lit is not implemented".into()))
}
