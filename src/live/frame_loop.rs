//! Opens a window on the desktop, and runs an `App` in it by the real clock.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::bail;

use super::interrupt::Interrupt;
use super::pacer::Pacer;
use super::placement::{move_to_slot, scale_to_display};
use super::run_saver::RunSaver;
use crate::scene::font_for;
use crate::window::{App, AppRunner, WindowOptions};

/// After a longer sleep, the keys that macroquad collected before it are too old to act on.
const MAX_INPUT_AGE: Duration = Duration::from_millis(20);

/// Opens a window, then makes the app, and runs it until the window closes.
pub fn run_window<A: App>(
    options: WindowOptions,
    make_app: impl FnOnce() -> anyhow::Result<A> + 'static,
) -> anyhow::Result<()> {
    let interrupt = Interrupt::on_ctrl_c()?;
    let conf = options.macroquad_conf();
    open_window(conf, async move { run_frames(make_app()?, &options, &interrupt).await })
}

async fn run_frames(
    app: impl App,
    options: &WindowOptions,
    interrupt: &Interrupt,
) -> anyhow::Result<()> {
    // Loading the Japanese font takes several frames' time, which would stall a later key press.
    std::thread::spawn(|| font_for('あ'));

    let mut runner = AppRunner::new(app, options)?;
    if !options.is_fullscreen {
        scale_to_display();
        if let Some(slot) = options.slot {
            move_to_slot(slot);
        }
    }

    let start = Instant::now();
    let mut pacer = Pacer::new(options.fps);
    let mut run_saver = RunSaver::default();
    loop {
        runner.read_input(start.elapsed());
        runner.input.is_closing |= interrupt.is_raised();
        run_saver.handle_commands(&mut runner.input);
        runner.run_app()?;
        run_saver.update(&mut runner.input, runner.app.lang());
        if runner.input.is_closing && run_saver.close(&mut runner.input)? {
            return Ok(());
        }
        runner.present().await;

        if runner.was_resized_or_refocused() {
            pacer.look_for_vsync_again();
        }
        let sleep_time = pacer.sleep_time(start.elapsed());
        std::thread::sleep(sleep_time);
        if sleep_time > MAX_INPUT_AGE {
            // The only way to have macroquad collect keys again is to finish another frame.
            runner.present().await;
        }
    }
}

/// Runs `main` in a new window, and returns its result.
///
/// macroquad panics when it cannot open a window. So a panic before `main` starts is silenced and
/// returned as an error. A later one is a real panic, and is passed on.
fn open_window(
    conf: macroquad::conf::Conf,
    main: impl Future<Output = anyhow::Result<()>> + 'static,
) -> anyhow::Result<()> {
    let usual_panic_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));

    // macroquad takes a future that returns nothing, so the result leaves through a cell. The cell
    // is empty until the window has opened.
    let result = Rc::new(Cell::new(None));
    let shared_result = Rc::clone(&result);
    let future = async move {
        panic::set_hook(usual_panic_hook);
        shared_result.set(Some(Ok(())));
        let main_result = main.await;
        shared_result.set(Some(main_result));
    };
    let run = AssertUnwindSafe(|| macroquad::Window::from_config(conf, future));

    let Err(payload) = panic::catch_unwind(run) else {
        return result.take().unwrap_or(Ok(()));
    };
    let has_opened = result.take().is_some();
    if has_opened {
        panic::resume_unwind(payload);
    }
    // The panic's message is all that macroquad tells.
    let message = match payload.downcast_ref::<String>() {
        Some(message) => message.as_str(),
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    };
    if message.contains("XOpenDisplay") {
        bail!(
            "cannot open a window: there is no display ({}); sim, render and --role server need none",
            display_name()
        );
    }
    bail!("cannot open a window: {NO_OPENGL_ADVICE}")
}

const NO_OPENGL_ADVICE: &str = if cfg!(windows) {
    "OpenGL 2 is not available; update the graphics driver, or leave Remote Desktop"
} else if cfg!(target_os = "macos") {
    "OpenGL is not available, as over ssh"
} else {
    "there is no display with OpenGL, or a library is missing (on Debian: libgl1 libxi6 libxkbcommon0)"
};

fn display_name() -> String {
    match std::env::var("DISPLAY") {
        Ok(name) => format!("DISPLAY is `{name}`"),
        Err(_) => "DISPLAY is not set".to_owned(),
    }
}
