//! `objlit filecheck`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("filecheck is not implemented".into()))
}
