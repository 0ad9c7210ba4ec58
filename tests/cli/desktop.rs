//! An X server with real windows on it, driven by xdotool.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::lerplab_in;
use crate::support::{Process, stdout_of, wait_for};

pub const GREEN: [u8; 3] = [0x6c, 0xf0, 0x9a];
pub const RED: [u8; 3] = [0xf0, 0x50, 0x3c];
pub const BLUE: [u8; 3] = [0x3f, 0x8c, 0xff];
pub const WHITE: [u8; 3] = [0xee, 0xf1, 0xf5];
pub const AMBER: [u8; 3] = [0xff, 0xc9, 0x4d];

/// Drawing in software takes every core, so these tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    _xvfb: Process,
    display: String,
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

pub struct Window<'a> {
    pub process: Process,
    desktop: &'a Desktop,
    id: String,
    log: PathBuf,
}

/// One row of the frame log.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub time: f32,
    pub red: [f32; 2],
    pub blue: [f32; 2],
    pub green: [f32; 2],
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let (xvfb, display) = Process::xvfb(&["-fbdir", folder.path().to_str().unwrap()]);
        Self { _xvfb: xvfb, display, folder, _turn: turn }
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        stdout_of(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
    }

    /// Starts lerplab, and gives its window the keyboard.
    pub fn open(&self, arguments: &str) -> Window<'_> {
        let mut window = self.start(&mut lerplab_in(self.folder.path(), arguments));
        if let Some(log) = arguments.split(' ').skip_while(|&word| word != "--frames").nth(1) {
            window.log = self.folder.path().join(log);
        }
        window.wait_for_colour("the first frame", WHITE);
        window.focus();
        window
    }

    /// Starts a program, and waits for its window to appear.
    pub fn start(&self, command: &mut Command) -> Window<'_> {
        let before = self.window_ids();
        let process = Process::start(command.env("DISPLAY", &self.display));
        let new_id = || self.window_ids().into_iter().find(|id| !before.contains(id));
        Window { process, desktop: self, id: wait_for("a window", new_id), log: PathBuf::new() }
    }

    fn window_ids(&self) -> Vec<String> {
        let mut search = Command::new("xdotool");
        search.args(["search", "--onlyvisible", "--name", "^lerplab"]);
        let found = search.env("DISPLAY", &self.display).output().expect("xdotool");
        String::from_utf8(found.stdout).unwrap().lines().map(str::to_owned).collect()
    }
}

impl Window<'_> {
    pub fn focus(&self) {
        self.command("windowfocus --sync", "");
    }

    /// An xdotool command that takes the window.
    pub fn command(&self, before: &str, after: &str) -> String {
        self.desktop.xdotool(format!("{before} {} {after}", self.id).trim_end())
    }

    /// Presses the mouse's button here, and keeps it down.
    pub fn press(&self, [x, y]: [usize; 2]) {
        self.command("mousemove --window", &format!("{x} {y} mousedown 1"));
    }

    pub fn click(&self, place: [usize; 2]) {
        self.press(place);
        self.desktop.xdotool("mouseup 1");
    }

    /// Left, top, width and height.
    pub fn geometry(&self) -> [usize; 4] {
        let text = self.command("getwindowgeometry --shell", "");
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| {
            text.lines().find_map(|line| line.strip_prefix(name)).unwrap().parse().unwrap()
        })
    }

    /// The window's pixels of exactly this colour, from Xvfb's frame buffer.
    pub fn pixels(&self, colour: [u8; 3]) -> Vec<(usize, usize)> {
        let [left, top, width, height] = self.geometry();
        let dump = fs::read(self.desktop.folder.path().join("Xvfb_screen0")).unwrap();
        let header =
            |field: usize| u32::from_be_bytes(dump[field * 4..][..4].try_into().unwrap()) as usize;
        let (start, row_bytes) = (header(0) + header(19) * 12, header(12));
        let has_colour = |&(x, y): &(usize, usize)| {
            dump[start + (top + y) * row_bytes + (left + x) * 4..][..3]
                == [colour[2], colour[1], colour[0]]
        };
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(has_colour).collect()
    }

    pub fn wait_for_colour(&self, what: &str, colour: [u8; 3]) {
        wait_for(what, || self.pixels(colour).first().copied());
    }

    /// The mean x of a colour on the field, between the figures and the hint.
    pub fn x_on_field(&self, colour: [u8; 3]) -> Option<usize> {
        let xs = Vec::from_iter(
            self.pixels(colour)
                .into_iter()
                .filter(|&(x, y)| x < 900 && (130..490).contains(&y))
                .map(|pixel| pixel.0),
        );
        (xs.len() > 60).then(|| xs.iter().sum::<usize>() / xs.len())
    }

    pub fn rows(&self, entity: &str) -> Vec<Row> {
        let text = fs::read_to_string(&self.log).unwrap_or_default();
        let row = |line: &str| {
            let cells: Vec<_> = line.trim_end().split(',').collect();
            let number = |index: usize| cells[index].parse().unwrap_or(f32::NAN);
            let pair = |index| [number(index), number(index + 1)];
            (line.ends_with('\n') && cells[1] == entity).then(|| Row {
                time: number(0),
                red: pair(2),
                blue: pair(4),
                green: pair(6),
            })
        };
        text.split_inclusive('\n').filter_map(row).collect()
    }

    pub fn wait_for_row(&self, what: &str, entity: &str, holds: impl Fn(Row) -> bool) -> Row {
        wait_for(what, || self.rows(entity).last().copied().filter(|&row| holds(row)))
    }

    /// Waits until all three squares have stood together for half a second.
    pub fn wait_for_rest(&self) -> [f32; 2] {
        wait_for("the squares to rest", || {
            let rows = self.rows("me");
            let last = *rows.last()?;
            let since = rows
                .iter()
                .rev()
                .take_while(|row| [row.red, row.blue, row.green] == [last.green; 3])
                .last()?;
            (last.time - since.time > 0.5).then_some(last.green)
        })
    }
}
