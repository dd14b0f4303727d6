//! Telling a sentence that mentions a directive from a directive.

/// Words that go on a sentence whose subject is a directive, and seldom start a pattern or command.
const AFTER_A_SUBJECT: &str = "is isn't are aren't was were has have had does doesn't do don't \
    can cannot can't could may might must should shouldn't will won't would and or but with without \
    that which when whether the this these those to of in on for from as at by we it its line lines \
    directive directives prefix prefixes pattern patterns command commands check checks below above \
    here like unlike only also always never then too uses needs matches fails passes means requires ensures";

/// Labels of notes, which no RUN line is meant to use.
const NOTE_LABELS: &str = "TODO FIXME NOTE NOTES XXX BUG HACK NB WARNING IMPORTANT CAUTION SAFETY INFO \
    TBD PS SEE REF URL LINK AUTHOR COPYRIGHT LICENSE LICENCE SUMMARY PURPOSE DESCRIPTION EXAMPLE USAGE \
    ISSUE PR TEST CASE STEP GIVEN WHEN THEN UTC_ARGS NOLINT LINT-ALLOW LINT-ALLOW-FILE";

fn is_connective(word: &str) -> bool {
    AFTER_A_SUBJECT.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `rest`, which follows a directive's name, makes that name the subject of a sentence.
pub(super) fn continues_sentence(rest: &str) -> bool {
    let mut words = rest.trim_start_matches([',', ')']).split_whitespace();
    rest.starts_with(['\'', '/'])
        || rest.starts_with(',') && rest.ends_with('.')
        || rest
            .strip_prefix(" (")
            .is_some_and(|aside| aside.split([' ', ':']).next().is_some_and(is_connective))
        || words.next().is_some_and(|word| is_connective(word.trim_end_matches([',', '.'])))
            && (words.next().is_some() || rest.ends_with('.'))
}

/// Whether `text` reads as English rather than as a pattern.
pub(super) fn is_sentence(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_pattern = text.starts_with("  ")
        || ["{{", "[[", "error:", "warning:"].iter().any(|mark| text.contains(mark));
    !is_pattern
        && words.len() >= 3
        && (text.trim_end().ends_with('.') || words.iter().any(|word| is_connective(word)))
}

/// Whether a comment stops in the middle of a sentence, so that the next line goes on with it.
pub(super) fn is_unfinished(comment: &str) -> bool {
    is_sentence(comment) && comment.trim_end().ends_with(|c: char| c.is_alphabetic() || c == ',')
}

/// Whether `rest` could be the remainder of a sentence from the line above.
pub(super) fn could_end_sentence(rest: &str) -> bool {
    is_sentence(rest) || rest.trim_end().ends_with(['.', ',', ':'])
}

pub(super) fn is_note_label(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    NOTE_LABELS.split(' ').any(|label| label == stem)
}
