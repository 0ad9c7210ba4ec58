//! Shells, terminals, links, permissions and signals.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::lerplab_in;
use crate::support::stdout_of;

const BINARY: &str = env!("CARGO_BIN_EXE_lerplab");

fn shell_in(folder: &Path, line: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("lerplab() {{ \"$0\" \"$@\"; }}; {line}");
    command.current_dir(folder).args(["-c", &script, BINARY]);
    command
}

#[test]
fn a_suggested_command_runs_as_printed_whatever_the_file_is_called() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["-x.csv", "it's $(touch x) \u{1b}[31m.csv"] {
        fs::write(folder.path().join(name), "time_s,rtt_ms\n0,10\n1,30\n").unwrap();
        let mut tune = lerplab_in(folder.path(), "tune --duration 5 --json");
        let report: Value =
            serde_json::from_str(&stdout_of(tune.arg(format!("--trace={name}")))).unwrap();

        let suggestion = report["check_command"].as_str().unwrap();
        assert!(!suggestion.contains('\u{1b}'));
        stdout_of(&mut shell_in(folder.path(), suggestion));
    }
    assert!(!folder.path().join("x").exists());
}

#[test]
fn no_name_of_a_file_or_an_entity_can_command_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let rows = (0..900).map(|frame| {
        let time = f64::from(frame) / 60.0;
        let row = |name| format!("{time},{name},{},{},{},{}\n", time + 1.0, time.sin(), time, 0.0);
        row("a\u{1b}[2J") + &format!("{time},b\u{9b}2J,1,1,1,1\n")
    });
    let header = "time_s,entity,server_x,server_y,client_x,client_y\n";
    let name = "\u{1b}]0;x\u{7}.csv";
    fs::write(folder.path().join(name), header.to_owned() + &String::from_iter(rows)).unwrap();

    for arguments in ["score", "sim --duration 5 --motion", "compare --duration 5 --motion", "play"]
    {
        let output = lerplab_in(folder.path(), arguments).arg(name).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!printed.is_empty());
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
}

#[test]
fn an_output_stays_a_link_and_keeps_its_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("private.png");
    fs::write(&target, b"\x89PNG old").unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o600)).unwrap();
    symlink("private.png", folder.path().join("link.png")).unwrap();

    stdout_of(&mut lerplab_in(folder.path(), "render --preset 1 --out link.png"));
    assert!(folder.path().join("link.png").is_symlink());
    assert!(fs::read(&target).unwrap().starts_with(b"\x89PNG\r\n"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_warning_from_an_ffmpeg_that_succeeds_does_not_discard_the_mp4() {
    let folder = tempfile::tempdir().unwrap();
    let wrapper = "#!/bin/sh\necho a warning >&2\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n";
    fs::write(folder.path().join("wrapper"), wrapper).unwrap();
    let line = "mkdir bin && install wrapper bin/ffmpeg && PATH=$PWD/bin:$PATH \
                && lerplab render --duration 0.1 --out clip.mp4";
    stdout_of(&mut shell_in(folder.path(), line));
    assert_eq!(&fs::read(folder.path().join("clip.mp4")).unwrap()[4..8], b"ftyp");
}

#[test]
fn hidden_files_in_a_folder_of_lessons_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.toml"), "version = 1\nduration = 1\n").unwrap();
    fs::write(folder.path().join("._1.toml"), b"\0\x05\x16\x07\0\x02\0\0Mac OS X").unwrap();
    stdout_of(&mut lerplab_in(folder.path(), "render --tour . --format png --out pictures"));
    assert_eq!(crate::files_in(&folder.path().join("pictures")), ["1.png"]);
}

#[test]
fn under_nohup_a_server_outlives_a_hang_up() {
    let mut nohup = Command::new("nohup");
    nohup.args([BINARY, "--role", "server", "--bind", "127.0.0.1:0"]);
    let server = crate::support::Process::start(&mut nohup);
    let address = server.address();

    let line = format!("kill -HUP {}", server.child.id());
    let line = format!("{line} && lerplab load --server {address} --clients 1 --duration 0.3");
    stdout_of(&mut shell_in(Path::new("."), &line));
}
