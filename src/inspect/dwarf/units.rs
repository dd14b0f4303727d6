//! The units of a `.debug_info` section, and the way from one entry to another.

use std::cell::OnceCell;
use std::sync::Arc;

use gimli::{AttributeValue, DwAt, LineProgramHeader, UnitHeader, UnitOffset, UnitType};
use rustc_hash::FxHashMap;

use super::{DebugSections, Labels, Reader};
use crate::inspect::{Error, Result};

/// How many links of specifications and abstract origins are followed, which also ends a cycle.
const MAX_LINKS: usize = 16;

/// The units of one section.
pub struct Units<'a> {
    /// The other sections, with this one as their `.debug_info`.
    pub dwarf: gimli::Dwarf<Reader<'a>>,
    /// The units whose headers can be read, in order.
    pub units: Vec<Unit<'a>>,
    /// The offset of the unit that cannot be read, and why. Those after it cannot be found.
    pub damage: Option<(usize, Error)>,
    pub(super) labels: &'a Labels<'a>,
}

/// A unit whose line table may be missing, as PTX's is.
pub struct Unit<'a> {
    /// Its header, abbreviations and bases.
    pub inner: gimli::Unit<Reader<'a>>,
    /// The header of its line table, if it names one.
    pub line_table: Option<Result<LineProgramHeader<Reader<'a>>>>,
    /// Each entry that can have a scope in its name, with its parent, in order.
    parents: OnceCell<Vec<(UnitOffset, UnitOffset)>>,
}

/// A debugging information entry, and the unit that it is in.
#[derive(Clone)]
pub struct Entry<'u, 'a> {
    /// Its unit.
    pub unit: &'u Unit<'a>,
    /// Its tag and attributes.
    pub inner: gimli::DebuggingInformationEntry<Reader<'a>>,
}

impl<'a> Units<'a> {
    /// Reads the unit headers of `info`, which with `split` is a `.debug_info.dwo`.
    pub fn read(sections: &'a DebugSections<'a>, info: Reader<'a>, split: bool) -> Self {
        let dwarf = gimli::Dwarf { debug_info: info.into(), ..sections.dwarf(split) };
        let mut this = Self { dwarf, units: Vec::new(), damage: None, labels: &sections.labels };
        let mut abbreviations = FxHashMap::default();
        let mut offset = 0;
        while offset < info.len() {
            match this.read_unit(offset, &mut abbreviations) {
                Ok(unit) => {
                    offset += unit.inner.header.length_including_self();
                    this.units.push(unit);
                }
                Err(error) => {
                    this.damage = Some((offset, error));
                    break;
                }
            }
        }
        this
    }

    fn read_unit(
        &self,
        offset: usize,
        known: &mut FxHashMap<usize, Arc<gimli::Abbreviations>>,
    ) -> Result<Unit<'a>> {
        let header = self.dwarf.unit_header(gimli::DebugInfoOffset(offset))?;
        let table = header.debug_abbrev_offset().0;
        let abbreviations = match known.get(&table) {
            Some(abbreviations) => abbreviations.clone(),
            None => self
                .dwarf
                .abbreviations(&header)
                .map_err(|error| Error::from(error).context("its abbreviations"))?,
        };
        known.insert(table, abbreviations.clone());
        Ok(Unit::new(&self.dwarf, header, abbreviations))
    }

    /// Whether `value` needs the addresses that a split unit leaves in another file.
    pub fn is_in_skeleton(&self, value: AttributeValue<Reader<'a>>) -> bool {
        use AttributeValue::*;
        self.dwarf.file_type == gimli::DwarfFileType::Dwo
            && matches!(
                value,
                DebugAddrIndex(_)
                    | LocationListsRef(_)
                    | DebugLocListsIndex(_)
                    | RangeListsRef(_)
                    | DebugRngListsIndex(_)
            )
    }

    /// The entry that a reference in `unit` leads to.
    pub fn follow<'u>(
        &'u self,
        unit: &'u Unit<'a>,
        reference: AttributeValue<Reader<'a>>,
    ) -> Option<Entry<'u, 'a>> {
        match reference {
            AttributeValue::UnitRef(offset) => unit.entry(offset),
            AttributeValue::DebugInfoRef(offset) => {
                let after = self.units.partition_point(|unit| unit.offset() <= offset.0);
                let unit = &self.units[after.checked_sub(1)?];
                unit.entry(UnitOffset(offset.0 - unit.offset()))
            }
            _ => None,
        }
    }

    /// The entry that the attribute `name` of `entry` refers to.
    pub fn referenced<'u>(&'u self, entry: &Entry<'u, 'a>, name: DwAt) -> Option<Entry<'u, 'a>> {
        self.follow(entry.unit, entry.inner.attr_value_raw(name)?)
    }

    /// The string that the attribute `name` of `entry` holds.
    pub fn string(&self, entry: &Entry<'_, 'a>, name: DwAt) -> Option<&'a [u8]> {
        Some(
            self.dwarf
                .attr_string(&entry.unit.inner, entry.inner.attr_value_raw(name)?)
                .ok()?
                .slice(),
        )
    }

    /// The linkage name of `entry` or of what it is an instance of, or else the plain name.
    pub fn linkage_name(&self, entry: Entry<'_, 'a>) -> Option<&'a [u8]> {
        let origin = |entry: &Entry<'_, 'a>| {
            entry
                .inner
                .attr_value_raw(gimli::DW_AT_abstract_origin)
                .or(entry.inner.attr_value_raw(gimli::DW_AT_specification))
        };
        let mut plain = None;
        for entry in
            std::iter::successors(Some(entry), |entry| self.follow(entry.unit, origin(entry)?))
                .take(MAX_LINKS)
        {
            let names = [gimli::DW_AT_MIPS_linkage_name, gimli::DW_AT_linkage_name];
            if let Some(name) = names.into_iter().find_map(|name| self.string(&entry, name)) {
                return Some(name);
            }
            plain = plain.or_else(|| self.string(&entry, gimli::DW_AT_name));
        }
        plain
    }

    /// The path of file `index` of the unit's line table, from the folder of compilation.
    pub fn file_path(&self, unit: &Unit<'a>, index: u64) -> Option<Vec<u8>> {
        let table = unit.line_table.as_ref()?.as_ref().ok()?;
        let file = table.file(index).filter(|_| index > 0 || table.version() >= 5)?;
        let text = |value| self.dwarf.attr_string(&unit.inner, value).ok().map(|text| text.slice());
        // Directory 0 is the folder of compilation itself.
        let start =
            unit.inner.comp_dir.filter(|_| file.directory_index() != 0).map(|text| text.slice());
        let mut path = Vec::new();
        for part in [start, file.directory(table).and_then(text), Some(text(file.path_name())?)]
            .into_iter()
            .flatten()
        {
            if matches!(part, [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]) {
                path.clear();
            } else if path.last().is_some_and(|&last| last != b'/') {
                path.push(b'/');
            }
            path.extend_from_slice(part);
        }
        Some(path)
    }
}

impl<'a> Unit<'a> {
    /// Unlike `gimli::Unit::new`, this keeps a unit whose first entry or line table is damaged.
    fn new(
        dwarf: &gimli::Dwarf<Reader<'a>>,
        header: UnitHeader<Reader<'a>>,
        abbreviations: Arc<gimli::Abbreviations>,
    ) -> Self {
        let root = header.entry(&abbreviations, header.root_offset()).unwrap_or_default();
        let (encoding, file_type) = (header.encoding(), dwarf.file_type);
        let mut inner = gimli::Unit {
            name: None,
            comp_dir: None,
            low_pc: 0,
            str_offsets_base: gimli::DebugStrOffsetsBase::default_for_encoding_and_file(
                encoding, file_type,
            ),
            addr_base: gimli::DebugAddrBase(0),
            loclists_base: gimli::DebugLocListsBase::default_for_encoding_and_file(
                encoding, file_type,
            ),
            rnglists_base: gimli::DebugRngListsBase::default_for_encoding_and_file(
                encoding, file_type,
            ),
            line_program: None,
            dwo_id: match header.type_() {
                UnitType::Skeleton(id) | UnitType::SplitCompilation(id) => Some(id),
                _ => None,
            },
            header,
            abbreviations,
        };
        for attribute in root.attrs() {
            match attribute.value() {
                AttributeValue::DebugStrOffsetsBase(base) => inner.str_offsets_base = base,
                AttributeValue::DebugAddrBase(base) => inner.addr_base = base,
                AttributeValue::DebugLocListsBase(base) => inner.loclists_base = base,
                AttributeValue::DebugRngListsBase(base) => inner.rnglists_base = base,
                _ => {}
            }
        }
        let text = |name| dwarf.attr_string(&inner, root.attr_value(name)?).ok();
        (inner.name, inner.comp_dir) = (text(gimli::DW_AT_name), text(gimli::DW_AT_comp_dir));
        let low_pc = root
            .attr_value(gimli::DW_AT_low_pc)
            .and_then(|value| dwarf.attr_address(&inner, value).ok()?);
        inner.low_pc = low_pc.unwrap_or(0);
        let line_table = root.attr_value_raw(gimli::DW_AT_stmt_list).and_then(|value| {
            let offset = gimli::DebugLineOffset(
                value.offset_value().or(value.udata_value().map(|it| it as usize))?,
            );
            let program =
                dwarf.debug_line.program(offset, encoding.address_size, inner.comp_dir, inner.name);
            Some(program.map(|program| program.header().clone()).map_err(Error::from))
        });
        Self { inner, line_table, parents: OnceCell::new() }
    }

    /// Where the unit starts in its section.
    pub fn offset(&self) -> usize {
        self.inner.header.offset().0
    }

    /// The entry at `offset` of this unit.
    pub fn entry(&self, offset: UnitOffset) -> Option<Entry<'_, 'a>> {
        Some(Entry { unit: self, inner: self.inner.entry(offset).ok()? })
    }

    /// Calls `visit` on each entry, null ones too, until the first one's children end. Returns the
    /// offset in the unit at which they do, or at which an entry cannot be read.
    pub fn for_each_entry(&self, mut visit: impl FnMut(&Entry<'_, 'a>)) -> (usize, Result<()>) {
        let mut entries = match self.inner.entries_raw(None) {
            Ok(entries) => entries,
            Err(error) => return (self.inner.header.header_size(), Err(error.into())),
        };
        let mut entry = Entry { unit: self, inner: Default::default() };
        loop {
            let offset = entries.next_offset().0;
            if let Err(error) = entries.read_entry(&mut entry.inner) {
                return (offset, Err(error.into()));
            }
            visit(&entry);
            if entries.next_depth() <= 0 {
                return (entries.next_offset().0, Ok(()));
            }
        }
    }

    pub(super) fn parent(&self, child: UnitOffset) -> Option<Entry<'_, 'a>> {
        let parents = self.parents.get_or_init(|| {
            let (mut parents, mut open) = (Vec::new(), Vec::new());
            // A damaged entry only ends the search.
            let _ = self.for_each_entry(|Entry { inner, .. }| {
                open.truncate(inner.depth().unsigned_abs());
                if super::type_names::is_scoped(inner.tag()) {
                    parents.extend(open.last().map(|&parent| (inner.offset(), parent)));
                }
                open.push(inner.offset());
            });
            parents
        });
        self.entry(parents[parents.binary_search_by_key(&child, |pair| pair.0).ok()?].1)
    }
}

impl<'u, 'a> Entry<'u, 'a> {
    /// The entries directly below this one.
    pub(super) fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        if let Ok(mut tree) = self.unit.inner.entries_tree(Some(self.inner.offset()))
            && let Ok(root) = tree.root()
        {
            let mut nodes = root.children();
            while let Ok(Some(node)) = nodes.next() {
                children.push(Entry { unit: self.unit, inner: node.entry().clone() });
            }
        }
        children
    }
}
