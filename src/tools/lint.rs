//! `objlit lint`.

pub(super) use objlit_harness::lint::run;
