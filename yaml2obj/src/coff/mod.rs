//! `!COFF` descriptions.

use crate::output::Output;
use crate::yaml::record;
use crate::{DescribeOptions, Error, Result};

record! {
    /// The description.
    pub struct Object {}
}

impl Object {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("COFF".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("COFF".into()))
    }
}

pub(crate) fn is_coff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MZ")
}
