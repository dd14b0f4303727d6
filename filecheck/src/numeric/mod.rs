//! The numbers of `[[#...]]` blocks: their formats, and expressions over them.

mod format;

use num_bigint::BigInt;

pub(crate) use format::{Conversion, Format};

/// The widest value. Repeated multiplication doubles the width each time.
pub(crate) const MAX_BITS: u64 = 1 << 16;

/// Reads digits that are valid in `radix`, unless there are too many.
pub(crate) fn parse_digits(digits: &[u8], radix: u32) -> Option<BigInt> {
    let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
    let digits = &digits[zeros.min(digits.len().checked_sub(1)?)..];
    let value = (digits.len() as u64 <= MAX_BITS).then(|| BigInt::parse_bytes(digits, radix))??;
    (value.bits() <= MAX_BITS).then_some(value)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Max,
    Min,
}

impl Operator {
    pub fn named(function: &[u8]) -> Option<Self> {
        Some(match function {
            b"add" => Self::Add,
            b"sub" => Self::Subtract,
            b"mul" => Self::Multiply,
            b"div" => Self::Divide,
            b"max" => Self::Max,
            b"min" => Self::Min,
            _ => return None,
        })
    }

    fn apply(self, left: BigInt, right: BigInt) -> Option<BigInt> {
        let value = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.checked_div(&right)?,
            Self::Max => left.max(right),
            Self::Min => left.min(right),
        };
        (value.bits() <= MAX_BITS).then_some(value)
    }
}

/// One step of an expression.
#[derive(Debug)]
pub(crate) enum Term<'a> {
    Number(BigInt),
    /// A variable, and where it is named. `@LINE` outside a file is one with no `id`.
    Variable {
        id: Option<usize>,
        name: &'a [u8],
        offset: usize,
    },
    Apply(Operator),
}

/// Why an expression has no value.
#[derive(Debug)]
pub(crate) enum NoValue<'a> {
    Undefined { name: &'a [u8], offset: usize },
    Overflow,
}

/// An expression in postfix order, so that a long sum needs no recursion.
#[derive(Debug, Default)]
pub(crate) struct Expression<'a>(pub Vec<Term<'a>>);

impl<'a> Expression<'a> {
    /// The value, or every reason that there is none.
    pub fn evaluate(&self, variables: &[Option<BigInt>]) -> Result<BigInt, Vec<NoValue<'a>>> {
        let mut stack = Vec::new();
        let mut reasons = Vec::new();
        for term in &self.0 {
            let value = match *term {
                Term::Number(ref number) => Some(number.clone()),
                Term::Variable { id, name, offset } => {
                    let value = id.and_then(|id| variables.get(id)?.clone());
                    reasons.extend(value.is_none().then_some(NoValue::Undefined { name, offset }));
                    value
                }
                Term::Apply(operator) => {
                    let (right, left) = (stack.pop().flatten(), stack.pop().flatten());
                    left.zip(right).and_then(|(left, right)| {
                        let value = operator.apply(left, right);
                        reasons.extend(value.is_none().then_some(NoValue::Overflow));
                        value
                    })
                }
            };
            stack.push(value);
        }
        stack.pop().flatten().ok_or(reasons)
    }
}
