//! Note types, whose meaning depends on the owner.

use crate::names;

names! {
    /// The note types of any owner.
    pub static GENERIC_NOTE_TYPES with u32 constants = {
        NT_VERSION = 1, NT_ARCH = 2, NT_GNU_BUILD_ATTRIBUTE_OPEN = 0x100,
        NT_GNU_BUILD_ATTRIBUTE_FUNC = 0x101,
    }

    /// The note types of a core file.
    pub static CORE_NOTE_TYPES with u32 constants = {
        NT_PRSTATUS = 1, NT_FPREGSET = 2, NT_PRPSINFO = 3, NT_TASKSTRUCT = 4, NT_AUXV = 6,
        NT_PSTATUS = 10, NT_FPREGS = 12, NT_PSINFO = 13, NT_LWPSTATUS = 16, NT_LWPSINFO = 17,
        NT_WIN32PSTATUS = 18, NT_PPC_VMX = 0x100, NT_PPC_VSX = 0x102, NT_PPC_TAR = 0x103,
        NT_PPC_PPR = 0x104, NT_PPC_DSCR = 0x105, NT_PPC_EBB = 0x106, NT_PPC_PMU = 0x107,
        NT_PPC_TM_CGPR = 0x108, NT_PPC_TM_CFPR = 0x109, NT_PPC_TM_CVMX = 0x10a,
        NT_PPC_TM_CVSX = 0x10b, NT_PPC_TM_SPR = 0x10c, NT_PPC_TM_CTAR = 0x10d,
        NT_PPC_TM_CPPR = 0x10e, NT_PPC_TM_CDSCR = 0x10f, NT_386_TLS = 0x200, NT_386_IOPERM = 0x201,
        NT_X86_XSTATE = 0x202, NT_S390_HIGH_GPRS = 0x300, NT_S390_TIMER = 0x301,
        NT_S390_TODCMP = 0x302, NT_S390_TODPREG = 0x303, NT_S390_CTRS = 0x304,
        NT_S390_PREFIX = 0x305, NT_S390_LAST_BREAK = 0x306, NT_S390_SYSTEM_CALL = 0x307,
        NT_S390_TDB = 0x308, NT_S390_VXRS_LOW = 0x309, NT_S390_VXRS_HIGH = 0x30a,
        NT_S390_GS_CB = 0x30b, NT_S390_GS_BC = 0x30c, NT_ARM_VFP = 0x400, NT_ARM_TLS = 0x401,
        NT_ARM_HW_BREAK = 0x402, NT_ARM_HW_WATCH = 0x403, NT_ARM_SVE = 0x405,
        NT_ARM_PAC_MASK = 0x406, NT_ARM_TAGGED_ADDR_CTRL = 0x409, NT_ARM_SSVE = 0x40b,
        NT_ARM_ZA = 0x40c, NT_ARM_ZT = 0x40d, NT_ARM_FPMR = 0x40e, NT_ARM_GCS = 0x410,
        NT_FILE = 0x46494c45, NT_PRXFPREG = 0x46e62b7f, NT_SIGINFO = 0x53494749,
    }

    /// The note types of `LLVM`.
    pub static LLVM_NOTE_TYPES with u32 constants = {
        NT_LLVM_HWASAN_GLOBALS = 3,
    }

    /// The note types of `GNU`.
    pub static GNU_NOTE_TYPES with u32 constants = {
        NT_GNU_ABI_TAG = 1, NT_GNU_HWCAP = 2, NT_GNU_BUILD_ID = 3, NT_GNU_GOLD_VERSION = 4,
        NT_GNU_PROPERTY_TYPE_0 = 5,
    }

    /// The note types of `FreeBSD`.
    pub static FREEBSD_NOTE_TYPES with u32 constants = {
        NT_FREEBSD_ABI_TAG = 1, NT_FREEBSD_NOINIT_TAG = 2, NT_FREEBSD_ARCH_TAG = 3,
        NT_FREEBSD_FEATURE_CTL = 4,
    }

    /// The note types of `FreeBSD` in a core file.
    pub static FREEBSD_CORE_NOTE_TYPES with u32 constants = {
        NT_FREEBSD_THRMISC = 7, NT_FREEBSD_PROCSTAT_PROC = 8, NT_FREEBSD_PROCSTAT_FILES = 9,
        NT_FREEBSD_PROCSTAT_VMMAP = 10, NT_FREEBSD_PROCSTAT_GROUPS = 11,
        NT_FREEBSD_PROCSTAT_UMASK = 12, NT_FREEBSD_PROCSTAT_RLIMIT = 13,
        NT_FREEBSD_PROCSTAT_OSREL = 14, NT_FREEBSD_PROCSTAT_PSSTRINGS = 15,
        NT_FREEBSD_PROCSTAT_AUXV = 16,
    }

    /// The note types of `NetBSD-CORE`.
    pub static NETBSD_CORE_NOTE_TYPES with u32 constants = {
        NT_NETBSDCORE_PROCINFO = 1, NT_NETBSDCORE_AUXV = 2, NT_NETBSDCORE_LWPSTATUS = 24,
    }

    /// The note types of `OpenBSD` in a core file.
    pub static OPENBSD_CORE_NOTE_TYPES with u32 constants = {
        NT_OPENBSD_PROCINFO = 10, NT_OPENBSD_AUXV = 11, NT_OPENBSD_REGS = 20,
        NT_OPENBSD_FPREGS = 21, NT_OPENBSD_XFPREGS = 22, NT_OPENBSD_WCOOKIE = 23,
    }

    /// The note types of `AMD`.
    pub static AMD_NOTE_TYPES with u32 constants = {
        NT_AMD_HSA_CODE_OBJECT_VERSION = 1, NT_AMD_HSA_HSAIL = 2, NT_AMD_HSA_ISA_VERSION = 3,
        NT_AMD_HSA_METADATA = 10, NT_AMD_HSA_ISA_NAME = 11, NT_AMD_PAL_METADATA = 12,
    }

    /// The note types of `AMDGPU`.
    pub static AMDGPU_NOTE_TYPES with u32 constants = {
        NT_AMDGPU_METADATA = 32,
    }

    /// The note types of `Android`.
    pub static ANDROID_NOTE_TYPES with u32 constants = {
        NT_ANDROID_TYPE_IDENT = 1, NT_ANDROID_TYPE_KUSER = 3, NT_ANDROID_TYPE_MEMTAG = 4,
    }
}
