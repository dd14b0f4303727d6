//! Android's packed relocations: groups of LEB128 numbers that share fields.

use super::Encoding;
use super::cursor::Cursor;
use super::relocations::{Raw, check_packed_count};
use crate::inspect::{Error, Result};

const SHARES_INFO: u64 = 1;
const SHARES_STEP: u64 = 2;
const SHARES_ADDEND: u64 = 4;
const HAS_ADDENDS: u64 = 8;

pub(super) fn unpack(
    bytes: &[u8],
    encoding: Encoding,
    mut add: impl FnMut(Raw<true>),
) -> Result<()> {
    if !bytes.starts_with(b"APS2") {
        return Err(Error::new("invalid packed relocation header"));
    }
    let mut cursor = Cursor::new(bytes, encoding);
    cursor.bytes(4)?;
    let mut next = || cursor.sleb128().map(i64::cast_unsigned);
    let (mut left, mut offset, mut addend) = (next()?, next()?, 0u64);
    check_packed_count(left)?;
    while left > 0 {
        let count = next()?;
        left = (left.checked_sub(count))
            .ok_or_else(|| Error::new("relocation group unexpectedly large"))?;
        let flags = next()?;
        let has = |flag| flags & flag != 0;
        let step = has(SHARES_STEP).then(&mut next).transpose()?;
        let info = has(SHARES_INFO).then(&mut next).transpose()?;
        if !has(HAS_ADDENDS) {
            addend = 0;
        } else if has(SHARES_ADDEND) {
            addend = addend.wrapping_add(next()?);
        }
        for _ in 0..count {
            offset = offset.wrapping_add(step.map_or_else(&mut next, Ok)?);
            let info = info.map_or_else(&mut next, Ok)?;
            if has(HAS_ADDENDS) && !has(SHARES_ADDEND) {
                addend = addend.wrapping_add(next()?);
            }
            let addend = if encoding.is_64 { addend as i64 } else { (addend as i32).into() };
            add(Raw { offset: encoding.wrap(offset), info: encoding.wrap(info), addend });
        }
    }
    Ok(())
}
