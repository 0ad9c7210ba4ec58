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

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_to_the_function_that_it_names() {
    let mut pages = files(Path::new("docs"), "md");
    pages.push("README.md".into());
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for (label, target) in links(&text) {
            let file = target.split('#').next().unwrap();
            if file.starts_with("https:") || file.is_empty() {
                continue;
            }
            let path = page.with_file_name(file);
            assert!(path.exists(), "{page:?} links to {file}");

            if let Some((_, function)) = label.trim_matches('`').rsplit_once("::") {
                let source = fs::read_to_string(path).unwrap();
                assert!(source.contains(&format!("fn {function}")), "{page:?} names {label}");
            }
        }
    }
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
