//! A description of any format, and the way from its text to its bytes and back.

use std::collections::BTreeMap;
use std::io;

use crate::output::Output;
use crate::yaml::{Context, Node, Read, Record, Tree, Value, Writer, find_document};
use crate::{Error, Result, archive, coff, elf, macho, offload, preprocess, ptx};

/// LLVM's default limit, which it applies to ELF alone.
const DEFAULT_ELF_LIMIT: u64 = 10 << 20;
/// The default limit of the other formats, and of a typed description.
const DEFAULT_LIMIT: u64 = 512 << 20;

/// How to read a description and build its object.
#[derive(Clone, Debug)]
pub struct Options {
    /// The values of `[[NAME]]` macros.
    pub defines: BTreeMap<String, String>,
    /// Which document of the text to use, from 1.
    pub document: usize,
    /// The most bytes that the object may have, or `None` for the format's default: for ELF, 10 MiB
    /// or twice the length of the text if that is more, and for the others 512 MiB.
    pub max_size: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { defines: BTreeMap::new(), document: 1, max_size: None }
    }
}

macro_rules! documents {
    ($($(#[$meta:meta])* $tag:literal => $variant:ident($type:ty),)*) => {
        /// The typed description of one object.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Document {
            $($(#[$meta])* $variant(Box<$type>),)*
        }

        $(impl From<$type> for Document {
            fn from(description: $type) -> Self {
                Self::$variant(Box::new(description))
            }
        })*

        impl Document {
            fn read(root: Node<'_>, tag: &str) -> Read<Self> {
                match tag {
                    $($tag => <$type as Value>::read(root, &mut Context::default()).map(Self::from),)*
                    _ => Err(root
                        .fault(format_args!("YAML Object File unsupported document type tag '{tag}'!"))
                        .suggesting(tag, [$($tag),*])),
                }
            }

            /// Writes the text that [`Document::to_yaml`] gives, a large piece at a time.
            pub fn write_yaml(&self, sink: &mut dyn io::Write) -> io::Result<()> {
                match self {
                    $(Self::$variant(object) => Writer::document($tag, sink, |out| object.write_fields(out)),)*
                }
            }

            pub(crate) fn emit(&self, out: &mut Output) -> Result<()> {
                match self {
                    $(Self::$variant(object) => object.emit(out),)*
                }
            }
        }
    };
}

documents! {
    /// `!ELF`.
    "!ELF" => Elf(elf::Object),
    /// `!COFF`: an object or a PE image.
    "!COFF" => Coff(coff::Object),
    /// `!mach-o`.
    "!mach-o" => MachO(macho::Object),
    /// `!fat-mach-o`.
    "!fat-mach-o" => Universal(macho::Universal),
    /// `!Arch`.
    "!Arch" => Archive(archive::Archive),
    /// `!Offload`.
    "!Offload" => Offload(offload::Binary),
    /// `!PTX`.
    "!PTX" => Ptx(ptx::Module),
}

impl Document {
    /// Expands the macros of `yaml`, and reads the document that `options` choose.
    ///
    /// The text is UTF-8, or UTF-16 with a byte order mark. Only comments may hold other bytes.
    pub fn parse(yaml: impl AsRef<[u8]>, options: &Options) -> Result<Self> {
        let (yaml, _, is_malformed) = encoding_rs::UTF_8.decode(yaml.as_ref());
        let text = preprocess(&yaml, &options.defines)?;
        if u32::try_from(text.len()).is_err() {
            return Err(Error::invalid("a description must be smaller than 4 GiB"));
        }
        let range = find_document(&text, options.document).ok_or_else(|| {
            Error::invalid(format_args!("cannot find the {} document", ordinal(options.document)))
        })?;
        let located = |fault: Box<crate::yaml::Fault>| Error::Yaml(Box::new(fault.locate(&text)));
        let tree = Tree::parse(&text, range).map_err(located)?;
        let root = tree.root();
        if is_malformed && let Some(scalar) = tree.find_char(char::REPLACEMENT_CHARACTER) {
            return Err(located(scalar.fault("this text is not valid UTF-8")));
        }
        match root.tag() {
            None if root.is_absent() => Err(Error::invalid("unknown document type")),
            None => Err(located(root.fault("YAML Object File missing document type tag!"))),
            Some(tag @ ("!WASM" | "!XCOFF" | "!GOFF" | "!minidump" | "!dxcontainer")) => {
                Err(Error::Unsupported(format!("the document type '{tag}'")))
            }
            Some(tag) => Self::read(root, tag).map_err(located),
        }
    }

    /// The description as text, which [`Document::parse`] reads back.
    pub fn to_yaml(&self) -> String {
        let mut text = Vec::new();
        self.write_yaml(&mut text).expect("a vector takes any bytes");
        String::from_utf8(text).expect("only text is written")
    }

    /// Builds the object, which may have `max_size` bytes, or by default 512 MiB.
    pub fn to_bytes(&self, max_size: Option<u64>) -> Result<Vec<u8>> {
        self.build(max_size).map(|built| built.bytes)
    }

    fn build(&self, max_size: Option<u64>) -> Result<Built> {
        let mut out = Output::new(max_size.unwrap_or(DEFAULT_LIMIT));
        self.emit(&mut out)?;
        let warnings = std::mem::take(&mut out.warnings);
        Ok(Built { bytes: out.finish()?, warnings })
    }
}

/// An object, and what was doubtful about its description.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Built {
    /// The object.
    pub bytes: Vec<u8>,
    /// One message for each doubt.
    pub warnings: Vec<String>,
}

/// Like [`yaml2obj_with`](crate::yaml2obj_with), but keeps the warnings.
pub fn build(yaml: impl AsRef<[u8]>, options: &Options) -> Result<Built> {
    let yaml = yaml.as_ref();
    let document = Document::parse(yaml, options)?;
    // A long description asks for a large file on purpose, as that of a real program does.
    let elf_limit = DEFAULT_ELF_LIMIT.max(2 * yaml.len() as u64);
    document.build(options.max_size.or(matches!(document, Document::Elf(_)).then_some(elf_limit)))
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
