//! Running a script in a POSIX shell such as bash.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use super::attempt::Plan;
use crate::platform;
use crate::script::TestPaths;
use crate::shell::{
    Context, Executable, Fault, Preference, Shell, find_program, put_first_on_path, quote, syntax,
};
use crate::tool::Environment;

/// What a POSIX shell exits with when it cannot find a command, or cannot run it.
const NOT_RUN: [i32; 2] = [126, 127];

/// A file of our own beside `%t`, which `rm %t*` leaves alone.
fn own_file(paths: &TestPaths, extension: &str) -> PathBuf {
    paths.temporary.with_extension(extension)
}

pub(super) fn execute(
    plan: &Plan,
    program: &Path,
    context: &Arc<Context>,
    mut env: Environment,
) -> Result<i32, Fault> {
    let file = own_file(&plan.paths, "script");
    fs::write(&file, script(plan))?;
    link_tools(plan, &mut env)?;
    let mut shell = Shell::new(context.clone(), plan.paths.cwd.clone(), env);
    let mut run = |options: &str| {
        let (program, file) = (program.to_string_lossy(), file.to_string_lossy());
        let line = format!("{} {options} {}", quote(&program), quote(&file));
        shell.run(&syntax::parse(&line).map_err(Fault::Malformed)?)
    };
    match run("")? {
        0 => Ok(0),
        status if NOT_RUN.contains(&status) => {
            Err(Fault::NotRun(format!("the shell could not run a command: status {status}")))
        }
        _ if !context.job.is_cancelled() && run("-n")? != 0 => {
            Err(Fault::Malformed("the shell cannot parse the script".into()))
        }
        status => Ok(status),
    }
}

/// The number of the last RUN line that the shell started.
pub(super) fn last_line(paths: &TestPaths) -> Option<usize> {
    fs::read_to_string(own_file(paths, "line")).ok()?.trim().parse().ok()
}

fn script(plan: &Plan) -> String {
    let mut script = String::from(if plan.test.config.pipefail { "set -o pipefail\n" } else { "" });
    let progress = own_file(&plan.paths, "line");
    let progress = quote(&progress.to_string_lossy()).into_owned();
    for command in plan.commands.iter().filter(|command| !command.text.is_empty()) {
        let (line, text) = (command.line, &command.text);
        let _ = writeln!(script, "echo {line} >| {progress}");
        let _ = writeln!(script, "printf '%s\\n' '# RUN: at line {line}' {} >&2", quote(text));
        let _ = writeln!(script, "{{ {text}\n}} || exit");
    }
    script
}

/// Puts the suite's tools on `PATH`. One that runs in process is this program under its name.
fn link_tools(plan: &Plan, env: &mut Environment) -> io::Result<()> {
    let (tools, cwd) = (&plan.test.config.tools, &plan.paths.cwd);
    let folder = own_file(&plan.paths, "tools");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder)?;
    let this_program = env::current_exe()?;
    let is_wanted = |name: &&String| {
        let yields = || {
            tools.preference == Preference::Path && find_program(name.as_ref(), cwd, env).is_some()
        };
        !tools.named.contains_key(*name) && !yields()
    };
    for name in tools.builtins.keys().filter(is_wanted).chain(tools.named.keys()) {
        match tools.find(name.as_ref(), cwd, env) {
            Some(Executable::Program(path)) => platform::link_program(path, folder.join(name))?,
            Some(Executable::InProcess(_)) => {
                platform::link_program(&this_program, folder.join(name))?
            }
            None => {}
        }
    }
    put_first_on_path(env, &folder);
    Ok(())
}
