//! One command of a pipeline, made ready to run: its prefixes, its environment and what it names.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::builtins::{self, Change};
use super::log::Executed;
use super::syntax::{Command, Redirect, Sequence};
use super::toolbox::Executable;
use super::{Fault, Shell, words};
use crate::tool::Tool;

pub(super) struct Stage {
    /// The shell as this command sees it, after `env` and `NAME=value`.
    pub shell: Shell,
    pub action: Action,
    pub name: OsString,
    pub args: Vec<OsString>,
    pub redirects: Vec<Redirect>,
    /// Outermost first.
    pub negations: Vec<Negation>,
    pub executed: Arc<Executed>,
}

pub(super) enum Action {
    Tool(Arc<dyn Tool>),
    Program(PathBuf),
    Group(Sequence),
    Change(Change),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Negation {
    /// `!`: any failure will do.
    Bang,
    /// `not`: a failure, but not a crash.
    Not,
    /// `not --crash`.
    Crash,
    /// `not --refused`: a tool in process says that it does not support something.
    Refused,
}

/// How a command ended, before its negations.
pub(super) enum Ending {
    /// An exit status, or the negated number of a signal.
    Status(i32),
    Refused(String),
}

impl Stage {
    pub fn prepare(shell: &Shell, command: &Command, is_piped: bool) -> Result<Self, Fault> {
        let words = words::expand(&command.words, &shell.cwd)?;
        let executed = shell.context.log.start_command(match command.group {
            Some(_) => words.iter().cloned().chain(["(...)".into()]).collect(),
            None => words.clone(),
        });
        let mut prefixes =
            Prefixes { words: words.into(), shell: shell.clone(), negations: vec![] };
        prefixes.take_all();
        let Prefixes { mut words, shell, negations } = prefixes;
        let name = words.pop_front();
        let action = match (&command.group, &name) {
            (Some(group), _) => Action::Group(group.clone()),
            (None, Some(name)) => shell.action_for(name, !is_piped && negations.is_empty())?,
            (None, None) => return Err(Fault::NotRun("a command is missing".into())),
        };
        let (name, args, redirects) =
            (name.unwrap_or_default(), words.into(), command.redirects.clone());
        Ok(Self { shell, action, name, args, redirects, negations, executed })
    }

    pub fn is_tool(&self) -> bool {
        matches!(self.action, Action::Tool(_))
    }

    /// Applies the negations, and logs the status.
    pub fn conclude(&self, ending: Ending) -> Result<i32, Fault> {
        let mut negations = self.negations.iter().rev().peekable();
        let expects_refusal = negations.next_if_eq(&&Negation::Refused).is_some();
        let mut status = match ending {
            Ending::Refused(_) if expects_refusal => 0,
            Ending::Status(_) if expects_refusal => 1,
            Ending::Status(status) => status,
            Ending::Refused(message) => {
                let name = self.name.display();
                return Err(Fault::NotRun(format!("'{name}' refused to run: {message}")));
            }
        };
        for negation in negations {
            status = match negation {
                Negation::Bang => i32::from(status == 0),
                // A crash stays one, so that no further `not` can turn it into a success.
                Negation::Not if status < 0 => status,
                Negation::Not => i32::from(status == 0),
                Negation::Crash => i32::from(status >= 0),
                Negation::Refused => 1,
            };
        }
        self.executed.finish(status);
        Ok(status)
    }
}

impl Shell {
    fn action_for(&self, name: &OsString, alone: bool) -> Result<Action, Fault> {
        let tools = &self.context.tools;
        let text = name.to_str().unwrap_or_default();
        if !tools.named.contains_key(text)
            && let Some(builtin) = builtins::find(text, alone)
        {
            return Ok(builtin);
        }
        match tools.find(name, &self.cwd, &self.env) {
            // `umask` and `ulimit` hold for a whole process, so the tool needs one of its own.
            Some(Executable::InProcess(_)) if !self.limits.is_empty() => {
                Ok(Action::Program(std::env::current_exe()?))
            }
            Some(Executable::InProcess(tool)) => Ok(Action::Tool(tool)),
            Some(Executable::Program(path)) => Ok(Action::Program(path)),
            None => Err(Fault::NotRun(match tools.named.get(text) {
                Some(Executable::Program(path)) => {
                    format!("'{text}': command not found at '{}'", path.display())
                }
                _ => format!("'{}': command not found", name.display()),
            })),
        }
    }
}

/// Reads `env`, `not`, `!` and `NAME=value` off the front of a command.
struct Prefixes {
    words: VecDeque<OsString>,
    shell: Shell,
    negations: Vec<Negation>,
}

impl Prefixes {
    fn take(&mut self, word: &str) -> bool {
        let named = &self.shell.context.tools.named;
        self.words.pop_front_if(|next| next == word && !named.contains_key(word)).is_some()
    }

    fn take_all(&mut self) {
        loop {
            if self.take("!") {
                self.negations.push(Negation::Bang);
            } else if self.take("not") {
                let negation = self.kind_of_not();
                self.negations.push(negation);
            } else if self.take("env") {
                self.env_options();
                if self.words.is_empty() {
                    self.words.push_back("env".into());
                    return;
                }
            } else if !self.take_assignment(builtins::is_variable_name) {
                return;
            }
        }
    }

    fn kind_of_not(&mut self) -> Negation {
        if self.take("--crash") {
            for variable in ["LLVM_DISABLE_CRASH_REPORT", "LLVM_DISABLE_SYMBOLIZATION"] {
                self.shell.env_mut().entry(variable.into()).or_insert("1".into());
            }
            Negation::Crash
        } else if self.take("--refused") {
            Negation::Refused
        } else {
            Negation::Not
        }
    }

    fn env_options(&mut self) {
        loop {
            if self.take("-i") {
                self.shell.env_mut().clear();
            } else if self.take("-u") {
                if let Some(name) = self.words.pop_front() {
                    self.shell.env_mut().remove(&name);
                }
            } else if !self.take_assignment(|name| name.starts_with(|c| c != '-')) {
                return;
            }
        }
    }

    fn take_assignment(&mut self, is_name: fn(&str) -> bool) -> bool {
        let next = self.words.front().and_then(|word| word.to_str()?.split_once('='));
        let Some((name, value)) = next.filter(|(name, _)| is_name(name)) else { return false };
        self.shell.env_mut().insert(name.into(), value.into());
        self.words.pop_front();
        true
    }
}
