//! Runs a `Page` in a browser, and exchanges messages with `assets/web/page.js`.
//!
//! To call a script directly takes `unsafe`. So the messages are JSON, and go through the two calls
//! that miniquad has for a clipboard. The script answers those itself, and the user's clipboard is
//! never touched.

use std::process::ExitCode;
use std::time::Duration;

use macroquad::miniquad::date;
use macroquad::miniquad::window::{clipboard_get, clipboard_set};
use serde::{Deserialize, Serialize};

use super::address::{Address, Pair};
use super::page::{Page, Report};
use crate::window::{AppRunner, WindowOptions};

/// The page's text changes no faster than this.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The script writes this before `main`, and again whenever the pixel ratio changes.
#[derive(Deserialize)]
struct FromScript {
    address: Vec<Pair>,
    pixel_ratio: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum ToScript {
    Report(Report),
    BadAddress(String),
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
    let page = match open_page(&receive()?.address) {
        Ok(page) => page,
        Err(error) => {
            send(&ToScript::BadAddress(error.to_string()));
            return Ok(());
        }
    };
    let mut runner = AppRunner::new(page, options)?;

    let start = date::now();
    let mut next_report = Duration::ZERO;
    loop {
        let now = Duration::try_from_secs_f64(date::now() - start).unwrap_or_default();
        runner.read_input(now);
        // miniquad reads the ratio only once, and a browser's zoom changes it.
        runner.input.state.display_scale = receive()?.pixel_ratio;
        runner.run_app()?;
        if now >= next_report {
            next_report = now + REPORT_INTERVAL;
            send(&ToScript::Report(runner.app.report(&runner.input.state)));
        }
        runner.present().await;
    }
}

fn open_page(pairs: &[Pair]) -> anyhow::Result<Page> {
    Page::open(Address::parse(pairs)?)
}

fn receive() -> serde_json::Result<FromScript> {
    serde_json::from_str(&clipboard_get().unwrap_or_default())
}

fn send(message: &ToScript) {
    if let Ok(json) = serde_json::to_string(message) {
        clipboard_set(&json);
    }
}
