//! An image's load configuration directory.

use std::collections::BTreeMap;

use objlit_formats::coff::is_64_bit;

use super::wire::{Form, Low, Wire, layout};
use crate::output::Output;
use crate::yaml::{Fields, Plain, Read, Record, Writer, record};

/// The width of a field that holds an address.
const ADDRESS: u64 = 0;
/// The name of bytes that no key sets.
const UNUSED: &str = "";
const CODE_INTEGRITY: &str = "CodeIntegrity";
const SIZE_WIDTH: u32 = 4;

objlit_formats::names! {
    /// The fields after `Size`, in order, with their widths.
    static WIDTHS = {
        TimeDateStamp = 4, MajorVersion = 2, MinorVersion = 2,
        GlobalFlagsClear = 4, GlobalFlagsSet = 4, CriticalSectionDefaultTimeout = 4,
        DeCommitFreeBlockThreshold = ADDRESS, DeCommitTotalFreeThreshold = ADDRESS,
        LockPrefixTable = ADDRESS, MaximumAllocationSize = ADDRESS,
        VirtualMemoryThreshold = ADDRESS, ProcessAffinityMask = ADDRESS, ProcessHeapFlags = 4,
        CSDVersion = 2, DependentLoadFlags = 2, EditList = ADDRESS, SecurityCookie = ADDRESS,
        SEHandlerTable = ADDRESS, SEHandlerCount = ADDRESS,
        GuardCFCheckFunction = ADDRESS, GuardCFCheckDispatch = ADDRESS,
        GuardCFFunctionTable = ADDRESS, GuardCFFunctionCount = ADDRESS, GuardFlags = 4,
        CodeIntegrity = 8, "" = 4,
        GuardAddressTakenIatEntryTable = ADDRESS, GuardAddressTakenIatEntryCount = ADDRESS,
        GuardLongJumpTargetTable = ADDRESS, GuardLongJumpTargetCount = ADDRESS,
        DynamicValueRelocTable = ADDRESS, CHPEMetadataPointer = ADDRESS,
        GuardRFFailureRoutine = ADDRESS, GuardRFFailureRoutineFunctionPointer = ADDRESS,
        DynamicValueRelocTableOffset = 4, DynamicValueRelocTableSection = 2, "" = 2,
        GuardRFVerifyStackPointerFunctionPointer = ADDRESS, HotPatchTableOffset = 4, "" = 4,
        EnclaveConfigurationPointer = ADDRESS, VolatileMetadataPointer = ADDRESS,
        GuardEHContinuationTable = ADDRESS, GuardEHContinuationCount = ADDRESS,
        GuardXFGCheckFunctionPointer = ADDRESS, GuardXFGDispatchFunctionPointer = ADDRESS,
        GuardXFGTableDispatchFunctionPointer = ADDRESS, CastGuardOsDeterminedFailureMode = ADDRESS,
    }
}

/// A load configuration directory, whose layout depends on the machine's address size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadConfig {
    /// How many bytes to write, if not those of all known fields.
    pub size: Option<u32>,
    /// The numeric fields by key, such as `SecurityCookie`. The others are 0.
    pub values: BTreeMap<&'static str, u64>,
    /// The one field that is not a number.
    pub code_integrity: Option<CodeIntegrity>,
}

record! {
    /// Where an image's signature catalog is.
    pub struct CodeIntegrity {
        /// Flags.
        optional "Flags" flags: u16,
        /// The catalog's index.
        optional "Catalog" catalog: u16,
        /// An offset in the catalog.
        optional "CatalogOffset" catalog_offset: u32,
    }
}

layout!(CodeIntegrity { flags, catalog, catalog_offset });

fn widths(machine: u16) -> impl Iterator<Item = (&'static str, u32)> {
    let address = if is_64_bit(machine) { 8 } else { 4 };
    let width = move |value| if value == ADDRESS { address } else { value as u32 };
    WIDTHS.iter().map(move |field| (field.name, width(field.value)))
}

impl Record for LoadConfig {
    fn read_fields(fields: &mut Fields<'_, '_>) -> Read<Self> {
        let mut config = Self { size: fields.optional("Size", &Plain)?, ..Self::default() };
        let size = config.size.unwrap_or(u32::MAX);
        if size < SIZE_WIDTH {
            return Err(fields.node.fault(format_args!("Size must be at least {SIZE_WIDTH}")));
        }
        let mut offset = SIZE_WIDTH;
        for (key, width) in widths(fields.context.machine) {
            match key {
                _ if offset >= size => break,
                UNUSED => {}
                CODE_INTEGRITY => config.code_integrity = fields.optional(key, &Plain)?,
                _ => config.values.extend(read_number(fields, key, width)?.map(|n| (key, n))),
            }
            offset += width;
        }
        Ok(config)
    }

    fn write_fields(&self, out: &mut Writer) {
        out.field_unless("Size", &self.size, &None, &Plain);
        for (key, _) in widths(out.context.machine) {
            match key {
                CODE_INTEGRITY => out.field_unless(key, &self.code_integrity, &None, &Plain),
                _ => out.field_unless(key, &self.values.get(key).copied(), &None, &Plain),
            }
        }
    }
}

fn read_number(fields: &mut Fields<'_, '_>, key: &'static str, width: u32) -> Read<Option<u64>> {
    Ok(match width {
        2 => fields.optional::<u16, _>(key, &Plain)?.map(u64::from),
        4 => fields.optional::<u32, _>(key, &Plain)?.map(u64::from),
        _ => fields.optional(key, &Plain)?,
    })
}

impl LoadConfig {
    pub(super) fn emit(&self, machine: u16, out: &mut Output) {
        let mut body = Vec::new();
        for (key, width) in widths(machine) {
            match key {
                CODE_INTEGRITY => self.code_integrity.encode(&mut body),
                _ => Low(width as usize).encode(self.values.get(key).unwrap_or(&0), &mut body),
            }
        }
        let size = self.size.unwrap_or(SIZE_WIDTH + body.len() as u32);
        let end = out.position().saturating_add(size.into());
        body.truncate(size.saturating_sub(SIZE_WIDTH) as usize);
        out.u32(size);
        out.bytes(&body);
        out.pad_to(end);
    }
}
