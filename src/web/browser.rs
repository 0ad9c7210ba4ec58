//! Runs a `Page` in a browser, and exchanges messages with `assets/web/picture.js`.
//!
//! To call a script directly takes `unsafe`. So the messages are JSON, and go through the two calls
//! that miniquad has for a clipboard. The script answers those itself, and the user's clipboard is
//! never touched.

use std::process::ExitCode;
use std::time::Duration;

use macroquad::input::simulate_mouse_with_touch;
use macroquad::miniquad::date;
use macroquad::miniquad::window::{clipboard_get, clipboard_set};
use serde::{Deserialize, Serialize};

use super::address::{Address, Pair};
use super::page::{Page, Report};
use super::refusal::Refusal;
use crate::scene::Command;
use crate::window::{AppRunner, WindowOptions};

/// Unless the reader does something, the page's text changes no faster than this.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The script writes this before `main`, and again whenever it changes.
#[derive(Deserialize)]
struct FromScript {
    pixel_ratio: f32,
    request: Request,
    /// Tells a new request from the last, which stays to be read.
    request_number: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Open(Vec<Pair>),
    /// Changes these settings in what is on show.
    Set(Vec<Pair>),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum ToScript {
    Report(Report),
    BadAddress(Refusal),
    Failure(String),
}

/// Starts the page, and returns at once. The browser then calls for each frame.
pub fn main() -> ExitCode {
    let options = WindowOptions::default();
    macroquad::Window::from_config(options.macroquad_conf(), async move {
        if let Err(error) = run(&options).await {
            send(&ToScript::Failure(format!("{error:#}")));
        }
    });
    ExitCode::SUCCESS
}

async fn run(options: &WindowOptions) -> anyhow::Result<()> {
    // The script knows a tap from a swipe, and sends only a tap as a click.
    simulate_mouse_with_touch(false);

    let FromScript {
        request: Request::Open(pairs) | Request::Set(pairs), mut request_number, ..
    } = receive()?;
    let page = match Address::parse(&pairs).and_then(Page::open) {
        Ok(page) => page,
        Err(refusal) => {
            send(&ToScript::BadAddress(refusal));
            return Ok(());
        }
    };
    let mut runner = AppRunner::new(page, options)?;

    let start = date::now();
    let mut next_report = Duration::ZERO;
    loop {
        let now = Duration::try_from_secs_f64(date::now() - start).unwrap_or_default();
        runner.read_input(now);
        let message = receive()?;
        // miniquad reads the ratio only once, and a browser's zoom changes it.
        runner.input.state.display_scale = Some(message.pixel_ratio);
        if message.request_number != request_number {
            request_number = message.request_number;
            next_report = now;
            if let Err(refusal) = answer(message.request, &mut runner.app) {
                send(&ToScript::BadAddress(refusal));
            }
        }

        let has_commands = !runner.input.commands.is_empty() || !runner.app.commands.is_empty();
        runner.run_app()?;
        if has_commands || now >= next_report {
            next_report = now + REPORT_INTERVAL;
            send(&ToScript::Report(runner.app.report(&runner.input.state)));
        }
        runner.present().await;
    }
}

fn answer(request: Request, page: &mut Page) -> Result<(), Refusal> {
    match request {
        Request::Open(pairs) => page.go_to(Address::parse(&pairs)?)?,
        Request::Set(pairs) => {
            page.commands.extend(Address::parse(&pairs)?.changes.into_iter().map(Command::Set));
        }
    }
    Ok(())
}

fn receive() -> serde_json::Result<FromScript> {
    serde_json::from_str(&clipboard_get().unwrap_or_default())
}

fn send(message: &ToScript) {
    if let Ok(json) = serde_json::to_string(message) {
        clipboard_set(&json);
    }
}
