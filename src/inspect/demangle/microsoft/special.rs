//! The symbols that a compiler makes: tables, type information, guards and initializers.

use super::Parser;

impl Parser<'_> {
    pub fn special_symbol(&mut self) -> Option<String> {
        self.expect("?_")?;
        match () {
            () if self.eat("7") => self.table("vftable"),
            () if self.eat("8") => self.table("vbtable"),
            () if self.eat("S") => self.table("local vftable"),
            () if self.eat("R4") => self.table("RTTI Complete Object Locator"),
            () if self.eat("R0") => Some(self.result_type()?.around("`RTTI Type Descriptor'")),
            () if self.eat("R1") => {
                let offsets = self.offsets(4)?;
                self.named(&format!("RTTI Base Class Descriptor at ({offsets})"))
            }
            () if self.eat("R2") => self.named("RTTI Base Class Array"),
            () if self.eat("R3") => self.named("RTTI Class Hierarchy Descriptor"),
            () if self.eat("B") => self.guard("local static guard"),
            () if self.eat("_J") => self.guard("local static thread guard"),
            () if self.eat("_E") => self.stub("dynamic initializer for"),
            () if self.eat("_F") => self.stub("dynamic atexit destructor for"),
            () if self.eat("C@_") => self.string(),
            () if self.eat("9") => {
                let (name, offset) =
                    (self.named("vcall")?, self.expect("$B").and_then(|()| self.number())?);
                self.expect("A")?;
                Some(format!("[thunk]: {} {name}{{{offset}, {{flat}}}}", self.convention()?))
            }
            () => None,
        }
    }

    fn named(&mut self, words: &str) -> Option<String> {
        self.scoped(format!("`{words}'"))
    }

    fn table(&mut self, words: &str) -> Option<String> {
        let name = self.named(words).filter(|_| self.eat("6") || self.eat("7"))?;
        let (qualifiers, mut bases) = (self.qualifiers()?, Vec::new());
        while !self.eat("@") {
            bases.push(self.type_name()?);
        }
        let bases = if bases.is_empty() {
            String::new()
        } else {
            format!("{{for `{}'}}", bases.join("'s `"))
        };
        Some(format!("{qualifiers} {name}{bases}").trim_start().into())
    }

    fn guard(&mut self, words: &str) -> Option<String> {
        let name = self.named(words).filter(|_| self.eat("4IA") || self.eat("5"))?;
        Some(if self.rest.is_empty() { name } else { format!("{name}{{{}}}", self.number()?) })
    }

    /// The function that initializes or destroys a variable.
    fn stub(&mut self, words: &str) -> Option<String> {
        self.eat("?");
        let name = self.symbol_name()?;
        if !matches!(self.peek(), [b'0'..=b'4', ..]) {
            return self.function(&format!("`{words} '{name}''"));
        }
        let variable = self.declaration(&name).filter(|_| self.eat("@@") || self.eat("@"))?;
        self.function(&format!("`{words} `{variable}''"))
    }
}
