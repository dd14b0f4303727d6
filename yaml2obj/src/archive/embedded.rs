//! An object that is described inside an archive's description.

use crate::output::Output;
use crate::yaml::{Context, Node, Read, Record, Value, Writer};
use crate::{DescribeOptions, Document, Result, coff, elf, macho};

macro_rules! embedded {
    ($($tag:literal => $variant:ident($type:ty),)*) => {
        /// An object in an archive.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Embedded {
            $(#[doc = concat!("`", $tag, "`.")] $variant(Box<$type>),)*
        }

        impl Value for Embedded {
            fn read(node: Node<'_>, _: &mut Context) -> Read<Self> {
                let context = &mut Context::default();
                match node.tag() {
                    $(Some($tag) => Ok(Self::$variant(Box::new(Value::read(node, context)?))),)*
                    _ => Err(node.fault(concat!("an Object needs one of the tags" $(, " ", $tag)*))),
                }
            }

            fn write(&self, out: &mut Writer) {
                out.context = Context::default();
                match self {
                    $(Self::$variant(object) => out.mapping(Some($tag), |out| object.write_fields(out)),)*
                }
            }
        }

        impl Embedded {
            /// The object's bytes, within the limit of `archive`.
            pub(super) fn to_bytes(&self, archive: &mut Output) -> Result<Vec<u8>> {
                let mut out = archive.scratch();
                match self {
                    $(Self::$variant(object) => object.emit(&mut out)?,)*
                }
                archive.warnings.append(&mut out.warnings);
                out.finish()
            }

            fn of(document: Document) -> Option<Self> {
                match document {
                    $(Document::$variant(object) => Some(Self::$variant(object)),)*
                    _ => None,
                }
            }
        }
    };
}

embedded! {
    "!ELF" => Elf(elf::Object),
    "!COFF" => Coff(coff::Object),
    "!mach-o" => MachO(macho::Object),
}

impl Embedded {
    /// The exact description of `bytes`, if they are an object that has one.
    pub(super) fn describe(bytes: &[u8], options: &DescribeOptions) -> Option<Self> {
        use object::FileKind::*;
        // Containers are left as bytes, which also bounds the nesting.
        let is_object =
            matches!(object::FileKind::parse(bytes), Ok(Elf32 | Elf64 | MachO32 | MachO64));
        if !is_object && !coff::is_coff(bytes) {
            return None;
        }
        Document::describe(bytes, options).ok().and_then(Self::of)
    }
}
