//! The commands that the shell has whatever is on `PATH`.

mod diff;
mod echo;
mod files;
mod state;

use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use super::Shell;
use super::stage::Action;
use crate::tool::{Call, Stop};

/// A command that changes the shell itself.
pub(super) type Change = fn(&mut Shell, &[OsString]) -> Result<(), String>;

/// `alone` tells that the command is neither negated nor part of a pipeline.
pub(super) fn find(name: &str, alone: bool) -> Option<Action> {
    let tool: fn(&mut Call<'_>) -> Result<(), Stop> = match name {
        "cd" => return Some(Action::Change(state::cd)),
        "pushd" => return Some(Action::Change(state::pushd)),
        "popd" => return Some(Action::Change(state::popd)),
        "export" => return Some(Action::Change(state::export)),
        "umask" => return Some(Action::Change(state::umask)),
        "ulimit" => return Some(Action::Change(state::ulimit)),
        ":" => |_| Ok(()),
        "env" => print_environment,
        "echo" if alone => |call| echo::echo(call, echo::Dialect::Lit),
        "echo" => |call| echo::echo(call, echo::Dialect::Gnu),
        "diff" => diff::diff,
        "cat" => files::cat,
        "mkdir" => files::mkdir,
        "rm" => files::rm,
        _ => return None,
    };
    Some(Action::Tool(Arc::new(tool)))
}

pub(super) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn print_environment(call: &mut Call<'_>) -> Result<(), Stop> {
    let lines =
        call.env.iter().flat_map(|(name, value)| [&**name, "=".as_ref(), value, "\n".as_ref()]);
    let text: Vec<&[u8]> = lines.map(OsStr::as_encoded_bytes).collect();
    Ok(call.stdout.write_all(&text.concat())?)
}

/// Parses a built-in's options. A misuse is a refusal, so that `not rm --typo` does not pass.
fn parse_options<Flags: clap::Parser>(call: &Call<'_>) -> Result<Flags, Stop> {
    let command = Flags::command().no_binary_name(true).args_override_self(true);
    let matches = command.disable_help_flag(true).try_get_matches_from(call.args);
    matches.and_then(|matches| Flags::from_arg_matches(&matches)).map_err(|error| {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        Stop::Unsupported(cause.trim_start_matches("error: ").to_owned())
    })
}
