//! Editing COFF objects and PE images.

use std::mem::offset_of;

use object::endian::{LittleEndian as LE, U32};
use object::pe::{ImageSectionHeader, SectionFlags};
use objlit_formats::coff::*;

use super::coff_offsets::{Places, SECTION_HEADER_SIZE, insert, optional_field, set};
use super::{cannot_update, not_found, overwrite, too_large};
use crate::inspect::coff::{Coff, OptionalHeader};
use crate::inspect::{Error, Result};

const MAX_SMALL_SECTION_COUNT: usize = 0xfeff;
/// The most that the format allows.
const MAX_FILE_ALIGNMENT: u32 = 1 << 16;
/// Parts move by a multiple of this, which is the alignment of a signature.
const KEPT_ALIGNMENT: usize = 8;

fn find(coff: &Coff<'_>, name: &[u8]) -> Option<usize> {
    coff.sections.iter().position(|section| coff.section_name(section) == Ok(name))
}

pub(super) fn contents<'a>(coff: &Coff<'a>, name: &[u8]) -> Result<&'a [u8]> {
    coff.section_data(&coff.sections[find(coff, name).ok_or_else(|| not_found(name))?])
}

pub(super) fn update(
    file: &[u8],
    coff: &Coff<'_>,
    name: &[u8],
    contents: &[u8],
) -> Result<Vec<u8>> {
    let index = find(coff, name).ok_or_else(|| {
        let name = String::from_utf8_lossy(name);
        Error::new(format_args!("could not find section with name '{name}'"))
    })?;
    let old = coff.section_data(&coff.sections[index])?;
    if old.is_empty() {
        return Err(cannot_update(name));
    }
    if contents.len() > old.len() {
        return Err(Error::new("new section cannot be larger than previous section"));
    }
    let mut file = file.to_vec();
    overwrite(
        &mut file[coff.sections[index].pointer_to_raw_data as usize..][..old.len()],
        contents,
    );
    let header = Places::of(coff).section_header(index);
    set(
        &mut file,
        header + offset_of!(ImageSectionHeader, size_of_raw_data),
        contents.len() as u32,
    );
    with_checksum(file)
}

pub(super) fn add(file: &[u8], name: &[u8], contents: &[u8]) -> Result<Vec<u8>> {
    let coff = Coff::parse(file)?;
    let (places, count, image) = (Places::of(&coff), coff.sections.len(), coff.optional_header);
    if count >= MAX_SMALL_SECTION_COUNT && !coff.is_bigobj {
        return Err(Error::new("only a big object has room for another section"));
    }
    let alignment =
        image.map_or(1, |image| image.file_alignment.clamp(1, MAX_FILE_ALIGNMENT)) as usize;
    let mut file = file.to_vec();
    match &image {
        Some(image) => widen_image_headers(&mut file, &coff, image, alignment)?,
        None => insert(&mut file, places.section_header(count), &[0; SECTION_HEADER_SIZE])?,
    }
    let name = store_name(&mut file, name)?;
    let (offset, size) = store_data(&mut file, contents, alignment)?;
    let mut header = ImageSectionHeader {
        name,
        size_of_raw_data: U32::new(LE, size),
        pointer_to_raw_data: U32::new(LE, offset),

        ..ImageSectionHeader::default()
    };
    let mut flags = IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_ALIGN_1BYTES;
    if let Some(image) = &image {
        flags = IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_MEM_READ;
        header.virtual_size.set(LE, contents.len() as u32);
        header.virtual_address.set(LE, extend_image(&mut file, &coff, image, size)?);
    }
    header.characteristics.set(LE, SectionFlags(flags));
    file[places.section_header(count)..][..SECTION_HEADER_SIZE]
        .copy_from_slice(object::bytes_of(&header));
    let width = if coff.is_bigobj { 4 } else { 2 };
    file[places.section_count..][..width].copy_from_slice(&(count + 1).to_le_bytes()[..width]);
    with_checksum(file)
}

/// Makes room for one more section header, which must stay below the first section in memory.
fn widen_image_headers(
    file: &mut Vec<u8>,
    coff: &Coff<'_>,
    image: &OptionalHeader,
    alignment: usize,
) -> Result<()> {
    let places = Places::of(coff);
    let table_end = places.section_header(coff.sections.len());
    let room_end = (image.size_of_headers as usize).max(table_end);
    let needed_end = table_end + SECTION_HEADER_SIZE;
    let growth = needed_end.saturating_sub(room_end).next_multiple_of(alignment);
    let is_unused = |bytes: &[u8]| bytes.iter().all(|byte| *byte == 0);
    let is_in_the_way =
        |address: u32| growth > 0 && (1..room_end + growth).contains(&(address as usize));
    if !file.get(table_end..room_end.min(needed_end)).is_some_and(is_unused)
        || coff.sections.iter().any(|section| is_in_the_way(section.virtual_address))
    {
        return Err(Error::new("the image's headers have no room for another section"));
    }
    insert(file, room_end, &vec![0; growth])?;
    set(file, optional_field!(places, size_of_headers), (room_end + growth) as u32);
    Ok(())
}

/// Where the headers, with their new room, and the data of all sections end.
///
/// What is inserted there leaves a symbol table, an overlay or a signature last.
fn data_end(coff: &Coff<'_>) -> usize {
    let headers_end = (coff.optional_header.map(|image| image.size_of_headers as usize))
        .unwrap_or(Places::of(coff).section_header(coff.sections.len() + 1));
    let stored = coff.sections.iter().filter(|section| section.pointer_to_raw_data != 0);
    stored
        .map(|section| section.pointer_to_raw_data as usize + section.size_of_raw_data as usize)
        .fold(headers_end, usize::max)
}

/// Inserts `contents`, and tells their offset and padded size.
fn store_data(file: &mut Vec<u8>, contents: &[u8], alignment: usize) -> Result<(u32, u32)> {
    if contents.is_empty() {
        return Ok((0, 0));
    }
    let position = data_end(&Coff::parse(file)?);
    let (offset, size) =
        (position.next_multiple_of(alignment), contents.len().next_multiple_of(alignment));
    let mut padded = vec![0; (offset - position + size).next_multiple_of(KEPT_ALIGNMENT)];
    padded[offset - position..][..contents.len()].copy_from_slice(contents);
    insert(file, position, &padded)?;
    Ok((offset as u32, size as u32))
}

/// The name field for `name`, which joins the string table if it is long or looks like an offset.
fn store_name(file: &mut Vec<u8>, name: &[u8]) -> Result<[u8; 8]> {
    let mut field = [0; 8];
    if name.len() <= field.len() && !name.starts_with(b"/") {
        overwrite(&mut field, name);
        return Ok(field);
    }
    let coff = Coff::parse(file)?;
    let (places, header, data_end) = (Places::of(&coff), coff.header, data_end(&coff));
    let symbols_size = header.number_of_symbols as usize * places.symbol_size;
    let mut start = header.pointer_to_symbol_table as usize + symbols_size;
    let mut size = coff.string_table().len();
    if start == 0 {
        (start, size) = (data_end, KEPT_ALIGNMENT);
        insert(file, start, &[0; KEPT_ALIGNMENT])?;
        set(file, places.symbol_table_pointer, start as u32);
    } else if size == 0 || start < places.section_header(coff.sections.len() + 1) {
        return Err(Error::new("the string table is damaged, so it cannot take a long name"));
    }
    let mut entry = name.to_vec();
    entry.resize((name.len() + 1).next_multiple_of(KEPT_ALIGNMENT), 0);
    insert(file, start + size, &entry)?;
    set(file, start, (size + entry.len()) as u32);
    Ok(long_section_name(size as u32))
}

/// Adds `size` bytes of initialized data to the end of an image, and tells their address.
fn extend_image(
    file: &mut [u8],
    coff: &Coff<'_>,
    image: &OptionalHeader,
    size: u32,
) -> Result<u32> {
    let places = Places::of(coff);
    let aligned = |end: u32| end.checked_next_multiple_of(image.section_alignment.max(1));
    let ends = coff.sections.iter().map(|s| s.virtual_address.saturating_add(s.virtual_size));
    let address = aligned(ends.fold(image.size_of_image, u32::max)).ok_or_else(too_large)?;
    let end = address.checked_add(size).and_then(aligned).ok_or_else(too_large)?;
    set(file, optional_field!(places, size_of_image), end);
    let initialized = image.size_of_initialized_data.saturating_add(size);
    set(file, optional_field!(places, size_of_initialized_data), initialized);
    Ok(address)
}

/// Works out an image's checksum again, if it has one.
fn with_checksum(mut file: Vec<u8>) -> Result<Vec<u8>> {
    let coff = Coff::parse(&file)?;
    if coff.optional_header.is_some_and(|image| image.checksum != 0) {
        let place = optional_field!(Places::of(&coff), check_sum);
        set(&mut file, place, 0);
        let words = file
            .chunks(2)
            .map(|pair| u32::from(pair[0]) | u32::from(*pair.get(1).unwrap_or(&0)) << 8);
        let sum = words.fold(0, |sum, word| ((sum + word) & 0xffff) + ((sum + word) >> 16));
        let checksum = sum.wrapping_add(file.len() as u32);
        set(&mut file, place, checksum);
    }
    Ok(file)
}
