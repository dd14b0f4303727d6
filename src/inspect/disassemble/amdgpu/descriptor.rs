//! Kernel descriptors, as the `.amdhsa_kernel` directives that assemble to them.

use std::fmt::Write;

use super::{Gfx9, Level};
use crate::inspect::disassemble::Structure;
use crate::inspect::elf::constants::STT_OBJECT;
use crate::inspect::{Error, Result};

const SIZE: usize = 64;
/// The symbol type, and the size of the header, of a kernel in a code object of version 2.
const OLD_KERNEL: (u8, usize) = (10, 256);

pub fn at_symbol(
    gfx9: &Gfx9,
    name: &[u8],
    kind: u8,
    bytes: &[u8],
    address: u64,
) -> Option<Structure> {
    if kind == OLD_KERNEL.0 {
        let text = Err(Error::new("code object v2 is not supported"));
        return Some(Structure { size: OLD_KERNEL.1, text });
    }
    let kernel = name.strip_suffix(b".kd").filter(|_| kind == STT_OBJECT)?;
    let directives = match bytes.try_into() {
        Ok(bytes) if address.is_multiple_of(SIZE as u64) => directives(gfx9, bytes),
        _ => Err(Error::new("kernel descriptor must be 64-byte aligned")),
    };
    let wrap = |body: String| {
        [b".amdhsa_kernel ", kernel, b"\n", body.as_bytes(), b".end_amdhsa_kernel\n"].concat()
    };
    Some(Structure { size: SIZE, text: directives.map(wrap) })
}

fn directives(gfx9: &Gfx9, bytes: &[u8; SIZE]) -> Result<String> {
    let mut reader = Reader { bytes, at: 0, register: None, text: String::new() };
    reader.fields(32, "group_segment_fixed_size private_segment_fixed_size kernarg_size");
    reader.reserved(32, "", "")?;
    // The distance to the code has no directive.
    reader.at += 64;
    reader.reserved(160, "", "")?;
    third_register(&mut reader, gfx9.level)?;
    first_register(&mut reader, gfx9.level)?;
    second_register(&mut reader)?;
    properties(&mut reader, gfx9.code_object_version)?;
    Ok(reader.text)
}

fn third_register(reader: &mut Reader<'_>, level: Level) -> Result<()> {
    const WHY: &str = ", must be zero on gfx90a";
    reader.register = Some(3);
    if level == Level::Gfx90a {
        reader.granules(6, 4, "accum_offset");
        reader.reserved(10, "", WHY)?;
        reader.fields(1, "tg_split");
        return reader.reserved(15, "", WHY);
    }
    if reader.take(32) != 0 {
        return Err(Error::new("kernel descriptor COMPUTE_PGM_RSRC3 must be all zero before gfx9"));
    }
    Ok(())
}

fn first_register(reader: &mut Reader<'_>, level: Level) -> Result<()> {
    reader.register = Some(1);
    reader.granules(6, if level == Level::Gfx90a { 8 } else { 4 }, "next_free_vgpr");
    // What was reserved cannot be told from the total, so it all counts as used.
    reader.fields(0, "reserve_vcc reserve_flat_scratch reserve_xnack_mask");
    reader.granules(4, 8, "next_free_sgpr");
    reader.reserved(2, "_PRIORITY", "")?;
    reader.fields(2, "float_round_mode_32 float_round_mode_16_64");
    reader.fields(2, "float_denorm_mode_32 float_denorm_mode_16_64");
    reader.reserved(1, "_PRIV", "")?;
    reader.fields(1, "dx10_clamp");
    reader.reserved(1, "_DEBUG_MODE", "")?;
    reader.fields(1, "ieee_mode");
    reader.reserved(1, "_BULKY", "")?;
    reader.reserved(1, "_CDBG_USER", "")?;
    reader.fields(1, "fp16_overflow");
    [1, 1, 3].into_iter().try_for_each(|width| reader.reserved(width, "", ""))
}

fn second_register(reader: &mut Reader<'_>) -> Result<()> {
    reader.register = Some(2);
    reader.fields(1, "system_sgpr_private_segment_wavefront_offset");
    // The count of user registers follows from the properties, and the trap bit is the loader's.
    reader.at += 6;
    reader.fields(1, "system_sgpr_workgroup_id_x system_sgpr_workgroup_id_y");
    reader.fields(1, "system_sgpr_workgroup_id_z system_sgpr_workgroup_info");
    reader.fields(2, "system_vgpr_workitem_id");
    reader.reserved(1, "_ENABLE_EXCEPTION_ADDRESS_WATCH", "")?;
    reader.reserved(1, "_ENABLE_EXCEPTION_MEMORY", "")?;
    reader.reserved(9, "_GRANULATED_LDS_SIZE", "")?;
    reader.fields(1, "exception_fp_ieee_invalid_op exception_fp_denorm_src");
    reader.fields(1, "exception_fp_ieee_div_zero exception_fp_ieee_overflow");
    reader.fields(1, "exception_fp_ieee_underflow exception_fp_ieee_inexact");
    reader.fields(1, "exception_int_div_zero");
    reader.reserved(1, "", "")
}

fn properties(reader: &mut Reader<'_>, code_object_version: u8) -> Result<()> {
    reader.register = None;
    reader.fields(1, "user_sgpr_private_segment_buffer user_sgpr_dispatch_ptr user_sgpr_queue_ptr");
    reader.fields(1, "user_sgpr_kernarg_segment_ptr user_sgpr_dispatch_id");
    reader.fields(1, "user_sgpr_flat_scratch_init user_sgpr_private_segment_size");
    reader.reserved(3, "", "")?;
    reader.reserved(1, "", ", must be zero on gfx9")?;
    if code_object_version >= 5 {
        reader.fields(1, "uses_dynamic_stack");
    } else {
        reader.at += 1;
    }
    reader.reserved(4, "", "")?;
    for (width, part) in [(7, "length"), (9, "offset")] {
        if let value @ 1.. = reader.take(width) {
            reader.directive(&format!("user_sgpr_kernarg_preload_{part}"), value);
        }
    }
    reader.reserved(32, "", "")
}

/// Reads a descriptor from its first bit to its last.
struct Reader<'a> {
    bytes: &'a [u8; SIZE],
    at: usize,
    /// The number of the `COMPUTE_PGM_RSRC` register that is being read.
    register: Option<u8>,
    text: String,
}

impl Reader<'_> {
    /// The next bits. More than 64 are folded, so that the result is 0 only if they all are.
    fn take(&mut self, width: usize) -> u64 {
        let (start, bytes) = (self.at, self.bytes);
        self.at += width;
        let bit = |at: usize| u64::from(bytes[at / 8] >> (at % 8) & 1);
        (start..self.at).fold(0, |value, at| value | bit(at) << ((at - start) % 64))
    }

    fn directive(&mut self, name: &str, value: u64) {
        // Appending to memory cannot fail.
        let _ = writeln!(self.text, "\t.amdhsa_{name} {value}");
    }

    /// A field of `width` bits for each of the names.
    fn fields(&mut self, width: usize, names: &str) {
        for name in names.split(' ') {
            let value = self.take(width);
            self.directive(name, value);
        }
    }

    /// A field that counts granules of `size`, less one.
    fn granules(&mut self, width: usize, size: u64, name: &str) {
        let value = (self.take(width) + 1) * size;
        self.directive(name, value);
    }

    /// Bits that must be 0. In a register they are numbered from its start.
    fn reserved(&mut self, width: usize, field: &str, why: &str) -> Result<()> {
        let (start, register) = (self.at, self.register);
        if self.take(width) == 0 {
            return Ok(());
        }
        let (owner, low) = match register {
            Some(number) => (format!("COMPUTE_PGM_RSRC{number}{field} "), start % 32),
            None => (String::new(), start),
        };
        let bits = match width {
            1 => format!("bit ({low})"),
            _ => format!("bits in range ({}:{low})", low + width - 1),
        };
        Err(Error::new(format_args!("kernel descriptor {owner}reserved {bits} set{why}")))
    }
}
