//! Running the real binary, for the tests and the benchmarks.

pub mod flood;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Generous, since it only bounds a failure.
const DEADLINE: Duration = Duration::from_secs(30);

/// The binary with these arguments, and no display.
pub fn lerplab(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lerplab"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs a command that must succeed, and returns what it printed.
pub fn stdout_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < DEADLINE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A child process whose output is collected, and which is ended when dropped.
pub struct Process {
    pub child: Child,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let lines = Arc::<Mutex<Vec<_>>>::default();
        let shared = Arc::clone(&lines);
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).for_each(|line| shared.lock().unwrap().push(line))
        });
        Self { child, lines }
    }

    /// A server on a free loopback port, and its address.
    pub fn server(arguments: &str) -> (Self, String) {
        let server =
            Self::start(&mut lerplab(&format!("--role server --bind 127.0.0.1:0 {arguments}")));
        let address = server.address();
        (server, address)
    }

    /// An X server of its own, and the value of DISPLAY for it.
    pub fn xvfb(arguments: &[&str]) -> (Self, String) {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1080x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let xvfb = Self::start(command.args(arguments).stderr(Stdio::null()));
        let display = format!(":{}", xvfb.line_with(""));
        (xvfb, display)
    }

    pub fn address(&self) -> String {
        self.line_with("listening on ").replace("listening on ", "")
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    pub fn line_with(&self, text: &str) -> String {
        wait_for(text, || self.lines().into_iter().find(|line| line.contains(text)))
    }

    /// Presses Ctrl-C, and returns the exit status.
    pub fn interrupt(&mut self) -> Option<i32> {
        if self.child.try_wait().unwrap().is_none() {
            let _ =
                Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]).status();
        }
        wait_for("the process to end", || self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if cfg!(unix) && !std::thread::panicking() {
            self.interrupt();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
