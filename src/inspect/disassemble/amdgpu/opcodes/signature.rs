//! The operands and traits that a group of opcodes share.

use std::ops::RangeInclusive;

use crate::inspect::disassemble::amdgpu::Level;

/// What may stand in an operand. Anything else is still shown, with a remark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A scalar or vector register, or a constant.
    Any,
    /// Any register, wherever it starts.
    Register,
    /// A scalar register or a constant.
    Scalar,
    /// A scalar register.
    Sgpr,
    /// A scalar register other than `m0`.
    Lane,
    /// A scalar register other than `m0` and `exec`.
    ScalarData,
    /// A pair of scalar registers other than `exec`.
    ScalarAddress,
    /// A vector register.
    Vgpr,
    /// A vector register or `src_lds_direct`.
    VgprOrLds,
    /// An accumulator register.
    Agpr,
    /// A vector or accumulator register.
    VgprOrAgpr,
}

/// The type of an operand, written `[vCOUNT]{b,f}BITS[:CLASS]`: `f32`, `v2b16`, `b64:sgpr`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Operand {
    /// The width of one element.
    pub bits: u16,
    pub is_float: bool,
    pub is_packed: bool,
    /// How many registers it takes.
    pub dwords: u8,
    /// [`Class::Any`] in a table leaves the choice to the encoding.
    pub class: Class,
}

impl Operand {
    /// Plain bits in `dwords` registers.
    pub const fn new(dwords: u8, class: Class) -> Self {
        Self { bits: dwords as u16 * 32, is_float: false, is_packed: false, dwords, class }
    }

    /// The same type in `class`, unless the table gave one.
    pub fn or_class(self, class: Class) -> Self {
        if self.class == Class::Any { Self { class, ..self } } else { self }
    }

    /// `-` is an operand that the opcode lacks.
    fn parse(word: &str) -> Option<Self> {
        let (kind, class) = word.split_once(':').unwrap_or((word, ""));
        let letter = kind.find(['b', 'f'])?;
        let count = kind.get(1..letter).map_or(Ok(1), str::parse::<u16>).ok()?;
        let bits: u16 = kind[letter + 1..].parse().ok()?;
        let class = match class {
            "" => Class::Any,
            "scalar" => Class::Scalar,
            "sgpr" => Class::Sgpr,
            "lane" => Class::Lane,
            "vgpr" => Class::Vgpr,
            "vgpr_or_lds" => Class::VgprOrLds,
            "agpr" => Class::Agpr,
            _ => unreachable!("the opcode tables have no class {class}"),
        };
        let (is_float, dwords) = (kind[letter..].starts_with('f'), (count * bits).div_ceil(32));
        Some(Self { bits, is_float, is_packed: count > 1, dwords: dwords as u8, class })
    }
}

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident = $word:literal,)*) => {
        /// What sets an opcode apart within its encoding.
        #[derive(Clone, Copy)]
        pub enum Trait { $($(#[$doc])* $name,)* }

        impl Trait {
            fn parse(word: &str) -> Self {
                match word {
                    $($word => Self::$name,)*
                    _ => unreachable!("the opcode tables have no trait {word}"),
                }
            }
        }
    };
}

traits! {
    /// The immediate is a number.
    Number = "number",
    /// The immediate is a number that is left out when it is 0.
    OptionalNumber = "optional_number",
    /// The immediate is a distance in words.
    Branch = "branch",
    /// The immediate is a part of a hardware register.
    HardwareRegister = "hwreg",
    /// The immediate is a message.
    Message = "message",
    /// The immediate holds the counters to wait for.
    Counters = "counters",
    /// The immediate says which operands are indexed.
    IndexMode = "index_mode",
    /// A constant follows the instruction, and is its last operand.
    ConstantLast = "constant_last",
    /// A constant follows the instruction, and stands between its sources.
    ConstantBetween = "constant_between",

    /// The result may be clamped.
    Clamp = "clamp",
    /// The result may be scaled.
    OutputModifier = "omod",
    /// Each operand may be the high half of its register.
    HalfSelect = "op_sel",
    /// Integer sources ignore their `neg` and `abs` bits, which otherwise must be 0.
    Loose = "loose",
    /// It also writes a lane mask.
    CarryOut = "carry_out",
    /// It also reads a lane mask.
    CarryIn = "carry_in",
    /// It has only the plain 32-bit encoding.
    Short = "short",
    /// It has no SDWA encoding, though its operands would fit.
    NoSdwa = "no_sdwa",
    /// Its first source field is an attribute to interpolate.
    Attribute = "attribute",
    /// It reads a parameter of the attribute, and no register.
    Parameter = "parameter",
    /// Its sources are single values of either precision.
    Mixed = "mixed",
    /// It is a matrix multiplication.
    Matrix = "matrix",

    /// It has two offsets of 8 bits.
    TwoOffsets = "two_offsets",
    /// Its offset is a pattern of lanes.
    Swizzle = "swizzle",
    /// It works only on the global data share.
    GdsOnly = "gds_only",
    /// It works only on the local data share.
    NoGds = "no_gds",
    /// It returns the old value if `glc` is set.
    Atomic = "atomic",
    /// Its `glc` bit must be 0.
    NoGlc = "no_glc",
    /// Its `scc` bit must be 0.
    NoScc = "no_scc",
    /// It may move data to or from the local data share, in place of a register.
    Lds = "lds",
    /// Of the flat encodings, it has only `global`.
    GlobalOnly = "global_only",
    /// It takes a sampler.
    Sampler = "sampler",
    /// Its data may be 16 bits wide.
    D16 = "d16",
    /// It returns four values, whatever its `dmask`.
    Gather = "gather",
}

/// The operands and traits of an opcode.
#[derive(Default)]
pub struct Signature {
    pub result: Option<Operand>,
    pub sources: [Option<Operand>; 3],
    traits: u64,
}

impl Signature {
    /// Reads a line of a table, and says which processors have its opcodes.
    pub fn parse(line: &str) -> (Self, RangeInclusive<Level>) {
        let (operands, traits) = line.split_once(';').unwrap_or((line, ""));
        let (result, sources) = operands.split_once(" =").expect("a signature has an equals sign");
        let mut signature = Self { result: Operand::parse(result), ..Self::default() };
        for (source, word) in signature.sources.iter_mut().zip(sources.split_ascii_whitespace()) {
            *source = Operand::parse(word);
        }
        let (mut first, mut last) = (Level::Generic, Level::Gfx90a);
        let level = |name| Level::of(name).expect("the opcode tables name known processors");
        for word in traits.split_ascii_whitespace() {
            match word.split_once(':') {
                Some(("from", name)) => first = level(name),
                Some(("until", name)) => last = level(name),
                _ => signature.traits |= 1 << Trait::parse(word) as u32,
            }
        }
        (signature, first..=last)
    }

    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 != 0
    }

    /// Whether an operand takes more than one register.
    pub fn is_wide(&self) -> bool {
        self.sources.iter().chain([&self.result]).flatten().any(|operand| operand.dwords > 1)
    }
}
