//! `--offloading`.

use objlit_formats::offload::{IMAGE_KIND_WORDS, PRODUCERS};

use crate::inspect::{Result, offload};
use crate::views::output::Output;

pub(super) fn print(out: &mut Output<'_>, data: &[u8]) -> Result<()> {
    let images = offload::images(data)?;
    for (index, image) in images.iter().enumerate() {
        write!(out, "\nOFFLOADING IMAGE [{index}]:\n");
        let kind = IMAGE_KIND_WORDS.name(image.image_kind.into()).unwrap_or("<none>");
        let producer = PRODUCERS.name(image.offload_kind.into()).unwrap_or("none");
        for (label, value) in [
            ("kind", kind.as_bytes()),
            ("arch", image.string("arch").unwrap_or_default()),
            ("triple", image.string("triple").unwrap_or_default()),
            ("producer", producer.as_bytes()),
        ] {
            out.left(label, 16).text(value).newline();
        }
    }
    Ok(())
}
