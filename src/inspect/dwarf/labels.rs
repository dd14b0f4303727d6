//! Numbers that stand for PTX's labels.

use crate::inspect::ptx::{Ptx, Symbolic};

/// PTX gives code and variables no addresses. Each reference to one is filled with a number that
/// the sections hold nowhere else, so that a value which `gimli` reads leads back to its label.
#[derive(Default)]
pub struct Labels<'a> {
    first: u64,
    labels: Vec<Symbolic<'a>>,
}

impl<'a> Labels<'a> {
    /// Room for every reference of `ptx`.
    pub(super) fn for_module(ptx: &Ptx<'_>) -> Self {
        let count: u64 = ptx.sections.iter().map(|section| section.references.len() as u64).sum();
        let words = ptx.sections.iter().flat_map(|section| section.bytes.array_windows());
        let mut first = 0xe000_0000;
        let mut taken: Vec<u64> = words
            .map(|word| u32::from_le_bytes(*word).into())
            .filter(|&word| word >= first)
            .collect();
        taken.sort_unstable();
        for word in taken {
            if word < first + count {
                first = word + 1;
            }
        }
        Self { first, labels: Vec::new() }
    }

    pub(super) fn add(&mut self, label: Symbolic<'a>) -> u64 {
        self.labels.push(label);
        self.first + self.labels.len() as u64 - 1
    }

    /// The label that `value` stands for, if it stands for one.
    pub fn get(&self, value: u64) -> Option<Symbolic<'a>> {
        self.labels.get(usize::try_from(value.checked_sub(self.first)?).ok()?).copied()
    }
}
