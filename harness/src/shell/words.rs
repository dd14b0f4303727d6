//! From a command's words to its arguments: globs and `%{readfile:PATH}`.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::Fault;
use super::syntax::Word;
use crate::tool::describe_io_error;

pub(super) fn expand(words: &[Word], cwd: &Path) -> Result<Vec<OsString>, Fault> {
    let mut arguments = Vec::with_capacity(words.len());
    for word in words {
        let matches = word.glob.as_ref().map(|glob| matches(glob, cwd)).unwrap_or_default();
        if matches.is_empty() {
            arguments.push(with_files_read(&word.text, cwd)?.into());
        }
        arguments.extend(matches);
    }
    Ok(arguments)
}

/// As in lit, the matches are absolute and sorted, and `**` is no more than `*`.
fn matches(glob: &str, cwd: &Path) -> Vec<OsString> {
    let mut glob = glob.to_owned();
    while glob.contains("**") {
        glob = glob.replace("**", "*");
    }
    let pattern = Path::new(&glob::Pattern::escape(&cwd.to_string_lossy())).join(glob);
    let options = glob::MatchOptions::new();
    // The option for this in `glob` also hides `.a` from the pattern `.*`.
    let hides_nothing = |path: &std::path::PathBuf| {
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let mut names = path.iter().rev().zip(pattern.iter().rev());
        !path.ends_with("..") && names.all(|(name, glob)| !is_hidden(name) || is_hidden(glob))
    };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options).into_iter().flatten();
    paths.flatten().filter(hides_nothing).map(OsString::from).collect()
}

fn with_files_read(mut text: &str, cwd: &Path) -> Result<String, Fault> {
    let mut expanded = String::new();
    while let Some((before, after)) = text.split_once("%{readfile:")
        && let Some((path, rest)) = after.split_once('}')
    {
        let contents = fs::read_to_string(cwd.join(path)).map_err(|error| {
            Fault::NotRun(format!("%{{readfile:{path}}}: {}", describe_io_error(&error)))
        })?;
        expanded.extend([before, &contents]);
        text = rest;
    }
    Ok(expanded + text)
}
