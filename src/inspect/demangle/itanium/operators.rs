//! The operators of C++, by their codes.

// How loosely an expression binds, from a name to the comma operator.
pub(super) const PRIMARY: u8 = 0;
pub(super) const POSTFIX: u8 = 1;
pub(super) const UNARY: u8 = 2;
pub(super) const CAST: u8 = 3;
pub(super) const LOGICAL_OR: u8 = 15;
pub(super) const CONDITIONAL: u8 = 16;
pub(super) const ASSIGNMENT: u8 = 17;
pub(super) const COMMA: u8 = 18;

/// How an operator stands among its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Prefix,
    /// `++` and `--`, on either side.
    Step,
    /// Between two operands, with its looseness.
    Infix(u8),
    /// Between two operands, without spaces.
    Member(u8),
    Call,
    Index,
    Conditional,
    New,
    Delete,
    Cast,
    OfType,
    OfValue,
}

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub sign: &'static str,
    pub form: Form,
}

pub(super) fn find(code: &[u8]) -> Option<Operator> {
    let (sign, form) = infix(code)
        .map(|(sign, looseness)| (sign, Form::Infix(looseness)))
        .or_else(|| other(code))?;
    Some(Operator { sign, form })
}

fn infix(code: &[u8]) -> Option<(&'static str, u8)> {
    Some(match code {
        b"ml" => ("*", 5),
        b"dv" => ("/", 5),
        b"rm" => ("%", 5),
        b"pl" => ("+", 6),
        b"mi" => ("-", 6),
        b"ls" => ("<<", 7),
        b"rs" => (">>", 7),
        b"ss" => ("<=>", 8),
        b"lt" => ("<", 9),
        b"le" => ("<=", 9),
        b"gt" => (">", 9),
        b"ge" => (">=", 9),
        b"eq" => ("==", 10),
        b"ne" => ("!=", 10),
        b"an" => ("&", 11),
        b"eo" => ("^", 12),
        b"or" => ("|", 13),
        b"aa" => ("&&", 14),
        b"oo" => ("||", LOGICAL_OR),
        b"aS" => ("=", ASSIGNMENT),
        b"mL" => ("*=", ASSIGNMENT),
        b"dV" => ("/=", ASSIGNMENT),
        b"rM" => ("%=", ASSIGNMENT),
        b"pL" => ("+=", ASSIGNMENT),
        b"mI" => ("-=", ASSIGNMENT),
        b"lS" => ("<<=", ASSIGNMENT),
        b"rS" => (">>=", ASSIGNMENT),
        b"aN" => ("&=", ASSIGNMENT),
        b"eO" => ("^=", ASSIGNMENT),
        b"oR" => ("|=", ASSIGNMENT),
        b"cm" => (",", COMMA),
        _ => return None,
    })
}

fn other(code: &[u8]) -> Option<(&'static str, Form)> {
    Some(match code {
        b"ad" => ("&", Form::Prefix),
        b"de" => ("*", Form::Prefix),
        b"ps" => ("+", Form::Prefix),
        b"ng" => ("-", Form::Prefix),
        b"co" => ("~", Form::Prefix),
        b"nt" => ("!", Form::Prefix),
        b"aw" => ("co_await", Form::Prefix),
        b"pp" => ("++", Form::Step),
        b"mm" => ("--", Form::Step),
        b"dt" => (".", Form::Member(POSTFIX)),
        b"pt" => ("->", Form::Member(POSTFIX)),
        b"ds" => (".*", Form::Member(4)),
        b"pm" => ("->*", Form::Member(4)),
        b"cl" | b"cp" => ("()", Form::Call),
        b"ix" => ("[]", Form::Index),
        b"qu" => ("?", Form::Conditional),
        b"nw" => ("new", Form::New),
        b"na" => ("new[]", Form::New),
        b"dl" => ("delete", Form::Delete),
        b"da" => ("delete[]", Form::Delete),
        b"cc" => ("const_cast", Form::Cast),
        b"dc" => ("dynamic_cast", Form::Cast),
        b"rc" => ("reinterpret_cast", Form::Cast),
        b"sc" => ("static_cast", Form::Cast),
        b"at" => ("alignof ", Form::OfType),
        b"st" => ("sizeof ", Form::OfType),
        b"ti" => ("typeid ", Form::OfType),
        b"az" => ("alignof ", Form::OfValue),
        b"sz" => ("sizeof ", Form::OfValue),
        b"te" => ("typeid ", Form::OfValue),
        b"nx" => ("noexcept ", Form::OfValue),
        _ => return None,
    })
}
