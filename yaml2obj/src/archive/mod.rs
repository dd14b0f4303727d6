//! `!Arch` descriptions.

use crate::output::Output;
use crate::yaml::record;
use crate::{DescribeOptions, Error, Result};

record! {
    /// The description.
    pub struct Archive {}
}

impl Archive {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("!Arch".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("!Arch".into()))
    }
}
