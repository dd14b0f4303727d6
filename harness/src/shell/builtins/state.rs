//! The commands that change the shell's folder, environment and limits.

use std::ffi::OsString;
use std::sync::Arc;

use crate::shell::Shell;
use crate::suite::normalize;

pub(super) fn cd(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    let [folder] = args else { return Err("it takes one folder".into()) };
    let path = normalize(&shell.cwd.join(folder));
    if !path.is_dir() {
        return Err(format!("'{}' is not a folder", folder.display()));
    }
    shell.cwd = path.into();
    Ok(())
}

pub(super) fn pushd(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    let previous = shell.cwd.clone();
    cd(shell, args)?;
    Arc::make_mut(&mut shell.folders).push(previous);
    Ok(())
}

pub(super) fn popd(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    if !args.is_empty() {
        return Err("it takes no arguments".into());
    }
    shell.cwd = Arc::make_mut(&mut shell.folders).pop().ok_or("the folder stack is empty")?;
    Ok(())
}

pub(super) fn export(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    if args.is_empty() {
        return Err("it takes NAME=value".into());
    }
    for arg in args {
        // A bare name has nothing to do, as every variable is exported already.
        if let Some((name, value)) = arg.to_string_lossy().split_once('=') {
            shell.env_mut().insert(name.into(), value.into());
        }
    }
    Ok(())
}

pub(super) fn umask(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    let mask = match args {
        [mask] => {
            u32::from_str_radix(&mask.to_string_lossy(), 8).ok().filter(|&mask| mask <= 0o777)
        }
        _ => None,
    };
    shell.limits.umask = Some(mask.ok_or("it takes one octal mask")?);
    Ok(())
}

pub(super) fn ulimit(shell: &mut Shell, args: &[OsString]) -> Result<(), String> {
    let [option, value] = args else { return Err("it takes an option and a limit".into()) };
    let (letter, unit) = match option.to_str() {
        Some("-v") => ('v', 1024),
        Some("-s") => ('s', 1024),
        Some("-n") => ('n', 1),
        Some("-f") => ('f', 1),
        Some("-c") => ('c', 1),
        Some("-t") => ('t', 1),
        _ => return Err(format!("option '{}' is not supported", option.display())),
    };
    let limit = match &*value.to_string_lossy() {
        "unlimited" => None,
        value => Some(
            (value.parse::<u64>().ok().and_then(|count| count.checked_mul(unit)))
                .ok_or_else(|| format!("'{value}' is not a limit"))?,
        ),
    };
    shell.limits.resources.retain(|(other, _)| *other != letter);
    shell.limits.resources.push((letter, limit));
    Ok(())
}
