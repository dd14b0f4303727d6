//! Types in C++'s spelling, such as `int (*)(char, ...)`.

use gimli::{DwAt, DwTag};
use objlit_formats::dwarf::TAGS;

use super::{Entry, Units};

/// How deep and how large a type may be. Past that it is cut short, which also ends a cycle.
const MAX_DEPTH: usize = 64;
const MAX_STEPS: usize = 2000;

/// Whether the name of such an entry is qualified by the scopes around it.
pub(super) fn is_scoped(tag: DwTag) -> bool {
    use gimli::*;
    [
        DW_TAG_structure_type,
        DW_TAG_class_type,
        DW_TAG_union_type,
        DW_TAG_enumeration_type,
        DW_TAG_namespace,
        DW_TAG_typedef,
    ]
    .contains(&tag)
}

impl<'a> Units<'a> {
    /// The type that `entry` describes, as a declaration without a name spells it.
    pub fn type_name(&self, entry: Entry<'_, 'a>) -> Vec<u8> {
        Speller { units: self, steps: 0 }.spell(Some(entry), Declarator::default(), 0)
    }
}

/// What stands around the missing name, built from the name outwards.
#[derive(Default)]
struct Declarator {
    before: Vec<u8>,
    after: Vec<u8>,
    /// Whether the outermost part is a pointer, which binds more loosely than `[]` and `()`.
    is_pointer: bool,
    /// Whether that is a pointer to a member, whose function has a hidden `this`.
    is_member: bool,
    /// The qualifiers that wait for the type that they apply to.
    is_const: bool,
    is_volatile: bool,
}

impl Declarator {
    fn take_qualifiers(&mut self) -> &'static str {
        match (std::mem::take(&mut self.is_const), std::mem::take(&mut self.is_volatile)) {
            (true, true) => "const volatile",
            (true, false) => "const",
            (false, true) => "volatile",
            (false, false) => "",
        }
    }

    fn point(&mut self, mark: &[u8], is_member: bool) {
        let qualifiers = self.take_qualifiers();
        let gap = if qualifiers.is_empty() || self.before.is_empty() { "" } else { " " };
        self.before = [mark, qualifiers.as_bytes(), gap.as_bytes(), &self.before].concat();
        (self.is_pointer, self.is_member) = (true, is_member);
    }

    fn follow_with(&mut self, suffix: &[u8]) {
        if std::mem::take(&mut self.is_pointer) {
            self.before.insert(0, b'(');
            self.after.push(b')');
        }
        self.after.extend_from_slice(suffix);
    }

    fn finish(mut self, base: &[u8]) -> Vec<u8> {
        let qualifiers = self.take_qualifiers();
        let space = |is_wanted| if is_wanted { &b" "[..] } else { b"" };
        let gap = space(!self.before.is_empty() || self.after.starts_with(b"("));
        [qualifiers.as_bytes(), space(!qualifiers.is_empty()), base, gap, &self.before, &self.after]
            .concat()
    }
}

struct Speller<'u, 'a> {
    units: &'u Units<'a>,
    steps: usize,
}

impl<'u, 'a> Speller<'u, 'a> {
    fn spell(
        &mut self,
        mut next: Option<Entry<'u, 'a>>,
        mut around: Declarator,
        depth: usize,
    ) -> Vec<u8> {
        while let Some(entry) = next {
            self.steps += 1;
            if self.steps > MAX_STEPS || depth > MAX_DEPTH {
                return b"...".to_vec();
            }
            match entry.inner.tag() {
                gimli::DW_TAG_const_type => around.is_const = true,
                gimli::DW_TAG_volatile_type => around.is_volatile = true,
                gimli::DW_TAG_pointer_type => around.point(b"*", false),
                gimli::DW_TAG_reference_type => around.point(b"&", false),
                gimli::DW_TAG_rvalue_reference_type => around.point(b"&&", false),
                gimli::DW_TAG_ptr_to_member_type => {
                    let class = self.spell_referenced(&entry, gimli::DW_AT_containing_type, depth);
                    around.point(&[&class[..], b"::*"].concat(), true);
                }
                gimli::DW_TAG_array_type => around.follow_with(dimensions(&entry).as_bytes()),
                gimli::DW_TAG_subroutine_type => {
                    let signature = self.signature(&entry, &mut around, depth);
                    around.follow_with(&signature);
                }
                _ => return around.finish(&self.qualified_name(entry)),
            }
            next = self.units.referenced(&entry, gimli::DW_AT_type);
        }
        around.finish(b"void")
    }

    fn spell_referenced(&mut self, entry: &Entry<'u, 'a>, name: DwAt, depth: usize) -> Vec<u8> {
        self.spell(self.units.referenced(entry, name), Declarator::default(), depth + 1)
    }

    fn signature(
        &mut self,
        function: &Entry<'u, 'a>,
        around: &mut Declarator,
        depth: usize,
    ) -> Vec<u8> {
        let mut parameters = Vec::new();
        for (index, child) in function.children().iter().enumerate() {
            match child.inner.tag() {
                gimli::DW_TAG_unspecified_parameters => parameters.push(b"...".to_vec()),
                _ if index == 0
                    && around.is_member
                    && child.inner.has_attr(gimli::DW_AT_artificial) =>
                {
                    self.qualify_as_this(child, around);
                }
                _ => parameters.push(self.spell_referenced(child, gimli::DW_AT_type, depth)),
            }
        }
        around.is_member = false;
        let mut text = [b"(", &parameters.join(&b", "[..])[..], b")"].concat();
        let has = |name, mark| if function.inner.has_attr(name) { mark } else { "" };
        let marks = [
            around.take_qualifiers(),
            has(gimli::DW_AT_reference, "&"),
            has(gimli::DW_AT_rvalue_reference, "&&"),
        ];
        for mark in marks.iter().filter(|mark| !mark.is_empty()) {
            text.push(b' ');
            text.extend_from_slice(mark.as_bytes());
        }
        text
    }

    /// A method has the qualifiers of what its `this` points to.
    fn qualify_as_this(&self, this: &Entry<'u, 'a>, around: &mut Declarator) {
        let inner = |entry: &Entry<'u, 'a>| self.units.referenced(entry, gimli::DW_AT_type);
        for entry in std::iter::successors(inner(this), inner).skip(1).take(2) {
            around.is_const |= entry.inner.tag() == gimli::DW_TAG_const_type;
            around.is_volatile |= entry.inner.tag() == gimli::DW_TAG_volatile_type;
        }
    }

    fn qualified_name(&self, entry: Entry<'u, 'a>) -> Vec<u8> {
        let scope = |entry: &Entry<'u, 'a>| {
            entry.unit.parent(entry.inner.offset()).filter(|parent| is_scoped(parent.inner.tag()))
        };
        let mut names: Vec<_> = std::iter::successors(Some(entry), scope)
            .take(MAX_DEPTH)
            .map(|entry| self.own_name(&entry))
            .collect();
        names.reverse();
        names.join(&b"::"[..])
    }

    fn own_name(&self, entry: &Entry<'u, 'a>) -> Vec<u8> {
        let tag = entry.inner.tag();
        match self.units.string(entry, gimli::DW_AT_name) {
            Some(b"decltype(nullptr)") => b"std::nullptr_t".to_vec(),
            Some(name) => name.to_vec(),
            None if tag == gimli::DW_TAG_namespace => b"(anonymous namespace)".to_vec(),
            None => {
                let kind = TAGS
                    .name(tag.0.into())
                    .and_then(|name| name.strip_prefix("DW_TAG_")?.strip_suffix("_type"));
                kind.map(|kind| format!("{kind} ").into_bytes()).unwrap_or_default()
            }
        }
    }
}

fn dimensions(array: &Entry<'_, '_>) -> String {
    let ranges = array
        .children()
        .into_iter()
        .filter(|child| child.inner.tag() == gimli::DW_TAG_subrange_type);
    let dimension = |range: Entry<'_, '_>| {
        let number = |name| range.inner.attr_value_raw(name)?.udata_value();
        let lower = number(gimli::DW_AT_lower_bound).unwrap_or(0);
        let end = number(gimli::DW_AT_count).map(|count| count.wrapping_add(lower));
        match (lower, end.or(number(gimli::DW_AT_upper_bound).map(|upper| upper.wrapping_add(1)))) {
            (0, None) => "[]".to_owned(),
            (0, Some(end)) => format!("[{end}]"),
            (_, None) => format!("[[{lower}, ?)]"),
            (_, Some(end)) => format!("[[{lower}, {end})]"),
        }
    };
    ranges.map(dimension).collect()
}
