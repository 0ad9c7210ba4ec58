//! The source is laid out as `docs/architecture.md` says, and the manual's links lead into it.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder of `src/` may import only from those before it.
const FOLDERS: [&str; 14] = [
    "smoothing",
    "world",
    "net",
    "server",
    "client",
    "measure",
    "logs",
    "lab",
    "scene",
    "window",
    "web",
    "export",
    "live",
    "cli",
];

/// The files under `folder`, at any depth, that have this extension.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found
}

/// Each source file in a folder of `src/`, with its code. Tests and comments are left out.
fn code_in(folder: &str) -> Vec<(PathBuf, String)> {
    let mut sources = Vec::new();
    for path in files(&Path::new("src").join(folder), "rs") {
        if path.iter().any(|part| part == "tests" || part == "tests.rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let before_tests = text.lines().take_while(|&line| line != "mod tests {");
        let code: Vec<_> = before_tests.filter(|line| !line.trim().starts_with("//")).collect();
        sources.push((path, code.join("\n")));
    }
    sources
}

#[test]
fn imports_run_one_way() {
    for (index, folder) in FOLDERS.into_iter().enumerate() {
        for (path, code) in code_in(folder) {
            for later in &FOLDERS[index + 1..] {
                assert!(!code.contains(&format!("crate::{later}::")), "{path:?} imports {later}");
            }
        }
    }
}

#[test]
fn the_folders_of_the_scene_import_one_way() {
    let parts = [
        "geometry", "text", "draw", "field", "charts", "hud", "controls", "cells", "stage",
        "compose",
    ];
    let folders = &parts[..7];
    for (index, folder) in folders.iter().enumerate() {
        for (path, code) in code_in(&format!("scene/{folder}")) {
            for later in &parts[index + 1..] {
                assert!(!code.contains(&format!("scene::{later}")), "{path:?} imports {later}");
            }
        }
    }
}

#[test]
fn only_the_desktop_parts_use_sockets_threads_files_or_the_clock() {
    let desktop_only = ["src/export", "src/live", "src/cli", "src/logs/disk.rs"];
    let system =
        ["Instant", "SystemTime", "thread::", "fs::", "process::", "UdpSocket", "laminar::"];
    for (path, code) in FOLDERS.into_iter().flat_map(code_in) {
        // This is only the type that any `main` returns.
        let code = code.replace("process::ExitCode", "");
        if !desktop_only.iter().any(|part| path.starts_with(part)) {
            for name in system {
                assert!(!code.contains(name), "{path:?} uses {name}");
            }
        }
    }
}

/// Only what `smoothing/mod.rs` exports can be reached from outside, as for any game.
#[test]
fn the_demo_has_no_private_door_into_the_library() {
    for (path, code) in code_in("smoothing") {
        assert!(!code.contains("pub(crate)"), "{path:?}");
    }
}

/// A link to a line, such as [`Client::frame`](client/mod.rs#L70), must be to that function.
#[test]
fn every_link_in_the_manual_leads_to_its_file_and_its_function() {
    let mut pages = files(Path::new("docs"), "md");
    pages.push("README.md".into());
    let mut functions_linked = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for (label, target) in links(&text) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            if file.starts_with("https:") || file.is_empty() {
                continue;
            }
            let path = page.with_file_name(file);
            assert!(path.exists(), "{page:?} links to {file}");

            if anchor.starts_with('L') {
                let function = label.trim_matches('`').rsplit("::").next().unwrap();
                let line = line_of(function, &fs::read_to_string(path).unwrap());
                assert_eq!(anchor, format!("L{line}"), "{page:?}: the line of {label}");
                functions_linked += 1;
            }
        }
    }
    assert!(functions_linked >= 5);
}

/// The label and the target of each Markdown link.
fn links(text: &str) -> Vec<(&str, &str)> {
    let mut links = Vec::new();
    for (middle, _) in text.match_indices("](") {
        let (_, label) = text[..middle].rsplit_once('[').unwrap();
        let (target, _) = text[middle + 2..].split_once(')').unwrap();
        links.push((label, target));
    }
    links
}

fn line_of(function: &str, source: &str) -> usize {
    let signatures = [format!("fn {function}("), format!("fn {function}<")];
    let declares = |line: &str| signatures.iter().any(|signature| line.contains(signature));
    let index = source.lines().position(declares);
    index.unwrap_or_else(|| panic!("no function {function}")) + 1
}
