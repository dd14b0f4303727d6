//! Section names that do not fit in their header.

/// The name field of a section whose name is at `offset` of the string table.
pub fn long_section_name(offset: u32) -> [u8; 8] {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if offset > 9_999_999 {
        let digit = |place: usize| DIGITS[(u64::from(offset) >> (6 * place)) as usize % 64];
        return std::array::from_fn(|index| if index < 2 { b'/' } else { digit(7 - index) });
    }
    let text = format!("/{offset}");
    std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::long_section_name;

    #[test]
    fn an_offset_is_decimal_until_it_needs_base_64() {
        assert_eq!(&long_section_name(4), b"/4\0\0\0\0\0\0");
        assert_eq!(&long_section_name(9_999_999), b"/9999999");
        assert_eq!(&long_section_name(10_000_000), b"//AAmJaA");
    }
}
