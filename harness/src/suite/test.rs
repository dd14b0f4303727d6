//! One test file of a suite.

use std::path::PathBuf;
use std::sync::Arc;

use super::config::Format;
use super::{Config, Kind, slashed};
use crate::script::condition::Condition;
use crate::script::{Directive, Expander, Keyword, Malformed, Script, TestPaths};
use crate::tool::describe_io_error;

const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub(crate) struct Test {
    pub config: Arc<Config>,
    /// Its path below the root of its suite.
    pub path: PathBuf,
}

impl Test {
    /// Its name in reports: `suite :: folder/file`.
    pub fn name(&self) -> String {
        format!("{} :: {}", self.config.root.name, slashed(&self.path))
    }

    pub fn source(&self) -> PathBuf {
        self.config.root.source.join(&self.path)
    }

    /// The path that selects it on a command line.
    pub fn address(&self) -> PathBuf {
        self.config.root.home.join(&self.path)
    }

    pub fn paths(&self) -> TestPaths {
        let root = &self.config.root;
        let own = root.output.join(&self.path);
        let temporary =
            PathBuf::from(self.path.file_name().unwrap_or_default()).with_added_extension("tmp");
        let (cwd, temporary, suite) = if root.kind == Kind::Python {
            let cwd = own.parent().unwrap_or(&own).to_owned();
            (cwd.clone(), cwd.join("Output").join(temporary), None)
        } else {
            let cwd = own.with_added_extension("work");
            (cwd.clone(), cwd.join(temporary), Some(root.source.clone()))
        };
        TestPaths { source: self.source(), temporary, cwd, suite }
    }

    /// The text of the file, decoded as its byte order mark says.
    pub fn read(&self) -> Result<String, Malformed> {
        let failure = |message| Malformed { line: None, message };
        match &self.config.python.format {
            Format::ShTest => {}
            Format::Unset => return Err(failure("the configuration sets no test_format".into())),
            Format::Other(name) => {
                return Err(failure(format!(
                    "the test format '{name}' is not supported; only ShTest is"
                )));
            }
        }
        let bytes =
            read_bounded(&self.source()).map_err(|error| failure(describe_io_error(&error)))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        // All of it would be the first RUN line, which may well pass.
        if !text.contains('\n') && text.trim_end().contains('\r') {
            return Err(failure("its lines end in CR alone; save it with LF or CRLF".into()));
        }
        Ok(text.into_owned())
    }

    /// The directives in the test's `text`. There must be something to run.
    pub fn script(&self, text: &str) -> Result<Script, Malformed> {
        let script = Script::parse(text)?;
        let has_command = script.steps.iter().any(|step| step.keyword == Keyword::Run);
        if !has_command && self.config.python.preamble.is_empty() {
            return Err(Malformed { line: None, message: "Test has no 'RUN:' line".into() });
        }
        Ok(script)
    }

    /// The RUN lines of `script`, after substitution.
    pub fn commands(
        &self,
        script: &Script,
        paths: &TestPaths,
    ) -> Result<Vec<Directive>, Malformed> {
        let config = &*self.config;
        if let Some(step) =
            script.steps.iter().find(|step| step.text.contains(char::REPLACEMENT_CHARACTER))
        {
            return Err(Malformed::at(step.line, "the command is not valid UTF-8"));
        }
        let as_step =
            |text: &String| Directive { keyword: Keyword::Run, line: 0, text: text.clone() };
        let preamble: Vec<_> = config.python.preamble.iter().map(as_step).collect();
        let expander = Expander {
            substitutions: config.substitutions.as_slice().into(),
            features: &config.features,
            paths,
            recursion_limit: config.recursion_limit,
            searched_bytes: 0,
        };
        expander.commands(preamble.iter().chain(&script.steps))
    }

    /// Why the test cannot run here, if it cannot.
    pub fn unsupported_reason(&self, script: &Script) -> Option<String> {
        let config = &*self.config;
        let matching = |conditions: &[Condition], features, wanted| {
            let chosen = conditions.iter().filter(|condition| condition.holds(features) == wanted);
            chosen.map(|condition| &*condition.text).collect::<Vec<_>>().join(", ")
        };
        let missing = matching(&script.requires, &config.features, false);
        if !missing.is_empty() {
            return Some(format!("Test requires the following unavailable features: {missing}"));
        }
        let present = matching(&script.unsupported, &config.features, true);
        if !present.is_empty() {
            return Some(format!(
                "Test does not support the following features and/or targets: {present}"
            ));
        }
        let limit = &config.python.limit_to_features;
        (!limit.is_empty()
            && matching(&script.requires, &(&config.features - limit), false).is_empty())
        .then(|| "Test does not require any of the features in limit_to_features".into())
    }
}

fn read_bounded(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    use std::io::{Error, Read};
    // Opening a named pipe would wait for a writer.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(Error::other(format!(
            "not a regular file of at most {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
