//! The docs stay true: their tests pass, their descriptions build, their links lead somewhere, and
//! the schema reference has every key.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files with this extension below a folder of the project, with their text.
fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(ROOT).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    found
}

fn pages() -> Vec<(PathBuf, String)> {
    let mut pages = files("docs", "md");
    pages.push((Path::new(ROOT).join("README.md"), include_str!("../README.md").into()));
    pages
}

/// The text of each fenced block.
fn code_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| Some(block.split_once('\n')?.1))
}

#[test]
fn every_whole_test_in_the_docs_passes() {
    let suite = tempfile::tempdir().unwrap();
    let is_whole = |block: &&str| {
        block.starts_with("# RUN:") && block.contains("--- !") && !block.contains("mytool")
    };
    for (path, page) in pages() {
        for (index, test) in code_blocks(&page).filter(is_whole).enumerate() {
            let name = format!("{}-{index}.test", path.file_stem().unwrap().display());
            fs::write(suite.path().join(name), test).unwrap();
        }
    }
    let run = Command::new(env!("CARGO_BIN_EXE_objlit")).arg("lit").arg(suite.path()).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
}

#[test]
fn every_description_in_the_reference_builds() {
    for (path, page) in files("docs/yaml", "md") {
        let descriptions: Vec<_> =
            code_blocks(&page).filter(|block| block.starts_with("--- !")).collect();
        assert!(!descriptions.is_empty(), "{} has no example", path.display());
        for description in descriptions {
            let built = objlit::yaml2obj::yaml2obj(description);
            assert!(built.is_ok(), "{}: {}\n{description}", path.display(), built.unwrap_err());
        }
    }
}

#[test]
fn every_key_is_in_the_reference() {
    let reference: String = files("docs/yaml", "md").into_iter().map(|(_, page)| page).collect();
    let (mut keys, mut missing) = (0, Vec::new());
    for (path, source) in files("yaml2obj/src", "rs") {
        let is_schema = !path.components().any(|part| part.as_os_str() == "yaml");
        for line in source.lines().filter(|_| is_schema) {
            let Some(("required" | "optional" | "shown", rest)) = line.trim().split_once(" \"")
            else {
                continue;
            };
            let key = rest.split('"').next().unwrap();
            keys += 1;
            if !reference.contains(&format!("`{key}`")) {
                missing.push(format!("{key} in {}", path.display()));
            }
        }
    }
    assert!(keys > 500, "only {keys} keys were found");
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let prose: String = page.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there =
                link.starts_with("http") || link.is_empty() || path.with_file_name(link).exists();
            assert!(is_there, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_readme_shows_the_example_that_it_runs() {
    assert!(include_str!("../README.md").contains(include_str!("../examples/first/note.test")));
}
