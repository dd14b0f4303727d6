//! The spellings that depend on the class, the machine or the OS.

use objlit_formats::Names;
use objlit_formats::elf::*;

use crate::yaml::{
    Codec, Context, Enumerated, Hex, Named, Node, Read, Value, Writer, parse_signed,
    parse_unsigned, read_flags, read_named, write_flags, write_named,
};

/// A byte of `e_ident` that later keys depend on.
pub(super) enum Ident {
    Class,
    OsAbi,
    AbiVersion,
}

static ALL_OS_ABIS: [&Names; 4] = [&OS_ABIS, &AMDGPU_OS_ABIS, &ARM_OS_ABIS, &C6000_OS_ABIS];

impl Ident {
    fn remember(&self, value: u8, context: &mut Context) {
        match self {
            Self::Class => context.is_64 = value == ELFCLASS64,
            Self::OsAbi => context.os_abi = value,
            Self::AbiVersion => context.abi_version = value,
        }
    }
}

impl Codec<u8> for Ident {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u8> {
        let value = match self {
            Self::Class => Enumerated(&CLASSES).read(node, context),
            Self::OsAbi => read_named(node, &ALL_OS_ABIS, None),
            Self::AbiVersion => Hex.read(node, context),
        };
        value.inspect(|&value| self.remember(value, context))
    }

    fn write(&self, &value: &u8, out: &mut Writer) {
        self.remember(value, &mut out.context);
        match self {
            Self::Class => write_named(value.into(), &[&CLASSES], out),
            Self::OsAbi => write_named(value.into(), &ALL_OS_ABIS, out),
            Self::AbiVersion => out.hex(value.into()),
        }
    }
}

pub(super) struct Machine;

impl Codec<u16> for Machine {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u16> {
        Named(&MACHINES).read(node, context).inspect(|&machine| context.machine = machine)
    }

    fn write(&self, machine: &u16, out: &mut Writer) {
        out.context.machine = *machine;
        Named(&MACHINES).write(machine, out);
    }
}

/// Declares constants with the tables that are read, and those that are written: fewer, where
/// LLVM's obj2yaml prints a number, so that LLVM's yaml2obj takes what ours prints.
macro_rules! constants {
    ($($codec:ident: $type:ty = |$machine:pat_param| reads $read:expr, writes $written:expr;)*) => {$(
        pub(super) struct $codec;

        impl Codec<$type> for $codec {
            fn read(&self, node: Node<'_>, context: &mut Context) -> Read<$type> {
                let $machine = context.machine;
                read_named(node, &$read, None)
            }

            fn write(&self, value: &$type, out: &mut Writer) {
                let $machine = out.context.machine;
                write_named((*value).into(), &$written, out);
            }
        }
    )*};
}

constants! {
    SectionType: u32 = |machine|
        reads [&SECTION_TYPES, machine_section_types(machine), &EXTRA_SECTION_TYPES],
        writes [&SECTION_TYPES, machine_section_types(machine)];
    SegmentType: u32 = |_machine|
        reads [&SEGMENT_TYPES, machine_segment_types(_machine), &EXTRA_SEGMENT_TYPES],
        writes [&SEGMENT_TYPES];
    SectionIndex: u16 = |_machine|
        reads [&SECTION_INDICES, &MIPS_SECTION_INDICES, &HEXAGON_SECTION_INDICES, &AMDGPU_SECTION_INDICES],
        writes [&SECTION_INDICES, only_if(_machine == EM_MIPS, &MIPS_SECTION_INDICES), &HEXAGON_SECTION_INDICES];
    DynamicTag: u64 = |machine| reads dynamic_tags(machine), writes dynamic_tags(machine);
    NoteType: u32 = |_| reads NOTE_TYPES, writes NOTE_TYPES;
    RelocationType: u32 = |machine|
        reads [all_relocation_types(machine)],
        writes [only_if(shows_relocation_names(machine), all_relocation_types(machine))];
}

fn only_if(condition: bool, table: &'static Names) -> &'static Names {
    if condition { table } else { &Names::EMPTY }
}

fn dynamic_tags(machine: u16) -> [&'static Names; 3] {
    // LLVM's descriptions give RISC-V's tag to 64-bit PowerPC too.
    let borrowed = only_if(machine == EM_PPC64, &RISCV_DYNAMIC_TAGS);
    [&DYNAMIC_TAGS, machine_dynamic_tags(machine), borrowed]
}

static NOTE_TYPES: [&Names; 11] = [
    &GENERIC_NOTE_TYPES,
    &CORE_NOTE_TYPES,
    &LLVM_NOTE_TYPES,
    &GNU_NOTE_TYPES,
    &FREEBSD_NOTE_TYPES,
    &FREEBSD_CORE_NOTE_TYPES,
    &NETBSD_CORE_NOTE_TYPES,
    &OPENBSD_CORE_NOTE_TYPES,
    &AMD_NOTE_TYPES,
    &AMDGPU_NOTE_TYPES,
    &ANDROID_NOTE_TYPES,
];

fn all_relocation_types(machine: u16) -> &'static Names {
    relocation_types(if machine == EM_ARC { EM_ARC_COMPACT } else { machine })
}

fn shows_relocation_names(machine: u16) -> bool {
    ![EM_ARC_COMPACT, EM_ARC_COMPACT2, EM_AVR, EM_MSP430, EM_S390, EM_SPARC, EM_SPARC32PLUS]
        .contains(&machine)
}

pub(super) struct SectionFlags;

fn section_flags(context: &Context) -> [&'static Names; 3] {
    [&SECTION_FLAGS, os_section_flags(context.os_abi), machine_section_flags(context.machine)]
}

impl Codec<u64> for SectionFlags {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u64> {
        read_flags(node, &section_flags(context))
    }

    fn write(&self, flags: &u64, out: &mut Writer) {
        write_flags(*flags, &section_flags(&out.context), out);
    }
}

pub(super) struct HeaderFlags;

fn file_flags(context: &Context) -> [&'static Names; 3] {
    let is_amdgpu = context.machine == EM_AMDGPU;
    [
        header_flags(context.machine),
        only_if(is_amdgpu && context.abi_version == 4, &AMDGPU_GENERIC_VERSIONS),
        only_if(is_amdgpu, amdgpu_feature_flags(context.abi_version)),
    ]
}

impl Codec<u32> for HeaderFlags {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u32> {
        read_flags(node, &file_flags(context))
    }

    fn write(&self, flags: &u32, out: &mut Writer) {
        write_flags((*flags).into(), &file_flags(&out.context), out);
    }
}

/// `st_other`, as a list in which a name takes its bits away from those after it.
pub(super) struct SymbolOther;

impl Codec<u8> for SymbolOther {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<u8> {
        if node.as_text().and_then(parse_unsigned).is_some() {
            return Hex.read(node, context);
        }
        let tables = [&SYMBOL_VISIBILITIES, machine_symbol_flags(context.machine)];
        node.items()?.try_fold(0, |other, item| {
            let unknown =
                format!("an unknown value is used for symbol's 'Other' field: {}", item.text()?);
            Ok(other | read_named::<u8>(item, &tables, Some(&unknown))?)
        })
    }

    fn write(&self, &other: &u8, out: &mut Writer) {
        let visibility = SYMBOL_VISIBILITIES.name((other & 3).into()).filter(|_| other & 3 != 0);
        let mut names = Vec::from_iter(visibility);
        let mut rest = u64::from(other & !3);
        for flag in machine_symbol_flags(out.context.machine).iter() {
            if flag.is_set_in(rest) {
                names.push(flag.name);
                rest &= !flag.value;
            }
        }
        let mut number = itoa::Buffer::new();
        names.extend((rest != 0).then(|| number.format(rest)));
        out.flow_sequence(names, Writer::plain);
    }
}

/// A number that fits the class's word, whether as a signed or an unsigned one.
pub(super) struct Addend;

impl Codec<i64> for Addend {
    fn read(&self, node: Node<'_>, context: &mut Context) -> Read<i64> {
        let text = node.text()?;
        let number = match text.as_bytes() {
            [b'-', b'0', b'x', ..] => None,
            [b'-', ..] => parse_signed(text).filter(|&n| context.is_64 || n >= i32::MIN.into()),
            _ => (parse_unsigned(text).filter(|&n| context.is_64 || n <= u32::MAX.into()))
                .map(u64::cast_signed),
        };
        number.ok_or_else(|| node.fault("invalid number"))
    }

    fn write(&self, addend: &i64, out: &mut Writer) {
        addend.write(out);
    }
}
