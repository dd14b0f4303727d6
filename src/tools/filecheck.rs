//! `objlit filecheck`. The runner needs its flags too, so it lives in the harness.

pub(super) use objlit_harness::filecheck::run;
