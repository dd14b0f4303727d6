//! The names by which a description refers to sections and symbols.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Describer;
use super::file::File;
use crate::elf::conventions::without_suffix;
use crate::{Error, Result};

/// Gives out each name once, and adds ` (1)`, ` (2)` and so on when it is asked for again.
pub(super) struct Unique<'a> {
    /// The names that are in the file. This is the large one, so it has small entries.
    borrowed: FxHashSet<&'a str>,
    /// How often each name has been asked for again, and the names that are not in the file.
    repeats: FxHashMap<String, u32>,
}

impl<'a> Unique<'a> {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self {
            borrowed: FxHashSet::with_capacity_and_hasher(count, Default::default()),
            repeats: FxHashMap::default(),
        }
    }

    /// A name that goes in the file as `text`.
    pub(super) fn spell(&mut self, text: Cow<'a, str>) -> Cow<'a, str> {
        if without_suffix(&text).len() < text.len() {
            // Its own end would be taken for a suffix.
            self.reserve(text.clone());
        }
        self.take(text)
    }

    /// `name`, which may have a suffix already, or else a name like it that is still free.
    pub(super) fn take(&mut self, name: Cow<'a, str>) -> Cow<'a, str> {
        if self.reserve(name.clone()) {
            return name;
        }
        loop {
            let repeats = self.repeats.entry(name.to_string()).or_insert(0);
            *repeats += 1;
            let suffixed = if name.is_empty() {
                format!("({repeats})")
            } else {
                format!("{name} ({repeats})")
            };
            if self.reserve(suffixed.clone().into()) {
                return suffixed.into();
            }
        }
    }

    /// Makes every later use of `name` take a suffix, and tells whether it was free.
    pub(super) fn reserve(&mut self, name: Cow<'a, str>) -> bool {
        !self.repeats.contains_key(&*name)
            && match name {
                Cow::Borrowed(name) => self.borrowed.insert(name),
                Cow::Owned(name) => {
                    !self.borrowed.contains(&*name) && self.repeats.insert(name, 0).is_none()
                }
            }
    }
}

pub(super) struct Names<'a> {
    /// By index. As in LLVM, a section gets its suffix when it is first mentioned.
    pub(super) sections: Vec<Option<String>>,
    pub(super) unique_sections: Unique<'a>,
    /// Whether the name of a symbol or a version was not UTF-8, and so could not be shown as it is.
    pub(super) is_lossy: bool,
    /// How many more bytes of names may be shown. A small file can repeat a long name very often.
    budget: usize,
}

impl<'a> Names<'a> {
    pub(super) fn new(file: &File<'_>) -> Self {
        Self {
            sections: vec![None; file.sections.len()],
            unique_sections: Unique::with_capacity(file.sections.len()),
            is_lossy: false,
            budget: (64 << 20) + 16 * file.bytes.len(),
        }
    }

    /// Fails once the budget is used up.
    pub(super) fn spend(&mut self, len: usize) -> Result<()> {
        self.budget = self.budget.saturating_sub(len);
        if self.budget == 0 {
            return Err(Error::invalid(
                "the names add up to over 64 MiB and 16 times the file's size",
            ));
        }
        Ok(())
    }

    /// The string at `offset` of a table, if that is inside it.
    pub(super) fn text(&mut self, table: &'a [u8], offset: u32) -> Result<Option<Cow<'a, str>>> {
        self.spend(0)?;
        let Some(rest) = table.get(offset as usize..).filter(|rest| !rest.is_empty()) else {
            return Ok(None);
        };
        let bytes = &rest[..memchr::memchr(0, rest).unwrap_or(rest.len())];
        self.spend(bytes.len())?;
        Ok(Some(str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            self.is_lossy = true;
            String::from_utf8_lossy(bytes)
        })))
    }
}

impl<'a> Describer<'a> {
    /// The name that the file gives a section.
    pub(super) fn section_text(&mut self, index: u32) -> Result<Cow<'a, str>> {
        let (offset, table) = (self.file.section(index)?.name, self.file.name_table());
        if table as usize >= self.file.sections.len() {
            return Err(Error::invalid(format_args!(
                "section header string table index {table} does not exist"
            )));
        }
        let table = if table == 0 { &[][..] } else { self.file.strings(table)? };
        if offset == 0 {
            return Ok("".into());
        }
        // LLVM's tests want a section name that is not UTF-8 shown in the plain way all the same.
        let was_lossy = self.names.is_lossy;
        let text = self.names.text(table, offset)?;
        self.names.is_lossy = was_lossy;
        text.ok_or_else(|| {
            Error::invalid(format_args!(
                "a section [index {index}] has an invalid sh_name ({offset:#x}) offset which goes \
                 past the end of the section name string table"
            ))
        })
    }

    /// The name that the description gives a section.
    pub(super) fn section_name(&mut self, index: u32) -> Result<String> {
        self.file.section(index)?;
        if let Some(name) = self.names.sections[index as usize].clone() {
            return self.names.spend(name.len()).map(|()| name);
        }
        let text = self.section_text(index);
        let name = match self.tolerate(text, "".into())? {
            text if text.is_empty() && !self.is_exact => String::new(),
            text => self.names.unique_sections.spell(text).into_owned(),
        };
        Ok(self.names.sections[index as usize].insert(name).clone())
    }
}
