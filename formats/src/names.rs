//! Tables that map constants to their names and back.

/// A table of named constants or flags, declared with [`names!`](crate::names!).
///
/// The names share one string, as a pointer for each would be a relocation to apply at start-up.
#[derive(Debug)]
pub struct Names {
    text: &'static str,
    entries: &'static [Entry],
}

/// One row of a [`Names`] table, as the macro stores it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    value: u64,
    mask: u64,
    start: u32,
    len: u32,
}

/// A name and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant {
    /// LLVM's spelling.
    pub name: &'static str,
    /// The number.
    pub value: u64,
    /// The bits of a flags word that must equal `value`: the value itself, unless it is one of
    /// several that share a field.
    pub mask: u64,
}

impl Constant {
    /// Whether a flags word holds this flag.
    pub fn is_set_in(&self, flags: u64) -> bool {
        flags & self.mask == self.value
    }
}

impl Entry {
    /// Places rows of name length, value and mask one after another.
    pub const fn pack<const N: usize>(rows: [(usize, u64, u64); N]) -> [Entry; N] {
        let mut entries = [Entry { value: 0, mask: 0, start: 0, len: 0 }; N];
        let (mut index, mut start) = (0, 0);
        while index < N {
            let (len, value, mask) = rows[index];
            entries[index] = Entry { value, mask, start, len: len as u32 };
            start += len as u32;
            index += 1;
        }
        entries
    }
}

impl Names {
    /// A table with no names.
    pub const EMPTY: Names = Names::new("", &[]);

    #[doc(hidden)]
    pub const fn new(text: &'static str, entries: &'static [Entry]) -> Self {
        Self { text, entries }
    }

    /// The first name declared for `value`.
    pub fn name(&self, value: u64) -> Option<&'static str> {
        let entry = self.entries.iter().find(|entry| entry.value == value)?;
        Some(self.name_of(entry))
    }

    /// The value of `name`.
    pub fn value(&self, name: &str) -> Option<u64> {
        let is_named =
            |entry: &&Entry| entry.len as usize == name.len() && self.name_of(entry) == name;
        self.entries.iter().find(is_named).map(|entry| entry.value)
    }

    /// Every constant, in the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = Constant> + Clone + '_ {
        self.entries.iter().map(|entry| Constant {
            name: self.name_of(entry),
            value: entry.value,
            mask: entry.mask,
        })
    }

    fn name_of(&self, entry: &Entry) -> &'static str {
        &self.text[entry.start as usize..][..entry.len as usize]
    }
}

/// Declares [`Names`] tables.
///
/// A row is `NAME = value`, or `"any text" = value`. A flag that is one value of a wider field
/// gives the field's mask: `NAME = value; mask`. After `with TYPE constants`, each row is also a
/// `pub const` of that type.
#[macro_export]
macro_rules! names {
    () => {};
    (
        $(#[$meta:meta])* $vis:vis static $table:ident with $type:ident constants = {
            $($name:ident = $value:expr $(; $mask:expr)?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(
            #[doc = concat!("A row of [`", stringify!($table), "`].")]
            #[allow(non_upper_case_globals)]
            $vis const $name: $type = $value;
        )*
        $crate::names! {
            $(#[$meta])* $vis static $table = { $($name = $name as u64 $(; $mask)?),* }
            $($rest)*
        }
    };
    (
        $(#[$meta:meta])* $vis:vis static $table:ident = {
            $($name:tt = $value:expr $(; $mask:expr)?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis static $table: $crate::Names = $crate::Names::new(
            concat!($($crate::name_text!($name)),*),
            &$crate::Entry::pack([$(
                ($crate::name_text!($name).len(), $value, [$($mask,)? $value][0])
            ),*]),
        );
        $crate::names! { $($rest)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! name_text {
    ($name:ident) => {
        stringify!($name)
    };
    ($name:literal) => {
        $name
    };
}

#[cfg(test)]
mod tests {
    names! {
        static FLAGS with u32 constants = { PIC = 2, ARCH_1 = 0; 0xf0, ARCH_2 = 0x10; 0xf0 }
        static WORDS = { "two words" = 7, Other = 7 }
    }

    #[test]
    fn a_masked_flag_is_set_only_when_its_whole_field_matches() {
        let set = |word| -> Vec<_> {
            FLAGS.iter().filter(|flag| flag.is_set_in(word)).map(|flag| flag.name).collect()
        };
        assert_eq!(set(u64::from(PIC | ARCH_1)), ["PIC", "ARCH_1"]);
        assert_eq!(set(u64::from(ARCH_2)), ["ARCH_2"]);
        assert!(set(0x30).is_empty());
    }

    #[test]
    fn the_first_name_of_a_value_wins_and_every_name_is_read() {
        assert_eq!(WORDS.name(7), Some("two words"));
        assert_eq!(WORDS.value("Other"), Some(7));
        assert_eq!(WORDS.value("other"), None);
    }
}
