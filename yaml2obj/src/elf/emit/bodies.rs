//! The bytes of each kind of section.

use objlit_formats::elf::{GRP_COMDAT, SHT_CREL, SHT_RELA, crel};

use super::Emitter;
use super::indices::Referrer;
use crate::elf::conventions::DYNSYM;
use crate::elf::headers::SectionHeader;
use crate::elf::*;
use crate::output::Output;

fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

impl Emitter<'_, '_> {
    /// Writes a section that is not one of the emitter's own tables, and sets its size and info.
    pub(super) fn body(&mut self, name: &str, section: &Section, header: &mut SectionHeader) {
        let start = self.out.position();
        self.content(section);
        match &section.body {
            Body::Relocations(body) => header.info = self.relocations(name, section, body),
            Body::Group(body) => header.info = self.group(name, body),
            Body::VersionDefinitions(body) => header.info = self.version_definitions(body),
            Body::VersionNeeds(body) => header.info = self.version_needs(body),
            Body::Relr(body) => self.relr(name, items(&body.entries)),
            Body::Notes(body) => self.notes(name, section.header.align, items(&body.notes)),
            Body::GnuHash(body) => self.gnu_hash(body),
            Body::BlockMap(body) => self.block_map(body),
            Body::AddressSignificance(body) => {
                for symbol in items(&body.symbols) {
                    let index = self.symbol_index(symbol, name, false);
                    self.out.uleb128(index.into());
                }
            }
            body => self.simple_body(body),
        }
        header.size = match counted_entries(&section.body) {
            Some(count) => header.entry_size.wrapping_mul(count as u64),
            None => self.out.position() - start,
        };
        if matches!(section.body, Body::ExtendedIndices(_)) {
            // LLVM writes this section's content twice, and counts it once.
            self.content(section);
        }
    }

    /// Writes a body that refers to nothing else.
    fn simple_body(&mut self, body: &Body) {
        let (target, out) = (self.target, &mut *self.out);
        match body {
            Body::Raw(Raw { strings: Some(strings), .. }) => {
                out.u8(0);
                strings.iter().for_each(|string| out.c_string(string));
            }
            Body::Dynamic(body) => (items(&body.entries).iter())
                .flat_map(|entry| [entry.tag, entry.value])
                .for_each(|word| target.write_word(word, out)),
            Body::Hash(body) => hash(body, out),
            Body::SymbolVersions(body) => items(&body.entries).iter().for_each(|&n| out.u16(n)),
            Body::ExtendedIndices(body) => items(&body.entries).iter().for_each(|&n| out.u32(n)),
            Body::LinkerOptions(body) => (items(&body.options).iter())
                .flat_map(|option| [&option.name, &option.value])
                .for_each(|text| out.c_string(text)),
            Body::DependentLibraries(body) => {
                items(&body.libraries).iter().for_each(|library| out.c_string(library));
            }
            Body::CallGraphProfile(body) => {
                items(&body.entries).iter().for_each(|call| out.u64(call.weight));
            }
            Body::StackSizes(body) => {
                for frame in items(&body.entries) {
                    target.write_word(frame.address, out);
                    out.uleb128(frame.size);
                }
            }
            Body::ArmIndex(body) => (items(&body.entries).iter())
                .flat_map(|entry| [entry.offset, entry.value])
                .for_each(|word| out.u32(word)),
            Body::MipsAbiFlags(body) => mips_abi_flags(body, out),
            _ => {}
        }
    }

    /// Returns the index of the section that the relocations apply to.
    fn relocations(&mut self, name: &str, section: &Section, body: &Relocations) -> u32 {
        let info = match &*body.target {
            "" => 0,
            target => self.section_index(target, Referrer::Section(name)),
        };
        let Some(entries) = &body.entries else { return info };
        let is_dynamic = section.header.link.as_deref() == Some(DYNSYM);
        let mut packed = Vec::new();
        for Relocation { offset, symbol, kind, addend } in entries {
            let symbol =
                symbol.as_ref().map_or(0, |symbol| self.symbol_index(symbol, name, is_dynamic));
            let entry = crel::Relocation { offset: *offset, symbol, kind: kind.0, addend: *addend };
            match section.kind {
                SHT_CREL => packed.push(entry),
                kind => self.relocation(entry, kind == SHT_RELA),
            }
        }
        if section.kind == SHT_CREL {
            self.out.bytes(&crel::encode(&packed, self.target.is_64, body.is_shortest));
        }
        info
    }

    fn relocation(&mut self, entry: crel::Relocation, has_addend: bool) {
        let (symbol, kind) = (u64::from(entry.symbol), u64::from(entry.kind));
        let info = if self.target.has_split_relocation_info() {
            u64::from(entry.kind.swap_bytes()) << 32 | symbol
        } else if self.target.is_64 {
            symbol << 32 | kind
        } else {
            symbol << 8 | kind & 0xff
        };
        self.target.write_word(entry.offset, self.out);
        self.target.write_word(info, self.out);
        if has_addend {
            self.target.write_word(entry.addend as u64, self.out);
        }
    }

    fn relr(&mut self, name: &str, entries: &[u64]) {
        for &entry in entries {
            if self.target.narrow(entry) != entry {
                self.error(format!("{name}: the value is too large for 32-bits: {entry:#x}"));
            }
            self.target.write_word(entry, self.out);
        }
    }

    /// Returns the index of the signature.
    fn group(&mut self, name: &str, body: &Group) -> u32 {
        let signature =
            body.signature.as_ref().map(|symbol| self.symbol_index(symbol, name, false));
        for GroupMember { section } in items(&body.members) {
            let word = match &**section {
                "GRP_COMDAT" => GRP_COMDAT,
                "" => 0,
                _ => self.section_index(section, Referrer::Section(name)),
            };
            self.out.u32(word);
        }
        signature.unwrap_or(0)
    }

    fn notes(&mut self, name: &str, align: u64, notes: &[Note]) {
        let (align, offset) = (if align == 0 { 4 } else { align }, self.out.position());
        if notes.is_empty() {
            return;
        } else if align != 4 && align != 8 {
            return self.error(format!("{name}: invalid alignment for a note section: {align:#x}"));
        } else if offset % align != 0 {
            return self.error(format!(
                "{name}: invalid offset of a note section: {offset:#x}, should be aligned to {align}"
            ));
        }
        for Note { name, descriptor, kind } in notes {
            self.out.u32(if name.is_empty() { 0 } else { name.len() as u32 + 1 });
            self.out.u32(descriptor.len() as u32);
            self.out.u32(*kind);
            if !name.is_empty() {
                self.out.c_string(name);
            }
            self.out.align(align);
            self.out.bytes(descriptor);
            self.out.align(align);
        }
    }

    fn gnu_hash(&mut self, body: &GnuHash) {
        let Some(header) = &body.header else { return };
        let (bloom_filter, buckets) = (items(&body.bloom_filter), items(&body.buckets));
        self.out.u32(header.bucket_count.unwrap_or(buckets.len() as u32));
        self.out.u32(header.first_symbol);
        self.out.u32(header.bloom_size.unwrap_or(bloom_filter.len() as u32));
        self.out.u32(header.bloom_shift);
        bloom_filter.iter().for_each(|&word| self.target.write_word(word, self.out));
        buckets.iter().chain(items(&body.values)).for_each(|&word| self.out.u32(word));
    }
}

/// The number of entries of the sections whose size is that many times their `sh_entsize`.
fn counted_entries(body: &Body) -> Option<usize> {
    match body {
        Body::Group(body) => body.members.as_ref().map(Vec::len),
        Body::SymbolVersions(body) => body.entries.as_ref().map(Vec::len),
        Body::ExtendedIndices(body) => body.entries.as_ref().map(Vec::len),
        Body::MipsAbiFlags(_) => Some(1),
        _ => None,
    }
}

fn hash(body: &Hash, out: &mut Output) {
    let Some(buckets) = &body.buckets else { return };
    let chains = items(&body.chains);
    out.u32(body.bucket_count.unwrap_or(buckets.len() as u64) as u32);
    out.u32(body.chain_count.unwrap_or(chains.len() as u64) as u32);
    buckets.iter().chain(chains).for_each(|&word| out.u32(word));
}

fn mips_abi_flags(body: &MipsAbiFlags, out: &mut Output) {
    out.u16(body.version);
    out.bytes(&[body.isa as u8, body.isa_revision]);
    out.bytes(&[body.gpr_size, body.cpr1_size, body.cpr2_size, body.fp_abi]);
    for word in [body.isa_extension, body.ases, body.flags1, body.flags2] {
        out.u32(word);
    }
}
