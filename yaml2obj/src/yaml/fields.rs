//! Taking the values of a mapping by key, and refusing the keys that nobody took.

use super::codec::KeyCodec;
use super::fault::{distance, nearest};
use super::{Context, Fault, Node, Read};

/// A mapping that is being read.
pub(crate) struct Fields<'a, 'c> {
    /// The mapping itself, for its tag and its place.
    pub(crate) node: Node<'a>,
    pub(crate) context: &'c mut Context,
    entries: Vec<Entry<'a>>,
    /// Where this mapping's keys start in `context.valid_keys`.
    first_valid_key: usize,
    /// Reported last, when it is known which key could be its misspelling.
    missing: Option<&'static str>,
}

struct Entry<'a> {
    name: &'a str,
    key: Node<'a>,
    value: Node<'a>,
    taken: bool,
}

impl<'a> Fields<'a, '_> {
    /// Reads the mapping at `node` with `read`. A key that `read` did not ask for is a fault.
    pub(crate) fn read<T>(
        node: Node<'a>,
        context: &mut Context,
        read: impl FnOnce(&mut Fields<'a, '_>) -> Read<T>,
    ) -> Read<T> {
        let (entries, first_valid_key) = (entries_of(node)?, context.valid_keys.len());
        let mut fields = Fields { node, context, entries, first_valid_key, missing: None };
        let result = read(&mut fields);
        fields.finish(result.is_ok())?;
        result
    }

    /// The node under `key`, if there is one.
    pub(crate) fn take(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.context.valid_keys.push(key);
        let entry = self.entries.iter_mut().find(|entry| entry.name == key)?;
        entry.taken = true;
        Some(entry.value)
    }

    /// Accepts a second `key` if its text is that of the first.
    pub(crate) fn take_repeat(&mut self, key: &str) {
        let mut named = self.entries.iter_mut().filter(|entry| entry.name == key);
        if let (Some(first), Some(second)) = (named.next(), named.next()) {
            second.taken = first.value.as_text() == second.value.as_text();
        }
    }

    /// The node under a key that decides which other keys there are, so that reading cannot go on
    /// without it.
    pub(crate) fn take_deciding(&mut self, key: &'static str) -> Read<Node<'a>> {
        self.take(key).ok_or_else(|| {
            let is_typo = |name: &str| name.len() <= key.len() + 1 && distance(name, key) <= 1;
            self.missing_key(key, self.untaken().find(|entry| is_typo(entry.name)))
        })
    }

    /// The value under `key`. Its absence is reported when the mapping is finished.
    pub(crate) fn required<T: Default, const OPTIONAL: bool>(
        &mut self,
        key: &'static str,
        codec: &impl KeyCodec<T, OPTIONAL>,
    ) -> Read<T> {
        let value = self.optional(key, codec)?;
        if value.is_none() {
            self.missing.get_or_insert(key);
        }
        Ok(value.unwrap_or_default())
    }

    /// The value under `key`, if there is one.
    pub(crate) fn optional<T, const OPTIONAL: bool>(
        &mut self,
        key: &'static str,
        codec: &impl KeyCodec<T, OPTIONAL>,
    ) -> Read<Option<T>> {
        self.take(key).map(|node| codec.read_key(node, self.context)).transpose()
    }

    fn untaken(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| !entry.taken)
    }

    fn finish(self, was_read_whole: bool) -> Read<()> {
        let valid = &self.context.valid_keys[self.first_valid_key..];
        let mut untaken = self.untaken().filter(|_| was_read_whole);
        if let Some(key) = self.missing {
            let meant =
                |entry: &&Entry<'_>| nearest(entry.name, valid.iter().copied()) == Some(key);
            return Err(self.missing_key(key, untaken.take(100).find(meant)));
        }
        if let Some(Entry { name, key, .. }) = untaken.next() {
            return Err(if valid.contains(name) {
                key.fault(format_args!("duplicated mapping key '{name}'"))
            } else {
                key.fault(format_args!("unknown key '{name}'"))
                    .suggesting(name, valid.iter().copied())
            });
        }
        drop(untaken);
        self.context.valid_keys.truncate(self.first_valid_key);
        Ok(())
    }

    fn missing_key(&self, key: &str, misspelt: Option<&Entry<'_>>) -> Box<Fault> {
        let fault = self.node.fault(format_args!("missing required key '{key}'"));
        match misspelt {
            Some(Entry { name, key: node, .. }) => {
                fault.with_note(node.span(), format!("unknown key '{name}'; did you mean '{key}'?"))
            }
            None => fault,
        }
    }
}

fn entries_of(mapping: Node<'_>) -> Read<Vec<Entry<'_>>> {
    let mut children = mapping.keys_and_values()?;
    let mut entries = Vec::with_capacity(children.len() / 2);
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let name = key.as_text().ok_or_else(|| key.fault("Map key must be a scalar"))?;
        entries.push(Entry { name, key, value, taken: false });
    }
    Ok(entries)
}
