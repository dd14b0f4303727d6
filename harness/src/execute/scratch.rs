//! The folder that a test runs in, without the files of its last run.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use crate::script::TestPaths;
use crate::suite::{Kind, OUTPUT_FOLDER, Test};
use crate::tool::describe_io_error;
use crate::{lock, platform};

#[derive(Default)]
pub(crate) struct Scratch {
    /// In lit's layout tests share a folder. Listing it once keeps a run linear.
    listings: Mutex<HashMap<PathBuf, Listing>>,
    /// The output folders of native suites that exist by now.
    roots: Mutex<HashSet<PathBuf>>,
}

struct Listing {
    names: BTreeSet<String>,
    /// The `%t` names that were cleared, for which `names` is out of date.
    cleared: HashSet<String>,
}

impl Scratch {
    pub(super) fn prepare(&self, test: &Test, paths: &TestPaths) -> Result<(), String> {
        let folder = paths.temporary.parent().unwrap_or(&paths.cwd);
        let prepared = match test.config.root.kind {
            Kind::Python => self.clear_shared(folder, &paths.temporary),
            _ => self.make_root(&test.config.root.output).and_then(|()| make_empty(folder)),
        };
        prepared.map_err(|error| {
            format!("cannot prepare '{}': {}", folder.display(), describe_io_error(&error))
        })
    }

    fn make_root(&self, output: &Path) -> io::Result<()> {
        let mut roots = lock(&self.roots);
        if !roots.contains(output) {
            make_output_folder(output)?;
            roots.insert(output.to_owned());
        }
        Ok(())
    }

    fn clear_shared(&self, folder: &Path, temporary: &Path) -> io::Result<()> {
        let prefix = temporary.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut listings = lock(&self.listings);
        if !listings.contains_key(folder) {
            fs::create_dir_all(folder)?;
            listings.insert(
                folder.to_owned(),
                Listing { names: list(folder)?, cleared: HashSet::new() },
            );
        }
        let listing = listings.get_mut(folder).expect("it was just inserted");
        if !listing.cleared.insert(prefix.clone()) {
            listing.names = list(folder)?;
        }
        let stale =
            listing.names.range(prefix.clone()..).take_while(|name| name.starts_with(&prefix));
        let stale: Vec<_> = stale.map(|name| folder.join(name)).collect();
        drop(listings);
        stale.iter().try_for_each(|path| match remove_tree(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        })
    }
}

/// Makes a suite's output folder. The one that lies among the tests hides itself from Git.
pub(crate) fn make_output_folder(output: &Path) -> io::Result<()> {
    fs::create_dir_all(output)?;
    let ignore = output.join(".gitignore");
    if output.ends_with(OUTPUT_FOLDER) && !ignore.exists() {
        fs::write(ignore, "*\n")?;
    }
    Ok(())
}

fn list(folder: &Path) -> io::Result<BTreeSet<String>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect()
}

/// Emptying a folder is cheaper than making it anew.
fn make_empty(folder: &Path) -> io::Result<()> {
    match fs::symlink_metadata(folder) {
        Ok(metadata) if metadata.is_dir() => {
            let empty = || fs::read_dir(folder)?.try_for_each(|entry| remove_tree(&entry?.path()));
            empty().or_else(|_| platform::unlock(folder).and_then(|()| empty()))
        }
        Ok(_) => fs::remove_file(folder).and_then(|()| fs::create_dir(folder)),
        Err(_) => fs::create_dir_all(folder),
    }
}

/// Removes a file, a link or a folder, even one that a test has made read-only.
pub(crate) fn remove_tree(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(_) if fs::symlink_metadata(path)?.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            unlock_folders(path)?;
            fs::remove_dir_all(path)
        }),
        result => result,
    }
}

/// Each folder is unlocked before it is listed, which `walkdir` does the other way round.
fn unlock_folders(top: &Path) -> io::Result<()> {
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        platform::unlock(&folder)?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            folders.extend(entry.file_type()?.is_dir().then(|| entry.path()));
        }
    }
    Ok(())
}
