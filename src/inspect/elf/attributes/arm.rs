//! The `aeabi` attributes of 32-bit ARM.

use std::borrow::Cow;

use super::tags::{Form, choose};
use crate::inspect::elf::cursor::Cursor;
use crate::inspect::{Error, Result};

const TAG_CPU_ARCH: u64 = 6;
const ARCHITECTURES: &str = "Pre-v4|ARM v4|ARM v4T|ARM v5T|ARM v5TE|ARM v5TEJ|ARM v6|ARM v6KZ|\
    ARM v6T2|ARM v6K|ARM v7|ARM v6-M|ARM v6S-M|ARM v7E-M|ARM v8-A|ARM v8-R|ARM v8-M Baseline|\
    ARM v8-M Mainline||||ARM v8.1-M Mainline|ARM v9-A";

#[rustfmt::skip]
pub(super) fn tag(tag: u64) -> Option<(&'static str, Form)> {
    use Form::*;
    const PERMISSION: Form = Choice("Not Permitted|Permitted");
    const HINTS: Form = Choice("Not Permitted|Permitted in NOP space|Permitted");
    Some(match tag {
        4 => ("CPU_raw_name", Text),
        5 => ("CPU_name", Text),
        TAG_CPU_ARCH => ("CPU_arch", Choice(ARCHITECTURES)),
        7 => ("CPU_arch_profile", Described(profile)),
        8 => ("ARM_ISA_use", PERMISSION),
        9 => ("THUMB_ISA_use", Choice("Not Permitted|Thumb-1|Thumb-2|Permitted")),
        10 => ("FP_arch", Choice("Not Permitted|VFPv1|VFPv2|VFPv3|VFPv3-D16|VFPv4|VFPv4-D16|\
            ARMv8-a FP|ARMv8-a FP-D16")),
        11 => ("WMMX_arch", Choice("Not Permitted|WMMXv1|WMMXv2")),
        12 => ("Advanced_SIMD_arch", Choice("Not Permitted|NEONv1|NEONv2+FMA|ARMv8-a NEON|\
            ARMv8.1-a NEON")),
        13 => ("PCS_config", Choice("None|Bare Platform|Linux Application|Linux DSO|Palm OS 2004|\
            Reserved (Palm OS)|Symbian OS 2004|Reserved (Symbian OS)")),
        14 => ("ABI_PCS_R9_use", Choice("v6|Static Base|TLS|Unused")),
        15 => ("ABI_PCS_RW_data", Choice("Absolute|PC-relative|SB-relative|Not Permitted")),
        16 => ("ABI_PCS_RO_data", Choice("Absolute|PC-relative|Not Permitted")),
        17 => ("ABI_PCS_GOT_use", Choice("Not Permitted|Direct|GOT-Indirect")),
        18 => ("ABI_PCS_wchar_t", Choice("Not Permitted|Unknown|2-byte|Unknown|4-byte")),
        19 => ("ABI_FP_rounding", Choice("IEEE-754|Runtime")),
        20 => ("ABI_FP_denormal", Choice("Unsupported|IEEE-754|Sign Only")),
        21 => ("ABI_FP_exceptions", Choice("Not Permitted|IEEE-754")),
        22 => ("ABI_FP_user_exceptions", Choice("Not Permitted|IEEE-754")),
        23 => ("ABI_FP_number_model", Choice("Not Permitted|Finite Only|RTABI|IEEE-754")),
        24 => ("ABI_align_needed", Described(alignment_needed)),
        25 => ("ABI_align_preserved", Described(alignment_preserved)),
        26 => ("ABI_enum_size", Choice("Not Permitted|Packed|Int32|External Int32")),
        27 => ("ABI_HardFP_use", Choice("Tag_FP_arch|Single-Precision|Reserved|\
            Tag_FP_arch (deprecated)")),
        28 => ("ABI_VFP_args", Choice("AAPCS|AAPCS VFP|Custom|Not Permitted")),
        29 => ("ABI_WMMX_args", Choice("AAPCS|iWMMX|Custom")),
        30 => ("ABI_optimization_goals", Choice("None|Speed|Aggressive Speed|Size|\
            Aggressive Size|Debugging|Best Debugging")),
        31 => ("ABI_FP_optimization_goals", Choice("None|Speed|Aggressive Speed|Size|\
            Aggressive Size|Accuracy|Best Accuracy")),
        32 => ("compatibility", Compatibility),
        34 => ("CPU_unaligned_access", Choice("Not Permitted|v6-style")),
        36 => ("FP_HP_extension", Choice("If Available|Permitted")),
        38 => ("ABI_FP_16bit_format", Choice("Not Permitted|IEEE-754|VFPv3")),
        42 => ("MPextension_use", PERMISSION),
        44 => ("DIV_use", Choice("If Available|Not Permitted|Permitted")),
        46 => ("DSP_extension", PERMISSION),
        48 => ("MVE_arch", Choice("Not Permitted|MVE integer|MVE integer and float")),
        50 => ("PAC_extension", HINTS),
        52 => ("BTI_extension", HINTS),
        64 => ("nodefaults", Described(|_| "Unspecified Tags UNDEFINED".into())),
        65 => ("also_compatible_with", Nested),
        66 => ("T2EE_use", PERMISSION),
        67 => ("conformance", Text),
        68 => ("Virtualization_use", Choice("Not Permitted|TrustZone|Virtualization Extensions|\
            TrustZone + Virtualization Extensions")),
        74 => ("BTI_use", Choice("Not Used|Used")),
        76 => ("PACRET_use", Choice("Not Used|Used")),
        _ => return None,
    })
}

fn profile(value: u64) -> Cow<'static, str> {
    Cow::from(match u8::try_from(value) {
        Ok(0) => "None",
        Ok(b'A') => "Application",
        Ok(b'R') => "Real-time",
        Ok(b'M') => "Microcontroller",
        Ok(b'S') => "Classic",
        _ => "Unknown",
    })
}

fn alignment_needed(value: u64) -> Cow<'static, str> {
    let choices = "Not Permitted|8-byte alignment|4-byte alignment|Reserved";
    alignment(value, choices, |bytes| format!("8-byte alignment, {bytes}-byte extended alignment"))
}

fn alignment_preserved(value: u64) -> Cow<'static, str> {
    let choices = "Not Required|8-byte data alignment|8-byte data and code alignment|Reserved";
    alignment(value, choices, |bytes| {
        format!("8-byte stack alignment, {bytes}-byte data alignment")
    })
}

/// The values after the choices are powers of two.
fn alignment(value: u64, choices: &'static str, extended: fn(u64) -> String) -> Cow<'static, str> {
    match choose(choices, value).flatten() {
        Some(text) => text.into(),
        None if value <= 12 => extended(1 << value).into(),
        None => "Invalid".into(),
    }
}

pub(super) fn compatibility(flag: u64) -> &'static str {
    match flag {
        0 => "No Specific Requirements",
        1 => "AEABI Conformant",
        _ => "AEABI Non-Conformant",
    }
}

/// The attribute that is the value of `Tag_also_compatible_with`.
pub(super) fn describe_nested(mut cursor: Cursor<'_>) -> Result<String> {
    let number = cursor.uleb128()?;
    let (name, form) = tag(number)
        .ok_or_else(|| Error::new(format_args!("{number} is not a valid tag number")))?;
    let value = match form {
        Form::Nested => {
            return Err(Error::new(format_args!("Tag_{name} cannot be recursively defined")));
        }
        Form::Text | Form::Compatibility => String::from_utf8_lossy(cursor.string()?).into_owned(),
        _ if number == TAG_CPU_ARCH => {
            let value = cursor.uleb128()?;
            let invalid = || Error::new(format_args!("{value} is not a valid Tag_{name} value"));
            let words = choose(ARCHITECTURES, value).ok_or_else(invalid)?;
            words.map_or_else(|| value.to_string(), |words| format!("{value} ({words})"))
        }
        _ => cursor.uleb128()?.to_string(),
    };
    Ok(format!("Tag_{name} = {value}"))
}
