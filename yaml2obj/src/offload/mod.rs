//! `!Offload` descriptions.

use crate::output::Output;
use crate::yaml::record;
use crate::{DescribeOptions, Error, Result};

record! {
    /// The description.
    pub struct Binary {}
}

impl Binary {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("!Offload".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("!Offload".into()))
    }
}
