//! FileCheck's command line, as a [`Tool`](crate::tool::Tool).

mod flags;

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;

use objlit_filecheck::render::{self, Explanation};
use objlit_filecheck::{Checks, Detail, Options, ParseError, Report, Text};

use crate::shell::checks::DIFF_VARIABLE;
use crate::tool::{Call, Contents, Stop, describe_io_error};
use flags::DumpWhen;
pub(crate) use flags::Flags;

/// The status for checks that could not be run at all.
pub(crate) const UNUSABLE: i32 = 2;

/// Runs `FileCheck`.
pub fn run(call: &mut Call<'_>) -> Result<(), Stop> {
    let flags = Flags::of(call)?;
    if flags.dump_when() == Some(DumpWhen::Help) {
        return Ok(call.stdout.write_all(include_bytes!("dump_help.txt"))?);
    }
    let Some(check_file) = &flags.check_file else {
        return Err(stop_with(call, UNUSABLE, "<check-file> not specified"));
    };
    let color = flags.color.unwrap_or_else(|| is_color_terminal(call));
    let options = flags.options();
    validate_defines(call, &options)?;
    options.validate_prefixes().map_err(|error| reject(call, &error, color))?;

    let check_bytes = read(call, "check", check_file)?;
    let source = Text::new(name_of(check_file), &check_bytes, &options);
    let checks = Checks::parse(&source, &options).map_err(|error| reject(call, &error, color))?;
    if !checks.warnings().is_empty() {
        call.stderr.write_all(&render::diagnostics(checks.warnings(), color))?;
    }

    let input_bytes = read(call, "input", &flags.input_file)?;
    let input = Text::new(name_of(&flags.input_file), &input_bytes, &options);
    if input.bytes().is_empty() && !flags.allow_empty {
        let words = call.args.iter().map(|arg| format!(" {}", arg.display())).collect::<String>();
        let command = format!("FileCheck command line:  {}{words}", call.name);
        return Err(stop_with(
            call,
            UNUSABLE,
            format!("FileCheck error: '{}' is empty.\n{command}", input.name()),
        ));
    }

    let report = checks.run(&input, flags.detail());
    let output = match diff_color(call, &flags, color) {
        Some(color) if !report.passed() && !report.has_given_up => {
            Explanation::new(&checks, &input, &report).diff(color)
        }
        _ => llvm_output(&flags, &checks, &input, &report, color),
    };
    if !output.is_empty() {
        call.stderr.write_all(&output)?;
    }
    if report.has_given_up {
        return Err(Stop::Unsupported("there is no verdict, as a pattern is too costly".into()));
    }
    if report.passed() { Ok(()) } else { Err(Stop::Status(1)) }
}

/// Whether a diff is in colour, if one is wanted. The runner's wish yields to flags for a dump.
fn diff_color(call: &Call<'_>, flags: &Flags, color: bool) -> Option<bool> {
    let wants_dump = flags.dump_when().is_some() || flags.detail() != Detail::Failures;
    match call.env.get(OsStr::new(DIFF_VARIABLE)) {
        Some(wish) if flags.diff || !wants_dump => Some(flags.color.unwrap_or(wish == "color")),
        _ => flags.diff.then_some(color),
    }
}

/// The messages and the input dump.
fn llvm_output(
    flags: &Flags,
    checks: &Checks<'_>,
    input: &Text<'_>,
    report: &Report,
    color: bool,
) -> Vec<u8> {
    let when = flags.dump_when().unwrap_or(DumpWhen::Fail);
    let explanation = Explanation::new(checks, input, report);
    // Where there can be a dump, matches are shown only there.
    let mut output = render::diagnostics(&explanation.diagnostics(when == DumpWhen::Never), color);
    if when == DumpWhen::Always || (when == DumpWhen::Fail && !report.passed()) {
        let check_file = flags.check_file.as_deref().unwrap_or(Path::new("")).display();
        let heading = format!(
            "\nInput file: {}\nCheck file: {check_file}\n\n\
             -dump-input=help explains the following input dump.\n\nInput was:\n",
            input.name()
        );
        output.extend(heading.bytes());
        output.extend(explanation.input_dump(flags.dump_options(color)));
    }
    output
}

fn is_color_terminal(call: &Call<'_>) -> bool {
    let variable = |name: &str| call.env.get(OsStr::new(name)).filter(|value| !value.is_empty());
    call.stderr_is_terminal
        && variable("NO_COLOR").is_none()
        && variable("TERM").is_some_and(|terminal| terminal != "dumb")
}

fn validate_defines(call: &mut Call<'_>, options: &Options) -> Result<(), Stop> {
    let complaint = |define: &Vec<u8>| {
        let missing = match define.iter().position(|&byte| byte == b'=') {
            None => "equal sign",
            Some(0) => "variable name",
            Some(_) => return None,
        };
        let define = String::from_utf8_lossy(define);
        Some(format!("Missing {missing} in command-line definition '-D{define}'"))
    };
    let complaints: Vec<_> = options.defines.iter().filter_map(complaint).collect();
    if complaints.is_empty() {
        Ok(())
    } else {
        Err(stop_with(call, UNUSABLE, complaints.join("\n")))
    }
}

fn name_of(path: &Path) -> String {
    if path.as_os_str() == "-" { "<stdin>".into() } else { path.display().to_string() }
}

fn read(call: &mut Call<'_>, role: &str, path: &Path) -> Result<Contents, Stop> {
    call.read_input(path).map_err(|error| {
        let (path, cause) = (path.display(), describe_io_error(&error));
        stop_with(call, UNUSABLE, format!("Could not open {role} file '{path}': {cause}"))
    })
}

fn stop_with(call: &mut Call<'_>, status: i32, message: impl Display) -> Stop {
    let written = call.stderr.write_all(format!("{message}\n").as_bytes());
    written.map_or_else(Stop::Stream, |()| Stop::Status(status))
}

fn reject(call: &mut Call<'_>, error: &ParseError, color: bool) -> Stop {
    let written = call.stderr.write_all(&render::diagnostics(&error.diagnostics, color));
    written.map_or_else(Stop::Stream, |()| Stop::Status(error.exit_status))
}
