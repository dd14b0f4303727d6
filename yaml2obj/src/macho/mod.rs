//! `!mach-o` and `!fat-mach-o` descriptions.

use crate::output::Output;
use crate::yaml::record;
use crate::{DescribeOptions, Error, Result};

record! {
    /// The description.
    pub struct Object {}
}

impl Object {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("Mach-O".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("Mach-O".into()))
    }
}

record! {
    /// The description.
    pub struct Universal {}
}

impl Universal {
    pub(crate) fn emit(&self, _: &mut Output) -> Result<()> {
        Err(Error::Unsupported("Mach-O".into()))
    }

    pub(crate) fn describe(_: &[u8], _: &DescribeOptions) -> Result<Self> {
        Err(Error::Unsupported("Mach-O".into()))
    }
}
