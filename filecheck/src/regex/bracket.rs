//! Bracket expressions, such as `[^a-z[:digit:]]`. A backslash is an ordinary character here.

use super::{ByteSet, Look, Node, SyntaxError};
use crate::cursor::{Cursor, is_blank};

/// The POSIX names of the characters from 0 to 127, for `[[.name.]]`. A comma parts synonyms.
const CHARACTER_NAMES: &str = "NUL SOH STX ETX EOT ENQ ACK BEL,alert BS,backspace HT,tab \
    LF,newline VT,vertical-tab FF,form-feed CR,carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN \
    ETB CAN EM SUB ESC IS4,FS IS3,GS IS2,RS IS1,US space exclamation-mark quotation-mark \
    number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis right-parenthesis \
    asterisk plus-sign comma hyphen,hyphen-minus period,full-stop slash,solidus zero one two \
    three four five six seven eight nine colon semicolon less-than-sign equals-sign \
    greater-than-sign question-mark commercial-at A B C D E F G H I J K L M N O P Q R S T U V W X \
    Y Z left-square-bracket backslash,reverse-solidus right-square-bracket \
    circumflex,circumflex-accent underscore,low-line grave-accent a b c d e f g h i j k l m n o p \
    q r s t u v w x y z left-brace,left-curly-bracket vertical-line \
    right-brace,right-curly-bracket tilde DEL";

/// Parses what follows the `[`.
pub(super) fn parse(cursor: &mut Cursor<'_>, ignore_case: bool) -> Result<Node, SyntaxError> {
    if cursor.eat("[:<:]]") {
        return Ok(Node::Look(Look::WordStart));
    }
    if cursor.eat("[:>:]]") {
        return Ok(Node::Look(Look::WordEnd));
    }
    let is_negated = cursor.eat("^");
    let mut set = ByteSet::default();
    if cursor.at("]") || cursor.at("-") {
        set.extend(cursor.next_byte());
    }
    while !cursor.is_empty() && !cursor.at("]") && !cursor.at("-]") {
        add_term(cursor, &mut set)?;
    }
    if cursor.at("-") {
        set.extend(cursor.next_byte());
    }
    if !cursor.eat("]") {
        return Err(SyntaxError::Brackets);
    }
    if ignore_case {
        set = set.with_both_cases();
    }
    Ok(Node::Set(if is_negated { set.negated() } else { set }))
}

fn add_term(cursor: &mut Cursor<'_>, set: &mut ByteSet) -> Result<(), SyntaxError> {
    if cursor.at("-") {
        return Err(SyntaxError::Range);
    }
    if cursor.eat("[:") {
        return add_class(cursor, set);
    }
    if cursor.eat("[=") {
        if cursor.at("-") || cursor.at("]") {
            return Err(SyntaxError::Element);
        }
        set.extend([named_character(cursor, "=]")?]);
        return Ok(());
    }
    let first = character(cursor)?;
    let mut last = first;
    if matches!(cursor.rest, [b'-', next, ..] if *next != b']') {
        cursor.skip(1);
        last = character(cursor)?;
    }
    // LLVM orders the ends of a range as signed characters.
    let range = first.cast_signed()..=last.cast_signed();
    if range.is_empty() {
        return Err(SyntaxError::Range);
    }
    set.extend(range.map(i8::cast_unsigned));
    Ok(())
}

fn add_class(cursor: &mut Cursor<'_>, set: &mut ByteSet) -> Result<(), SyntaxError> {
    if cursor.is_empty() {
        return Err(SyntaxError::Brackets);
    }
    let is_member: fn(&u8) -> bool = match cursor.take_while(|byte| byte.is_ascii_alphabetic()) {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |&byte| is_blank(byte),
        b"cntrl" => |&byte| byte.is_ascii_control() && byte != 0,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b'\t'..=b'\r' | b' '),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return Err(SyntaxError::Class),
    };
    set.extend((0..128).filter(is_member));
    if cursor.is_empty() {
        return Err(SyntaxError::Brackets);
    }
    if cursor.eat(":]") { Ok(()) } else { Err(SyntaxError::Class) }
}

fn character(cursor: &mut Cursor<'_>) -> Result<u8, SyntaxError> {
    if cursor.eat("[.") {
        return named_character(cursor, ".]");
    }
    cursor.next_byte().ok_or(SyntaxError::Brackets)
}

fn named_character(cursor: &mut Cursor<'_>, end: &str) -> Result<u8, SyntaxError> {
    let length = memchr::memmem::find(cursor.rest, end.as_bytes()).ok_or(SyntaxError::Brackets)?;
    let name = cursor.take(length).rest;
    cursor.skip(end.len());
    if let [byte] = name {
        return Ok(*byte);
    }
    let has_name = |synonyms: &str| synonyms.split(',').any(|known| known.as_bytes() == name);
    let code = CHARACTER_NAMES.split(' ').position(has_name);
    code.map(|code| code as u8).ok_or(SyntaxError::Element)
}
