//! One load command: its fields, what follows them, and its padding.

use gimli::Reader;
use objlit_formats::macho::{LC_ROUTINES, LC_SEGMENT, LOAD_COMMANDS};

use super::stored::{Stored, before_zero, stored};
use super::{Body, Section};
use crate::dwarf::{Decoded, Input, Unfit};
use crate::output::Output;
use crate::yaml::{
    Codec, Context, Fields, Flow, Hex, Named, Node, Plain, Read, Record, Writer, record,
};

/// A load command.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadCommand {
    /// `cmd`: one of `LC_*`, which decides the variants of `body` and `trailer`.
    pub kind: u32,
    /// `cmdsize`. A command that is shorter is padded with zeros.
    pub size: u32,
    /// The fields.
    pub body: Body,
    /// What follows the fields.
    pub trailer: Trailer,
    /// The bytes after that.
    pub padding: Padding,
}

/// What follows the fields of a load command.
#[derive(Clone, Debug, PartialEq)]
pub enum Trailer {
    /// Nothing.
    None,
    /// `Sections`, for a segment.
    Sections(Vec<Section>),
    /// `Content`: a path or a name, written without a terminator.
    Text(String),
    /// `Tools`, for a build version.
    Tools(Vec<BuildTool>),
}

record! {
    /// The end of a load command.
    pub struct Padding {
        /// Any bytes.
        optional "PayloadBytes" bytes: Vec<u8> => Flow(Hex),
        /// How many zeros follow them.
        optional "ZeroPadBytes" zeros: u64,
    }
}

stored! {
    /// `build_tool_version`.
    pub struct BuildTool {
        required "tool" tool: u32,
        required "version" version: u32,
    }
}

fn is_wide(kind: u32) -> bool {
    !matches!(kind, LC_SEGMENT | LC_ROUTINES)
}

impl Body {
    fn takes_text(&self) -> bool {
        use Body::*;
        matches!(
            self,
            DylibCommand(_)
                | Dylinker(_)
                | Rpath(_)
                | SubFramework(_)
                | SubUmbrella(_)
                | SubClient(_)
                | SubLibrary(_)
        )
    }
}

impl Record for LoadCommand {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        let kind = Named(&LOAD_COMMANDS).read(fields.take_deciding("cmd")?, fields.context)?;
        let size = fields.required("cmdsize", &Plain)?;
        let body = Body::read_fields(kind, fields)?;
        let trailer = match body {
            Body::Segment(_) => {
                Trailer::Sections(fields.optional("Sections", &Plain)?.unwrap_or_default())
            }
            Body::BuildVersion(_) => {
                Trailer::Tools(fields.optional("Tools", &Plain)?.unwrap_or_default())
            }
            _ if body.takes_text() => {
                Trailer::Text(fields.optional("Content", &Plain)?.unwrap_or_default())
            }
            _ => Trailer::None,
        };
        Ok(Self { kind, size, body, trailer, padding: Padding::read_fields(fields)? })
    }

    fn write_fields(&self, out: &mut Writer) {
        out.field("cmd", &self.kind, &Named(&LOAD_COMMANDS));
        out.field("cmdsize", &self.size, &Plain);
        self.body.write_fields(out);
        match &self.trailer {
            Trailer::None => {}
            Trailer::Sections(list) => out.field_unless("Sections", list, &Vec::new(), &Plain),
            Trailer::Text(text) => out.field("Content", text, &Plain),
            Trailer::Tools(list) => out.field_unless("Tools", list, &Vec::new(), &Plain),
        }
        self.padding.write_fields(out);
    }

    fn validate(&self, _: &Context) -> Result<(), String> {
        let bits = match &self.body {
            Body::Segment(it) => it.vmaddr | it.vmsize | it.fileoff | it.filesize,
            Body::Routines(it) => {
                (it.init_address | it.init_module | it.reserved1 | it.reserved2)
                    | (it.reserved3 | it.reserved4 | it.reserved5 | it.reserved6)
            }
            _ => 0,
        };
        if is_wide(self.kind) || u32::try_from(bits).is_ok() {
            return Ok(());
        }
        Err("out of range number: the fields of this command have 32 bits".into())
    }
}

impl LoadCommand {
    pub(super) fn sections(&self) -> &[Section] {
        if let Trailer::Sections(sections) = &self.trailer { sections } else { &[] }
    }

    pub(super) fn sections_mut(&mut self) -> &mut [Section] {
        if let Trailer::Sections(sections) = &mut self.trailer { sections } else { &mut [] }
    }

    pub(super) fn emit(&self, index: usize, out: &mut Output) {
        let (start, is_wide) = (out.position(), is_wide(self.kind));
        out.u32(self.kind);
        out.u32(self.size);
        self.body.store(is_wide, out);
        match &self.trailer {
            Trailer::None => {}
            Trailer::Sections(list) => list.iter().for_each(|it| it.emit_header(is_wide, out)),
            Trailer::Text(text) => out.bytes(text.as_bytes()),
            Trailer::Tools(list) => list.iter().for_each(|tool| tool.store(is_wide, out)),
        }
        out.bytes(&self.padding.bytes);
        out.fill(0, self.padding.zeros);
        let written = out.position() - start;
        if written > self.size.into() {
            let name = LOAD_COMMANDS.name(self.kind.into());
            let name = name.map_or_else(|| format!("({:#x})", self.kind), String::from);
            out.warn(format_args!(
                "load command {index} {name} cmdsize too small ({} bytes) for actual size \
                 ({written} bytes)",
                self.size
            ));
        }
        out.pad_to(start.saturating_add(self.size.into()));
    }

    /// Reads a command. Its sections have only their headers.
    pub(super) fn load(input: &mut Input<'_>) -> Decoded<Self> {
        let (kind, size) = (input.read_u32()?, input.read_u32()?);
        let input = &mut input.split(size.checked_sub(8).ok_or(Unfit)? as usize)?;
        let body = Body::load(kind, input, is_wide(kind))?;
        let trailer = match &body {
            Body::Segment(segment) => {
                let sections = (0..segment.nsects).map(|_| Section::load(input, is_wide(kind)));
                Trailer::Sections(sections.collect::<Decoded<_>>()?)
            }
            Body::BuildVersion(version) => {
                let tools = (0..version.ntools).map(|_| BuildTool::load(input, true));
                Trailer::Tools(tools.collect::<Decoded<_>>()?)
            }
            _ if body.takes_text() => {
                // Bytes that are not text are left for the padding.
                let text = str::from_utf8(before_zero(input.slice())).unwrap_or("");
                input.skip(text.len())?;
                Trailer::Text(text.into())
            }
            _ => Trailer::None,
        };
        let padding = if input.iter().all(|&byte| byte == 0) {
            Padding { bytes: Vec::new(), zeros: input.len() as u64 }
        } else {
            Padding { bytes: input.to_vec(), zeros: 0 }
        };
        Ok(Self { kind, size, body, trailer, padding })
    }
}

/// Pairs of hex digits, with dashes between any of them. Missing bytes are zeros.
pub(super) struct UuidText;

impl Codec<[u8; 16]> for UuidText {
    fn read(&self, node: Node<'_>, _: &mut Context) -> Read<[u8; 16]> {
        let mut uuid = [0; 16];
        let mut rest = node.text()?;
        for byte in &mut uuid {
            rest = rest.trim_start_matches('-');
            if rest.is_empty() {
                break;
            }
            let digits;
            (digits, rest) = rest.split_at(rest.ceil_char_boundary(2));
            *byte = (u8::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+')))
                .ok_or_else(|| node.fault("invalid number"))?;
        }
        Ok(uuid)
    }

    fn write(&self, uuid: &[u8; 16], out: &mut Writer) {
        let groups = [0..4, 4..6, 6..8, 8..10, 10..16];
        out.plain(&groups.map(|group| const_hex::encode_upper(&uuid[group])).join("-"));
    }
}
