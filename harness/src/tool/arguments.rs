//! LLVM's command-line habits, on top of `clap`.

use std::ffi::{OsStr, OsString};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Parser};

use super::{Call, Contents, Refused, Stop, refused};

/// What `--version` prints after a tool's name.
pub const VERSION: &str = concat!("(objlit) version ", env!("CARGO_PKG_VERSION"));

/// How many `@file` arguments may be expanded, which also ends a file that names itself.
const MAX_RESPONSE_FILES: usize = 1000;

impl Call<'_> {
    /// Parses the arguments, and answers `--help` and `--version`.
    ///
    /// As in LLVM, a long option may have one dash, `@file` stands for the words of that file,
    /// and the last of a repeated option wins. A usage error has exit status 1.
    pub fn parse_flags<Flags: Parser>(&mut self) -> Result<Flags, Stop> {
        self.parse_flags_from(self.args.to_vec(), Refused::default())
    }

    /// Like [`Call::parse_flags`], for other arguments and a tool that refuses some options.
    pub fn parse_flags_from<Flags: Parser>(
        &mut self,
        args: Vec<OsString>,
        refused: Refused,
    ) -> Result<Flags, Stop> {
        let args = self.expand_response_files(args)?;
        let refused = refused.flags_for(&args);
        let mut command = Flags::command().no_binary_name(true).bin_name(self.name);
        if command.get_version().is_none() {
            command = command.version(VERSION);
        }
        let command = command.display_name(self.name).args_override_self(true).args(&refused);
        let args = with_two_dashes(args, &command);
        let mut matches = command.try_get_matches_from(args).map_err(|it| self.stop_for(&it))?;
        refused::check(&refused, &matches)?;
        Flags::from_arg_matches_mut(&mut matches).map_err(|error| self.stop_for(&error))
    }

    fn stop_for(&mut self, error: &clap::Error) -> Stop {
        let context = |kind| error.get(kind).map(ToString::to_string);
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
                let written = self.stdout.write_all(error.to_string().as_bytes());
                written.map_or_else(Stop::Stream, |()| Stop::Status(0))
            }
            ErrorKind::UnknownArgument => {
                let argument = context(ContextKind::InvalidArg).unwrap_or_default();
                let hint = context(ContextKind::SuggestedArg)
                    .map(|nearest| format!(", did you mean '{nearest}'?"))
                    .unwrap_or_default();
                Stop::Error(format!("unknown argument '{argument}'{hint}"))
            }
            _ => Stop::error(error.to_string().trim_start_matches("error: ").trim_end()),
        }
    }

    fn expand_response_files(&self, mut pending: Vec<OsString>) -> Result<Vec<OsString>, Stop> {
        let mut expanded = Vec::with_capacity(pending.len());
        let mut files_read = 0;
        pending.reverse();
        while let Some(arg) = pending.pop() {
            let path = arg.to_str().and_then(|arg| arg.strip_prefix('@'));
            // An argument such as `@rpath` that names no file is an ordinary word.
            let Some(Ok(contents)) = path.map(|path| Contents::open(&self.cwd.join(path))) else {
                expanded.push(arg);
                continue;
            };
            let refusal = |cause| Stop::Error(format!("{}: {cause}", arg.display()));
            files_read += 1;
            if files_read > MAX_RESPONSE_FILES {
                return Err(refusal("recursive expansion of a response file"));
            }
            let text = encoding_rs::UTF_8.decode(&contents).0.replace('\r', "");
            let words = shlex::split(&text).ok_or_else(|| refusal("a quote is not closed"))?;
            pending.extend(words.into_iter().rev().map(OsString::from));
        }
        Ok(expanded)
    }
}

/// Rewrites `-long` and `-long=value` to their usual spelling.
fn with_two_dashes(mut args: Vec<OsString>, command: &Command) -> Vec<OsString> {
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        if is_long_with_one_dash(arg, command) {
            let mut long = OsString::from("-");
            long.push(&*arg);
            *arg = long;
        }
    }
    args
}

fn is_long_with_one_dash(arg: &OsStr, command: &Command) -> bool {
    let Some(rest) = arg.as_encoded_bytes().strip_prefix(b"-") else {
        return false;
    };
    let name = rest.split(|&byte| byte == b'=').next().unwrap_or(rest);
    let is_named = |option: &Arg| {
        let aliases = option.get_all_aliases().into_iter().flatten();
        (option.get_long().into_iter().chain(aliases)).any(|long| long.as_bytes() == name)
    };
    matches!(name, b"help" | b"version") || command.get_arguments().any(is_named)
}
