//! The notes of a core dump.

use objlit_formats::names;

use super::{Description, Item, MappedFile, Note};
use crate::inspect::elf::constants::*;

names! {
    /// What each of `CORE_NOTE_TYPES` holds.
    static CONTENTS = {
        "prstatus structure" = NT_PRSTATUS as u64,
        "floating point registers" = NT_FPREGSET as u64,
        "prpsinfo structure" = NT_PRPSINFO as u64,
        "task structure" = NT_TASKSTRUCT as u64,
        "auxiliary vector" = NT_AUXV as u64,
        "pstatus structure" = NT_PSTATUS as u64,
        "floating point registers" = NT_FPREGS as u64,
        "psinfo structure" = NT_PSINFO as u64,
        "lwpstatus_t structure" = NT_LWPSTATUS as u64,
        "lwpsinfo_t structure" = NT_LWPSINFO as u64,
        "win32_pstatus structure" = NT_WIN32PSTATUS as u64,
        "ppc Altivec registers" = NT_PPC_VMX as u64,
        "ppc VSX registers" = NT_PPC_VSX as u64,
        "ppc TAR register" = NT_PPC_TAR as u64,
        "ppc PPR register" = NT_PPC_PPR as u64,
        "ppc DSCR register" = NT_PPC_DSCR as u64,
        "ppc EBB registers" = NT_PPC_EBB as u64,
        "ppc PMU registers" = NT_PPC_PMU as u64,
        "ppc checkpointed GPR registers" = NT_PPC_TM_CGPR as u64,
        "ppc checkpointed floating point registers" = NT_PPC_TM_CFPR as u64,
        "ppc checkpointed Altivec registers" = NT_PPC_TM_CVMX as u64,
        "ppc checkpointed VSX registers" = NT_PPC_TM_CVSX as u64,
        "ppc TM special purpose registers" = NT_PPC_TM_SPR as u64,
        "ppc checkpointed TAR register" = NT_PPC_TM_CTAR as u64,
        "ppc checkpointed PPR register" = NT_PPC_TM_CPPR as u64,
        "ppc checkpointed DSCR register" = NT_PPC_TM_CDSCR as u64,
        "x86 TLS information" = NT_386_TLS as u64,
        "x86 I/O permissions" = NT_386_IOPERM as u64,
        "x86 XSAVE extended state" = NT_X86_XSTATE as u64,
        "s390 upper register halves" = NT_S390_HIGH_GPRS as u64,
        "s390 timer register" = NT_S390_TIMER as u64,
        "s390 TOD comparator register" = NT_S390_TODCMP as u64,
        "s390 TOD programmable register" = NT_S390_TODPREG as u64,
        "s390 control registers" = NT_S390_CTRS as u64,
        "s390 prefix register" = NT_S390_PREFIX as u64,
        "s390 last breaking event address" = NT_S390_LAST_BREAK as u64,
        "s390 system call restart data" = NT_S390_SYSTEM_CALL as u64,
        "s390 transaction diagnostic block" = NT_S390_TDB as u64,
        "s390 vector registers 0-15 upper half" = NT_S390_VXRS_LOW as u64,
        "s390 vector registers 16-31" = NT_S390_VXRS_HIGH as u64,
        "s390 guarded-storage registers" = NT_S390_GS_CB as u64,
        "s390 guarded-storage broadcast control" = NT_S390_GS_BC as u64,
        "arm VFP registers" = NT_ARM_VFP as u64,
        "AArch TLS registers" = NT_ARM_TLS as u64,
        "AArch hardware breakpoint registers" = NT_ARM_HW_BREAK as u64,
        "AArch hardware watchpoint registers" = NT_ARM_HW_WATCH as u64,
        "AArch64 SVE registers" = NT_ARM_SVE as u64,
        "AArch64 Pointer Authentication code masks" = NT_ARM_PAC_MASK as u64,
        "AArch64 Tagged Address Control" = NT_ARM_TAGGED_ADDR_CTRL as u64,
        "AArch64 Streaming SVE registers" = NT_ARM_SSVE as u64,
        "AArch64 SME ZA registers" = NT_ARM_ZA as u64,
        "AArch64 SME ZT registers" = NT_ARM_ZT as u64,
        "AArch64 Floating Point Mode Register" = NT_ARM_FPMR as u64,
        "AArch64 Guarded Control Stack state" = NT_ARM_GCS as u64,
        "mapped files" = NT_FILE as u64,
        "user_xfpregs structure" = NT_PRXFPREG as u64,
        "siginfo_t data" = NT_SIGINFO as u64,
    }
}

/// The types are those of any owner in a core dump, such as `CORE` and `LINUX`.
pub(super) fn describe(note: &Note<'_>) -> Option<Description> {
    let words = CORE_NOTE_TYPES.name(note.kind.into()).zip(CONTENTS.name(note.kind.into()));
    let description = (words.filter(|_| note.in_core_file))
        .map(|(name, contents)| Description::new(format!("{name} ({contents})")));
    if (note.owner, note.kind) != (b"CORE", NT_FILE) {
        return description;
    }
    Some(match mapped_files(note) {
        Ok(item) => description.unwrap_or_default().item(item),
        Err(cause) => description.unwrap_or_default().warning(cause),
    })
}

/// A count and a page size, three words for each mapping, and then the paths.
fn mapped_files(note: &Note<'_>) -> Result<Item, String> {
    let (size, word_size) = (note.descriptor.len(), note.encoding.word_size());
    if size < 2 * word_size {
        return Err(format!(
            "the note of size {size:#x} is too short, expected at least {:#x}",
            2 * word_size
        ));
    }
    if !note.descriptor.ends_with(&[0]) {
        return Err("the note is not NUL terminated".into());
    }
    let mut fields = note.fields();
    let (count, page_size) = (fields.word(), fields.word());
    let paths = usize::try_from(count)
        .ok()
        .and_then(|count| fields.rest.get(count.checked_mul(3 * word_size)?..));
    let paths = paths.ok_or_else(|| {
        format!(
            "unable to read file mappings (found {count}): the note of size {size:#x} is too short"
        )
    })?;
    let mut paths = paths.split_inclusive(|&byte| byte == 0);
    let files = (1..=count).map(|index| {
        let Some([path @ .., _]) = paths.next() else {
            return Err(format!(
                "unable to read the file name for the mapping with index {index}: the note of size \
                 {size:#x} is truncated"
            ));
        };
        Ok(MappedFile {
            start: fields.word(),
            end: fields.word(),
            page: fields.word(),
            path: path.into(),
        })
    });
    Ok(Item::MappedFiles(page_size, files.collect::<Result<_, _>>()?))
}
