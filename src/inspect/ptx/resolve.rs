//! Checking names once the whole module is read, as a use may come before its definition.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Symbolic;
use super::parser::Parser;

/// The section and the offset of each label in a section.
type Places<'a> = FxHashMap<&'a str, (&'a str, i64)>;

impl<'a> Parser<'a> {
    pub(super) fn resolve(&mut self) {
        let mut sections = std::mem::take(&mut self.ptx.sections);
        let mut places = Places::default();
        for section in &sections {
            places.insert(section.name, (section.name, 0));
            for &(label, offset) in &section.labels {
                if places.insert(label, (section.name, offset as i64)).is_some() {
                    self.lost(
                        section.ptx_line(offset).unwrap_or(1),
                        format!("the label '{label}' is defined twice"),
                    );
                }
            }
        }
        for section in &mut sections {
            let mut references = std::mem::take(&mut section.references);
            for reference in &mut references {
                let line = section.ptx_line(reference.offset).unwrap_or(1);
                reference.resolved = self.value_of(reference.value, &places, line);
                if let Some(value) = reference.resolved {
                    self.store(
                        value.into(),
                        &mut section.bytes[reference.offset..][..reference.size],
                        line,
                    );
                }
            }
            section.references = references;
        }
        self.ptx.sections = sections;
        self.check_rows(&places);
    }

    fn value_of(&mut self, value: Symbolic<'a>, places: &Places<'a>, line: usize) -> Option<i64> {
        let place = self.place_of(value.label, places, line);
        let start = match value.minus {
            Some(other) => {
                let (section, offset) = self.place_of(other, places, line)?;
                (section == place?.0).then_some(offset)?
            }
            None => 0,
        };
        (place?.1 - start).checked_add(value.addend)
    }

    fn place_of(
        &mut self,
        label: &'a str,
        places: &Places<'a>,
        line: usize,
    ) -> Option<(&'a str, i64)> {
        // The assembler makes sections such as `.debug_line`, so a module may name one that it lacks.
        let place = places.get(label).copied().or(label.starts_with('.').then_some((label, 0)));
        if place.is_none() && !self.symbols.contains(label) {
            self.invalid(line, format!("undefined label '{label}'"));
        }
        place
    }

    fn check_rows(&mut self, places: &Places<'a>) {
        let declared: FxHashSet<u64> = self.ptx.files.iter().map(|file| file.number).collect();
        let mut functions = std::mem::take(&mut self.ptx.functions);
        for row in functions.iter_mut().flat_map(|function| &mut function.rows) {
            for position in std::iter::once(row.position).chain(row.inlined_at) {
                if !declared.contains(&position.file) {
                    self.invalid(row.ptx_line, format!("undeclared file number {}", position.file));
                }
            }
            let offset =
                row.function_name.and_then(|name| self.value_of(name, places, row.ptx_line));
            row.function_name_offset = offset.and_then(|offset| offset.try_into().ok());
        }
        self.ptx.functions = functions;
    }
}
