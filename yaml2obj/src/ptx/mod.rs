//! `!PTX` descriptions.

use crate::output::Output;
use crate::yaml::record;
use crate::{DescribeOptions, Error, Result};

record! {
    /// The description.
    pub struct Module {}
}

impl Module {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("PTX".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("PTX".into()))
    }
}
