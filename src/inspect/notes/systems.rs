//! The notes of operating systems and packagers.

use super::gnu_property::set_bits;
use super::{Description, Note};
use crate::inspect::binary::until_nul;
use crate::inspect::elf::constants::*;

const NT_FDO_PACKAGING_METADATA: u32 = 0xcafe_1a7e;
const NT_FDO_DLOPEN_METADATA: u32 = 0x407c_0c0a;

/// Checking the JSON takes forty times its size in memory.
const MAX_FDO_SIZE: usize = 8 << 20;

/// The types that any owner may use.
pub(super) fn generic(note: &Note<'_>) -> Option<Description> {
    Some(Description::new(match note.kind {
        _ if note.in_core_file => return None,
        NT_VERSION => "NT_VERSION (version)",
        NT_ARCH => "NT_ARCH (architecture)",
        NT_GNU_BUILD_ATTRIBUTE_OPEN => "OPEN",
        NT_GNU_BUILD_ATTRIBUTE_FUNC => "func",
        _ => return None,
    }))
}

pub(super) fn android(note: &Note<'_>) -> Option<Description> {
    (note.owner == b"Android").then(|| match note.kind {
        NT_ANDROID_TYPE_IDENT => Description::new("NT_ANDROID_TYPE_IDENT"),
        NT_ANDROID_TYPE_KUSER => Description::new("NT_ANDROID_TYPE_KUSER"),
        NT_ANDROID_TYPE_MEMTAG => memory_tagging(note),
        _ => Description::default(),
    })
}

fn memory_tagging(note: &Note<'_>) -> Description {
    let description =
        Description::new("NT_ANDROID_TYPE_MEMTAG (Android memory tagging information)");
    let Some(bits) = note.descriptor.first() else {
        return description.text("Invalid .note.android.memtag", "");
    };
    let switch = |bit| if bits & bit != 0 { "Enabled" } else { "Disabled" };
    description
        .text("Tagging Mode", ["NONE", "ASYNC", "SYNC", "Unknown (3)"][usize::from(bits & 3)])
        .text("Heap", switch(4))
        .text("Stack", switch(8))
}

/// Both types hold JSON that ends in NUL.
pub(super) fn fdo(note: &Note<'_>) -> Option<Description> {
    let (name, label) = match (note.owner, note.kind) {
        (b"FDO", NT_FDO_PACKAGING_METADATA) => ("FDO_PACKAGING_METADATA", "Packaging Metadata"),
        (b"FDO", NT_FDO_DLOPEN_METADATA) => ("FDO_DLOPEN_METADATA", "Dlopen Metadata"),
        _ => return None,
    };
    let json = until_nul(note.descriptor);
    let is_whole = json.len() <= MAX_FDO_SIZE
        && note.descriptor[json.len()..].iter().all(|&byte| byte == 0)
        && serde_json::from_slice::<serde_json::Value>(json).is_ok();
    Some(if is_whole { Description::new(name).text(label, json) } else { Description::new(name) })
}

pub(super) fn freebsd(note: &Note<'_>) -> Option<Description> {
    match note.owner {
        b"FreeBSD" if note.in_core_file => freebsd_core(note.kind).map(Description::new),
        b"FreeBSD" => Some(freebsd_tag(note)),
        _ => None,
    }
}

fn freebsd_tag(note: &Note<'_>) -> Description {
    let description = Description::new(match note.kind {
        NT_FREEBSD_ABI_TAG => "NT_FREEBSD_ABI_TAG (ABI version tag)",
        NT_FREEBSD_NOINIT_TAG => "NT_FREEBSD_NOINIT_TAG (no .init tag)",
        NT_FREEBSD_ARCH_TAG => "NT_FREEBSD_ARCH_TAG (architecture tag)",
        NT_FREEBSD_FEATURE_CTL => "NT_FREEBSD_FEATURE_CTL (FreeBSD feature control)",
        _ => return Description::default(),
    });
    let word = note.fields().u32();
    match (note.kind, note.descriptor.len()) {
        (NT_FREEBSD_ABI_TAG, 4) => description.text("ABI tag", word.to_string()),
        (NT_FREEBSD_ARCH_TAG, _) => description.text("Arch tag", note.descriptor),
        (NT_FREEBSD_FEATURE_CTL, 4) => {
            let names = "ASLR_DISABLE PROTMAX_DISABLE STKGAP_DISABLE WXNEEDED LA48 ASG_DISABLE";
            let set = set_bits(word, names).collect::<Vec<_>>().join(" ");
            let text =
                if set.is_empty() { format!("{word:#x}") } else { format!("{set} ({word:#x})") };
            description.text("Feature flags", text)
        }
        _ => description,
    }
}

fn freebsd_core(kind: u32) -> Option<&'static str> {
    Some(match kind {
        NT_FREEBSD_THRMISC => "NT_THRMISC (thrmisc structure)",
        NT_FREEBSD_PROCSTAT_PROC => "NT_PROCSTAT_PROC (proc data)",
        NT_FREEBSD_PROCSTAT_FILES => "NT_PROCSTAT_FILES (files data)",
        NT_FREEBSD_PROCSTAT_VMMAP => "NT_PROCSTAT_VMMAP (vmmap data)",
        NT_FREEBSD_PROCSTAT_GROUPS => "NT_PROCSTAT_GROUPS (groups data)",
        NT_FREEBSD_PROCSTAT_UMASK => "NT_PROCSTAT_UMASK (umask data)",
        NT_FREEBSD_PROCSTAT_RLIMIT => "NT_PROCSTAT_RLIMIT (rlimit data)",
        NT_FREEBSD_PROCSTAT_OSREL => "NT_PROCSTAT_OSREL (osreldate data)",
        NT_FREEBSD_PROCSTAT_PSSTRINGS => "NT_PROCSTAT_PSSTRINGS (ps_strings data)",
        NT_FREEBSD_PROCSTAT_AUXV => "NT_PROCSTAT_AUXV (auxv data)",
        _ => return None,
    })
}

/// The owner of a thread's note ends in `@` and its number, here and in OpenBSD.
pub(super) fn netbsd(note: &Note<'_>) -> Option<Description> {
    Some(Description::new(match note.kind {
        _ if !(note.in_core_file && note.owner.starts_with(b"NetBSD-CORE")) => return None,
        NT_NETBSDCORE_PROCINFO => "NT_NETBSDCORE_PROCINFO (procinfo structure)",
        NT_NETBSDCORE_AUXV => "NT_NETBSDCORE_AUXV (ELF auxiliary vector data)",
        NT_NETBSDCORE_LWPSTATUS => "PT_LWPSTATUS (ptrace_lwpstatus structure)",
        _ => return None,
    }))
}

pub(super) fn openbsd(note: &Note<'_>) -> Option<Description> {
    Some(Description::new(match note.kind {
        _ if !(note.in_core_file && note.owner.starts_with(b"OpenBSD")) => return None,
        NT_OPENBSD_PROCINFO => "NT_OPENBSD_PROCINFO (procinfo structure)",
        NT_OPENBSD_AUXV => "NT_OPENBSD_AUXV (ELF auxiliary vector data)",
        NT_OPENBSD_REGS => "NT_OPENBSD_REGS (regular registers)",
        NT_OPENBSD_FPREGS => "NT_OPENBSD_FPREGS (floating point registers)",
        NT_OPENBSD_WCOOKIE => "NT_OPENBSD_WCOOKIE (window cookie)",
        _ => return None,
    }))
}

pub(super) fn openmp_offload(note: &Note<'_>) -> Option<Description> {
    let text = |name, label| {
        Description::new(format!("NT_LLVM_OPENMP_OFFLOAD_{name}")).text(label, note.descriptor)
    };
    (note.owner == b"LLVMOMPOFFLOAD").then(|| match note.kind {
        1 => text("VERSION (image format version)", "Version"),
        2 => text("PRODUCER (producing toolchain)", "Producer"),
        3 => text("PRODUCER_VERSION (producing toolchain version)", "Producer version"),
        _ => Description::default(),
    })
}
