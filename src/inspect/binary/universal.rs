//! Mach-O universal binaries.

use object::read::macho::{FatArch, MachOFatFile};

use super::bytes_at;
use crate::inspect::{Error, Result};

/// The largest alignment of a slice, as a power of two.
const MAX_ALIGNMENT: u32 = 15;

/// The file or archive for one architecture of a universal binary.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    /// Mach-O's `cputype`.
    pub cpu_type: u32,
    /// Mach-O's `cpusubtype`, with its capability bits.
    pub cpu_subtype: u32,
    /// Where it starts in the universal binary.
    pub offset: u64,
    /// Its alignment, as a power of two.
    pub align: u32,
    /// Its bytes.
    pub data: &'a [u8],
}

/// The slices of a universal binary, in the order of its header.
pub fn slices(data: &[u8]) -> Result<Vec<Slice<'_>>> {
    let slices = match data.get(3) {
        Some(0xbf) => read::<object::macho::FatArch64>(data),
        _ => read::<object::macho::FatArch32>(data),
    };
    slices.map_err(|cause| Error::new(format_args!("truncated or malformed fat file ({cause})")))
}

fn read<Arch: FatArch>(data: &[u8]) -> Result<Vec<Slice<'_>>> {
    let arches = MachOFatFile::<Arch>::parse(data)?.arches();
    if arches.is_empty() {
        return Err(Error::new("contains zero architecture types"));
    }
    let headers_end = (size_of::<object::macho::FatHeader>() + size_of_val(arches)) as u64;
    let slices = arches.iter().map(|arch| {
        let (offset, size) = arch.file_range();
        let (cpu_type, cpu_subtype, align) = (arch.cputype().0, arch.cpusubtype().0, arch.align());
        let which = format!("cputype ({cpu_type}) cpusubtype ({})", cpu_subtype & 0x00ff_ffff);
        let cause = match bytes_at(data, offset, size) {
            None => format!("offset plus size of {which} extends past the end of the file"),
            _ if align > MAX_ALIGNMENT => {
                format!("align (2^{align}) too large for {which} (maximum 2^{MAX_ALIGNMENT})")
            }
            _ if offset % (1 << align) != 0 => {
                format!("offset: {offset} for {which} not aligned on it's alignment (2^{align})")
            }
            _ if offset < headers_end => {
                format!("{which} offset {offset} overlaps universal headers")
            }
            Some(data) => return Ok(Slice { cpu_type, cpu_subtype, offset, align, data }),
        };
        Err(Error::new(cause))
    });
    let slices = slices.collect::<Result<Vec<_>>>()?;
    refuse_overlaps(&slices)?;
    Ok(slices)
}

fn refuse_overlaps(slices: &[Slice<'_>]) -> Result<()> {
    let mut ranges: Vec<_> = slices.iter().map(|s| (s.offset, s.data.len() as u64)).collect();
    ranges.sort_unstable();
    match ranges.array_windows().find(|[(offset, size), (next, _)]| offset + size > *next) {
        Some([(first, _), (second, _)]) => Err(Error::new(format_args!(
            "the slice at offset {first} overlaps the slice at offset {second}"
        ))),
        None => Ok(()),
    }
}
