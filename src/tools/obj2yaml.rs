//! `objlit obj2yaml`.

use objlit_harness::tool::{Call, Stop};

pub(super) fn run(_: &mut Call<'_>) -> Result<(), Stop> {
    Err(Stop::Unsupported("obj2yaml is not implemented".into()))
}
