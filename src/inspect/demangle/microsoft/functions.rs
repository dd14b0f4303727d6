//! Functions and their signatures.

use super::names::CONVERSION_TYPE;
use super::types::Type;
use super::{MAX_REMEMBERED, Parser, append_word};

const ACCESS: [&str; 3] = ["private: ", "protected: ", "public: "];

pub(super) struct Signature {
    /// Constructors and destructors have none.
    result: Option<Type>,
    pub convention: &'static str,
    /// The parameters in parentheses, and the words after them.
    parameters: String,
}

impl Signature {
    pub fn without_convention(self) -> Type {
        let (before, after) =
            self.result.map(|result| (result.before + " ", result.after)).unwrap_or_default();
        Type { before, after: self.parameters + &after, is_array: false }
    }

    pub fn into_type(self) -> Type {
        let (convention, mut kind) = (self.convention, self.without_convention());
        append_word(&mut kind.before, convention);
        kind
    }
}

impl Parser<'_> {
    /// A function with this name.
    pub fn function(&mut self, name: &str) -> Option<String> {
        let linkage = if self.eat("$$J0") { "extern \"C\" " } else { "" };
        let (access, storage, thunk) = match self.next()? {
            b'9' => return Some(format!("extern \"C\" {name}")),
            b'Y' | b'Z' => ("", "", None),
            code @ b'A'..=b'X' => {
                let (access, kind) =
                    (ACCESS[usize::from(code - b'A') / 8], usize::from(code - b'A') % 8 / 2);
                let storage =
                    ["", "static ", "virtual ", if code > b'H' { "virtual " } else { "" }][kind];
                (access, storage, (kind == 3).then_some(("adjustor", 1)))
            }
            b'$' => {
                let thunk = if self.eat("R") { ("vtordispex", 4) } else { ("vtordisp", 2) };
                (
                    *ACCESS.get(usize::from(self.next()?.checked_sub(b'0')?) / 2)?,
                    "virtual ",
                    Some(thunk),
                )
            }
            _ => return None,
        };
        let (mark, mut name) = match thunk {
            Some((kind, count)) => {
                ("[thunk]: ", format!("{name}`{kind}{{{}}}'", self.offsets(count)?))
            }
            None => ("", name.to_owned()),
        };
        let signature = self.signature(!access.is_empty() && storage != "static ")?;
        if let Some(Type { before, after, .. }) = &signature.result {
            name = name.replacen(CONVERSION_TYPE, &format!(" {before}{after}"), 1);
        }
        Some([mark, access, storage, linkage, &signature.into_type().around(&name)].concat())
    }

    pub fn signature(&mut self, has_this: bool) -> Option<Signature> {
        let (mut this, mut reference) = (String::new(), "");
        if has_this {
            let marks = self.pointer_marks();
            reference = if self.eat("G") {
                " &"
            } else if self.eat("H") {
                " &&"
            } else {
                ""
            };
            this = [self.qualifiers()?, marks[0], marks[1]].concat();
        }
        let convention = self.convention()?;
        let result = if self.eat("@") { None } else { Some(self.result_type()?) };
        let parameters = self.parameters()?;
        let exceptions =
            if self.eat("_E") { " noexcept" } else { self.expect("Z").map(|()| "")? };
        Some(Signature {
            result,
            convention,
            parameters: format!("({parameters}){this}{exceptions}{reference}"),
        })
    }

    pub fn convention(&mut self) -> Option<&'static str> {
        Some(match self.next()? {
            b'A' | b'B' => "__cdecl",
            b'C' | b'D' => "__pascal",
            b'E' | b'F' => "__thiscall",
            b'G' | b'H' => "__stdcall",
            b'I' | b'J' => "__fastcall",
            b'M' | b'N' => "__clrcall",
            b'O' | b'P' => "__eabi",
            b'Q' => "__vectorcall",
            b'S' => "__attribute__((__swiftcall__)) ",
            b'W' => "__attribute__((__swiftasynccall__)) ",
            _ => "",
        })
    }

    fn parameters(&mut self) -> Option<String> {
        if self.eat("X") {
            return Some("void".into());
        }
        let mut parameters = Vec::new();
        while !matches!(self.peek(), [b'@' | b'Z', ..]) {
            if self.peek().first()?.is_ascii_digit() {
                parameters.push(self.recall(|remembered| &remembered.parameters)?);
                continue;
            }
            let (length, parameter) = (self.rest.len(), self.kind("")?.alone());
            // A type of one letter is no longer than a digit.
            if length - self.rest.len() > 1 && self.remembered.parameters.len() < MAX_REMEMBERED {
                self.remembered.parameters.push(parameter.clone());
            }
            parameters.push(parameter);
        }
        if self.next()? == b'Z' {
            parameters.push("...".into());
        }
        Some(parameters.join(", "))
    }
}
