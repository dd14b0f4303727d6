//! `objlit lit`.

use objlit_harness::Lit;
use objlit_harness::tool::{Call, Stop, Tool};

pub(super) fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    Lit { builtins: super::builtins() }.run(call)
}
