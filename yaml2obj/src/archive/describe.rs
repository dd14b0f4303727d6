//! From an archive to its description.

use super::{Archive, Embedded, FIELDS, MAGIC, Member, PADDING};
use crate::{DescribeOptions, Error, Result};

const THIN_MAGIC: &str = "!<thin>\n";
const HEADER_SIZE: usize = 60;

impl Archive {
    pub(crate) fn describe(bytes: &[u8], options: &DescribeOptions) -> Result<Self> {
        let is_thin = options.exact && bytes.starts_with(THIN_MAGIC.as_bytes());
        let magic = if is_thin { THIN_MAGIC } else { MAGIC };
        let mut rest = (bytes.strip_prefix(magic.as_bytes()))
            .ok_or_else(|| Error::invalid("only regular archives are supported"))?;
        let mut members = Vec::new();
        while !rest.is_empty() {
            let offset = bytes.len() - rest.len();
            let member = Member::read(&mut rest, offset, is_thin);
            let is_exact = |member: &Member| {
                member.header("0").is_ok_and(|header| bytes[offset..].starts_with(&header))
            };
            if options.exact && !member.as_ref().is_ok_and(is_exact) {
                let content = Some(bytes[magic.len()..].to_vec());
                return Ok(Self { magic: magic.into(), members: None, content });
            }
            members.push(member?);
        }
        if options.exact {
            members.iter_mut().for_each(|member| member.embed(options));
        }
        Ok(Self { magic: magic.into(), members: Some(members), content: None })
    }
}

impl Member {
    /// Takes the member that is at `offset` of the archive from `rest`.
    fn read(rest: &mut &[u8], offset: usize, is_thin: bool) -> Result<Self> {
        let fault = |part: &str, detail: &str| {
            Error::invalid(format_args!(
                "unable to read the {part} of a child at offset {offset:#x}{detail}"
            ))
        };
        let mut header = rest.split_off(..HEADER_SIZE).ok_or_else(|| fault("header", ""))?;
        let [name, last_modified, uid, gid, access_mode, size, terminator] = FIELDS.map(|field| {
            let text = String::from_utf8_lossy(header.split_off(..field.1).unwrap_or_default());
            text.trim_end_matches(' ').to_owned()
        });
        let len = size.parse::<usize>().ok().filter(|_| !size.starts_with('+'));
        let len = len.ok_or_else(|| fault("size", &format!(" as integer: \"{size}\"")))?;
        let mut member = Self {
            name,
            last_modified,
            uid,
            gid,
            access_mode,
            size: (size != "0").then_some(size),
            terminator,
            ..Self::default()
        };
        if is_thin && !member.is_table() {
            return Ok(member);
        }
        let left = rest.len();
        let content = rest.split_off(..len).ok_or_else(|| {
            fault("data", &format!(" of size {len}: the remaining archive size is {left}"))
        })?;
        member.content = (left > 0).then(|| content.to_vec());
        member.padding_byte = (len % 2 == 1).then(|| rest.split_off_first().copied()).flatten();
        Ok(member)
    }

    /// Whether this is a table of symbols or of names.
    fn is_table(&self) -> bool {
        self.name
            .strip_prefix('/')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Replaces the bytes of an object with its description.
    fn embed(&mut self, options: &DescribeOptions) {
        let is_table = self.is_table();
        let Some(content) = self.content.as_mut().filter(|_| !is_table) else { return };
        let len = content.len();
        // BSD's archives put a long name in front of the content.
        let name_len = self.name.strip_prefix("#1/").and_then(|digits| digits.parse().ok());
        let name_len = name_len.unwrap_or(0).min(len);
        if len % 2 == 1 && self.padding_byte.is_none() {
            return;
        }
        self.object = Embedded::describe(&content[name_len..], options);
        if self.object.is_some() {
            self.content = (name_len > 0).then(|| content[..name_len].to_vec());
            self.size.take_if(|size| *size == len.to_string());
            self.padding_byte.take_if(|byte| *byte == PADDING);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{DescribeOptions, Document, obj2yaml, yaml2obj};

    #[test]
    fn any_bytes_after_the_magic_are_described_exactly() {
        let text = "--- !Arch
Members:
  - {Name: //, Size: 3, Content: 612F0A, PaddingByte: 10}
  - {Name: /0, Object: !COFF {header: {Machine: 0x8664}, sections: [], symbols: []}}";
        let sample = yaml2obj(text).unwrap();
        let exact = DescribeOptions { exact: true, ..DescribeOptions::default() };
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let mut file = sample[..sample.len() - random.usize(..3)].to_vec();
            let place = random.usize(super::MAGIC.len()..file.len());
            file[place] = [b' ', random.u8(b'0'..=b'9'), random.u8(..)][random.usize(..3)];
            let _ = Document::describe(&file, &DescribeOptions::default());
            assert_eq!(yaml2obj(obj2yaml(&file, &exact).unwrap()).unwrap(), file);
        }
    }
}
