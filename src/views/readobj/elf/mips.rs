//! `--arch-specific` for MIPS: the ABI flags, the options and the use of registers.

use objlit_formats::names;
use objlit_harness::tool::Stop;

use super::File;
use crate::inspect::elf::constants::*;
use crate::inspect::elf::{Fields, Section};
use crate::views::output::{Output, Printer};

const ABI_FLAGS_SIZE: usize = 24;
const OPTION_HEADER_SIZE: usize = 8;
const ODK_REGINFO: u8 = 1;

names! {
    static EXTENSIONS = {
        None = 0, "RMI Xlr" = 1, "Cavium Networks Octeon2" = 2, "Cavium Networks OcteonP" = 3,
        "Loongson 3A" = 4, "Cavium Networks Octeon" = 5, "MIPS R5900" = 6, "MIPS R4650" = 7,
        "LSI R4010" = 8, "NEC VR4100" = 9, "Toshiba R3900" = 10, "MIPS R10000" = 11,
        "Broadcom SB-1" = 12, "NEC VR4111/VR4181" = 13, "NEC VR4120" = 14, "NEC VR5400" = 15,
        "NEC VR5500" = 16, "Loongson 2E" = 17, "Loongson 2F" = 18, "Cavium Networks Octeon3" = 19,
    }

    static ASES = {
        DSP = 0x1, DSPR2 = 0x2, "Enhanced VA Scheme" = 0x4, MCU = 0x8, MDMX = 0x10,
        "MIPS-3D" = 0x20, MT = 0x40, SmartMIPS = 0x80, VZ = 0x100, MSA = 0x200, MIPS16 = 0x400,
        microMIPS = 0x800, XPA = 0x1000, CRC = 0x8000, GINV = 0x20000,
    }

    static FLOAT_ABIS = {
        "Hard or soft float" = 0, "Hard float (double precision)" = 1,
        "Hard float (single precision)" = 2, "Soft float" = 3,
        "Hard float (MIPS32r2 64-bit FPU 12 callee-saved)" = 4,
        "Hard float (32-bit CPU, Any FPU)" = 5, "Hard float (32-bit CPU, 64-bit FPU)" = 6,
        "Hard float compat (32-bit CPU, 64-bit FPU)" = 7,
    }

    static OPTION_KINDS = {
        ODK_NULL = 0, ODK_EXCEPTIONS = 2, ODK_PAD = 3, ODK_HWPATCH = 4, ODK_FILL = 5, ODK_TAGS = 6,
        ODK_HWAND = 7, ODK_HWOR = 8, ODK_GP_GROUP = 9, ODK_IDENT = 10, ODK_PAGESIZE = 11,
    }
}

pub fn print(p: &mut Printer<'_>, file: &File<'_>) -> Result<(), Stop> {
    type View = fn(&mut Printer<'_>, &File<'_>, &Section) -> Result<(), String>;
    let views: [(_, View); 3] = [
        (".MIPS.abiflags", print_abi_flags),
        (".MIPS.options", print_options),
        (".reginfo", print_register_section),
    ];
    for (name, view) in views {
        match find_section(&mut p.out, file, name) {
            Some(section) => view(p, file, section).unwrap_or_else(|warning| p.out.warn(warning)),
            None if file.is_gnu() && name == ".MIPS.abiflags" => {}
            None => p.remark(&format!("There is no {name} section in the file.")),
        }
    }
    let has_got = [DT_PLTGOT, DT_MIPS_PLTGOT].iter().any(|&tag| file.linking.value(tag).is_some());
    if has_got || find_section(&mut p.out, file, ".got").is_some() {
        return Err(Stop::Unsupported(
            "--arch-specific: the MIPS GOT view is not implemented".into(),
        ));
    }
    Ok(())
}

fn find_section<'f>(out: &mut Output<'_>, file: &'f File<'_>, name: &str) -> Option<&'f Section> {
    file.sections().iter().find(|section| {
        let context = format_args!("unable to read the name of {}", file.elf.describe(section));
        out.or_warn(file.elf.section_name(section).map_err(|error| error.context(context)))
            == Some(name.as_bytes())
    })
}

/// `Elf_Mips_ABIFlags`.
struct AbiFlags {
    version: u16,
    isa: String,
    /// In bits.
    register_sizes: [i32; 3],
    float_abi: u8,
    extension: u32,
    ases: u32,
    flags: [u32; 2],
}

fn read_abi_flags(mut fields: Fields<'_>) -> AbiFlags {
    let bits = |size| if size < 4 { [0, 32, 64, 128][usize::from(size)] } else { -1 };
    AbiFlags {
        version: fields.u16(),
        isa: match (fields.u8(), fields.u8()) {
            (level, 0 | 1) => format!("MIPS{level}"),
            (level, revision) => format!("MIPS{level}r{revision}"),
        },
        register_sizes: [(); 3].map(|()| bits(fields.u8())),
        float_abi: fields.u8(),
        extension: fields.u32(),
        ases: fields.u32(),
        flags: [fields.u32(), fields.u32()],
    }
}

fn print_abi_flags(p: &mut Printer<'_>, file: &File<'_>, section: &Section) -> Result<(), String> {
    let context = "unable to read the .MIPS.abiflags section";
    let bytes = file.elf.section_bytes(section).map_err(|error| format!("{context}: {error}"))?;
    if bytes.len() != ABI_FLAGS_SIZE {
        return Err(format!("{context}: it has a wrong size ({})", bytes.len()));
    }
    let abi = read_abi_flags(file.elf.encoding().fields(bytes));
    let (extension, float_abi) =
        (EXTENSIONS.name(abi.extension.into()), FLOAT_ABIS.name(abi.float_abi.into()));
    let print_sizes = |p: &mut Printer<'_>| {
        ["GPR size", "CPR1 size", "CPR2 size"]
            .iter()
            .zip(abi.register_sizes)
            .for_each(|(label, size)| p.number(label, size));
    };
    if file.is_gnu() {
        let or_hex = |name: Option<&str>, value: u32| {
            name.map_or_else(|| format!("{value:x}"), String::from)
        };
        let ases: Vec<_> =
            ASES.iter().filter(|ase| ase.is_set_in(abi.ases.into())).map(|ase| ase.name).collect();
        writeln!(p.out, "MIPS ABI Flags Version: {}\n\nISA: {}", abi.version, abi.isa);
        print_sizes(p);
        p.string("FP ABI", or_hex(float_abi, abi.float_abi.into()));
        p.string("ISA Extension", or_hex(extension, abi.extension));
        p.string("ASEs", if abi.ases == 0 { "None".into() } else { ases.join(", ") });
        writeln!(p.out, "FLAGS 1: {:08x}\nFLAGS 2: {:08x}\n", abi.flags[0], abi.flags[1]);
        return Ok(());
    }
    p.object("MIPS ABI Flags", |p| {
        p.number("Version", abi.version);
        p.string("ISA", &abi.isa);
        p.enumeration("ISA Extension", extension, abi.extension);
        p.flags("ASEs", abi.ases, ASES.iter());
        p.enumeration("FP ABI", float_abi, abi.float_abi);
        print_sizes(p);
        p.flags("Flags 1", abi.flags[0], MIPS_FLAGS1.iter());
        p.hex("Flags 2", abi.flags[1]);
    });
    Ok(())
}

fn register_info_size(file: &File<'_>) -> usize {
    16 + 2 * file.elf.encoding().word_size()
}

fn print_registers(p: &mut Printer<'_>, mut fields: Fields<'_>) {
    let general = fields.u32();
    if fields.encoding.is_64 {
        fields.u32();
    }
    let coprocessors = [(); 4].map(|()| fields.u32());
    p.hex("GP", fields.word());
    p.hex("General Mask", general);
    for (number, mask) in coprocessors.into_iter().enumerate() {
        p.hex(&format!("Co-Proc Mask{number}"), mask);
    }
}

fn print_register_section(
    p: &mut Printer<'_>,
    file: &File<'_>,
    section: &Section,
) -> Result<(), String> {
    let bytes = file.elf.section_bytes(section).map_err(|error| {
        format!(
            "unable to read the content of the .reginfo section ({}): {error}",
            file.elf.describe(section)
        )
    })?;
    if bytes.len() < register_info_size(file) {
        return Err(format!("the .reginfo section has an invalid size ({:#x})", bytes.len()));
    }
    p.object("MIPS RegInfo", |p| print_registers(p, file.elf.encoding().fields(bytes)));
    Ok(())
}

fn print_options(p: &mut Printer<'_>, file: &File<'_>, section: &Section) -> Result<(), String> {
    let bytes = file.elf.section_bytes(section).map_err(|error| error.to_string())?;
    p.object("MIPS Options", |p| {
        let mut offset = Ok(0);
        while let Ok(start) = offset
            && start < bytes.len()
        {
            offset = print_option(p, file, bytes, start);
        }
        p.out.or_warn(offset);
    });
    Ok(())
}

/// Returns the offset of the next one.
fn print_option(
    p: &mut Printer<'_>,
    file: &File<'_>,
    bytes: &[u8],
    offset: usize,
) -> Result<usize, String> {
    let (&[kind, size, ..], body) = (bytes[offset..].split_first_chunk::<OPTION_HEADER_SIZE>())
        .ok_or_else(|| {
            format!("the .MIPS.options section has an invalid size ({:#x})", bytes.len() - offset)
        })?;
    let (size, expected) = (usize::from(size), OPTION_HEADER_SIZE + register_info_size(file));
    if size > bytes.len() - offset {
        return Err(format!(
            "a descriptor of size {size:#x} at offset {offset:#x} goes past the end of the \
             .MIPS.options section of size {:#x}",
            bytes.len()
        ));
    }
    match kind {
        ODK_REGINFO if size < expected => {
            return Err(format!(
                "a .MIPS.options entry of kind ODK_REGINFO has an invalid size ({size:#x}), the \
                 expected size is {expected:#x}"
            ));
        }
        ODK_REGINFO => {
            p.object("ODK_REGINFO", |p| print_registers(p, file.elf.encoding().fields(body)))
        }
        _ if size == 0 => {
            return Err(format!("the .MIPS.options entry at offset {offset:#x} has a size of 0"));
        }
        _ => p.named_number(
            "Unsupported MIPS options tag",
            OPTION_KINDS.name(kind.into()).unwrap_or("Unknown"),
            kind,
        ),
    }
    Ok(offset + size)
}
