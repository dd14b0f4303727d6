//! The names of CodeView's constants and flags.

objlit_formats::names! {
    /// Flags of a stack frame.
    pub static FRAME_FLAGS = {
        HasAlloca = 0x1, HasSetJmp = 0x2, HasLongJmp = 0x4, HasInlineAssembly = 0x8,
        HasExceptionHandling = 0x10, MarkedInline = 0x20, HasStructuredExceptionHandling = 0x40,
        Naked = 0x80, SecurityChecks = 0x100, AsynchronousExceptionHandling = 0x200,
        NoStackOrderingForSecurityChecks = 0x400, Inlined = 0x800, StrictSecurityChecks = 0x1000,
        SafeBuffers = 0x2000, EncodedLocalBasePointerMask = 0xc000,
        EncodedParamBasePointerMask = 0x30000, ProfileGuidedOptimization = 0x40000,
        ValidProfileCounts = 0x80000, OptimizedForSpeed = 0x100000, GuardCfg = 0x200000,
        GuardCfw = 0x400000,
    }

    /// Flags of a procedure or a label.
    pub static PROCEDURE_FLAGS = {
        HasFP = 0x1, HasIRET = 0x2, HasFRET = 0x4, IsNoReturn = 0x8, IsUnreachable = 0x10,
        HasCustomCallingConv = 0x20, IsNoInline = 0x40, HasOptimizedDebugInfo = 0x80,
    }

    /// Flags of a public symbol.
    pub static PUBLIC_FLAGS = {
        Code = 0x1, Function = 0x2, Managed = 0x4, MSIL = 0x8,
    }

    /// Flags of `S_COMPILE2`. The low byte is the language.
    pub static COMPILE2_FLAGS = {
        EC = 0x100, NoDbgInfo = 0x200, LTCG = 0x400, NoDataAlign = 0x800, ManagedPresent = 0x1000,
        SecurityChecks = 0x2000, HotPatch = 0x4000, CVTCIL = 0x8000, MSILModule = 0x10000,
    }

    /// Flags of `S_COMPILE3`. The low byte is the language.
    pub static COMPILE3_FLAGS = {
        EC = 0x100, NoDbgInfo = 0x200, LTCG = 0x400, NoDataAlign = 0x800, ManagedPresent = 0x1000,
        SecurityChecks = 0x2000, HotPatch = 0x4000, CVTCIL = 0x8000, MSILModule = 0x10000,
        Sdl = 0x20000, PGO = 0x40000, Exp = 0x80000,
    }

    /// Flags of an export.
    pub static EXPORT_FLAGS = {
        IsConstant = 0x1, IsData = 0x2, IsPrivate = 0x4, HasNoName = 0x8, HasExplicitOrdinal = 0x10,
        IsForwarder = 0x20,
    }

    /// Flags of a variable.
    pub static VARIABLE_FLAGS = {
        IsParameter = 0x1, IsAddressTaken = 0x2, IsCompilerGenerated = 0x4, IsAggregate = 0x8,
        IsAggregated = 0x10, IsAliased = 0x20, IsAlias = 0x40, IsReturnValue = 0x80,
        IsOptimizedOut = 0x100, IsEnregisteredGlobal = 0x200, IsEnregisteredStatic = 0x400,
    }

    /// Processors.
    pub static PROCESSORS = {
        Intel8080 = 0x0, Intel8086 = 0x1, Intel80286 = 0x2, Intel80386 = 0x3, Intel80486 = 0x4,
        Pentium = 0x5, PentiumPro = 0x6, Pentium3 = 0x7, MIPS = 0x10, MIPS16 = 0x11, MIPS32 = 0x12,
        MIPS64 = 0x13, MIPSI = 0x14, MIPSII = 0x15, MIPSIII = 0x16, MIPSIV = 0x17, MIPSV = 0x18,
        M68000 = 0x20, M68010 = 0x21, M68020 = 0x22, M68030 = 0x23, M68040 = 0x24, Alpha = 0x30,
        Alpha21164 = 0x31, Alpha21164A = 0x32, Alpha21264 = 0x33, Alpha21364 = 0x34, PPC601 = 0x40,
        PPC603 = 0x41, PPC604 = 0x42, PPC620 = 0x43, PPCFP = 0x44, PPCBE = 0x45, SH3 = 0x50,
        SH3E = 0x51, SH3DSP = 0x52, SH4 = 0x53, SHMedia = 0x54, ARM3 = 0x60, ARM4 = 0x61,
        ARM4T = 0x62, ARM5 = 0x63, ARM5T = 0x64, ARM6 = 0x65, ARM_XMAC = 0x66, ARM_WMMX = 0x67,
        ARM7 = 0x68, Omni = 0x70, Ia64 = 0x80, Ia64_2 = 0x81, CEE = 0x90, AM33 = 0xa0, M32R = 0xb0,
        TriCore = 0xc0, X64 = 0xd0, EBC = 0xe0, Thumb = 0xf0, ARMNT = 0xf4, ARM64 = 0xf6,
        HybridX86ARM64 = 0xf7, ARM64EC = 0xf8, ARM64X = 0xf9, Unknown = 0xff, D3D11_Shader = 0x100,
    }

    /// Kinds of thunk.
    pub static THUNK_KINDS = {
        Standard = 0, ThisAdjustor = 1, Vcall = 2, Pcode = 3, UnknownLoad = 4, TrampIncremental = 5,
        BranchIsland = 6,
    }

    /// Kinds of trampoline.
    pub static TRAMPOLINE_KINDS = {
        TrampIncremental = 0, BranchIsland = 1,
    }

    /// How a security cookie is made.
    pub static COOKIE_KINDS = {
        Copy = 0, XorStackPointer = 1, XorFramePointer = 2, XorR13 = 3,
    }

    /// The entries of a jump table.
    pub static JUMP_TABLE_ENTRIES = {
        Int8 = 0, UInt8 = 1, Int16 = 2, UInt16 = 3, Int32 = 4, UInt32 = 5, Pointer = 6,
        UInt8ShiftLeft = 7, UInt16ShiftLeft = 8, Int8ShiftLeft = 9, Int16ShiftLeft = 10,
    }

    /// Calling conventions.
    pub static CALLING_CONVENTIONS = {
        NearC = 0x0, FarC = 0x1, NearPascal = 0x2, FarPascal = 0x3, NearFast = 0x4, FarFast = 0x5,
        NearStdCall = 0x7, FarStdCall = 0x8, NearSysCall = 0x9, FarSysCall = 0xa, ThisCall = 0xb,
        MipsCall = 0xc, Generic = 0xd, AlphaCall = 0xe, PpcCall = 0xf, SHCall = 0x10,
        ArmCall = 0x11, AM33Call = 0x12, TriCall = 0x13, SH5Call = 0x14, M32RCall = 0x15,
        ClrCall = 0x16, Inline = 0x17, NearVector = 0x18, Swift = 0x19,
    }

    /// Flags of a function type.
    pub static FUNCTION_OPTIONS = {
        None = 0x0, CxxReturnUdt = 0x1, Constructor = 0x2, ConstructorWithVirtualBases = 0x4,
    }

    /// Qualifiers of a type.
    pub static MODIFIERS = {
        None = 0x0, Const = 0x1, Volatile = 0x2, Unaligned = 0x4,
    }

    /// Flags of a class, a union or an enumeration.
    pub static CLASS_OPTIONS = {
        None = 0x0, HasConstructorOrDestructor = 0x2, HasOverloadedOperator = 0x4, Nested = 0x8,
        ContainsNestedClass = 0x10, HasOverloadedAssignmentOperator = 0x20,
        HasConversionOperator = 0x40, ForwardReference = 0x80, Scoped = 0x100,
        HasUniqueName = 0x200, Sealed = 0x400, Intrinsic = 0x2000,
    }

    /// How a label is addressed.
    pub static LABEL_MODES = {
        Near = 0, Far = 4,
    }

    /// Layouts of a pointer to a member.
    pub static MEMBER_POINTERS = {
        Unknown = 0, SingleInheritanceData = 1, MultipleInheritanceData = 2,
        VirtualInheritanceData = 3, GeneralData = 4, SingleInheritanceFunction = 5,
        MultipleInheritanceFunction = 6, VirtualInheritanceFunction = 7, GeneralFunction = 8,
    }

    /// The entries of a virtual function table.
    pub static SLOT_KINDS = {
        Near16 = 0, Far16 = 1, This = 2, Outer = 3, Meta = 4, Near = 5, Far = 6,
    }

    /// Flags of a line table.
    pub static LINE_FLAGS = {
        HasColumnInfo = 0x1,
    }

    /// Checksum algorithms.
    pub static CHECKSUM_KINDS = {
        None = 0, MD5 = 1, SHA1 = 2, SHA256 = 3,
    }
}
