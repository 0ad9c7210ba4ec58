//! What an address opens, and that the page's own address opens the same again.

use std::collections::BTreeMap;

use glam::vec2;

use super::address::{Address, Pair};
use super::page::{Page, Report};
use crate::client::Mode;
use crate::lab::settings::{Change, Lang, Setting, Step};
use crate::scene::Command;
use crate::window::{App, FrameInput};

fn pairs(address: &str) -> Vec<Pair> {
    let parts =
        address.split_terminator('&').map(|part| part.split_once('=').unwrap_or((part, "")));
    parts.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

/// What is on show once the address has been opened, and these commands given.
fn report_after(address: &[Pair], commands: &[Command]) -> anyhow::Result<Report> {
    let mut page = Page::open(Address::parse(address)?)?;
    let mut input = FrameInput::default();
    input.size = vec2(940.0, 630.0);
    page.frame(&mut input)?;
    for command in commands {
        if *command == Command::Back {
            assert!(page.go_back());
        } else {
            input.commands = vec![command.clone()];
        }
        page.frame(&mut input)?;
    }
    Ok(page.report(&input.state))
}

#[test]
fn an_address_opens_its_lesson_language_theme_and_settings() {
    let report = report_after(&pairs("lesson=5&lang=ja&theme=light"), &[]).unwrap();
    assert_eq!([report.lang, report.theme], ["ja", "light"]);
    assert_eq!(report.transcript.title, "ジッタで速さにむらが出る");

    let report = report_after(&pairs("lesson=5&jitter=0&at=9"), &[]).unwrap();
    assert_eq!(report.transcript.figures, ["Wobble 0.0 %"]);
    assert!(report.transcript.caption.starts_with("Drag the"));
}

#[test]
fn the_address_follows_what_is_done_and_opens_the_same_again() {
    let set = Command::Set;
    let cases = [
        ("", vec![], "lesson=1"),
        (
            "Lesson=2&SYNC-HZ=10&trails=false&markers",
            vec![],
            "lesson=2&sync_hz=10&trails=false&markers=true",
        ),
        ("lesson=4&at=5", vec![set(Change::SyncHz(3))], "lesson=4&sync_hz=3&at=5"),
        // The lesson starts with this value, and would change it.
        ("lesson=16&at=15", vec![set(Change::Rewind(false))], "lesson=16&rewind=false&at=15"),
        ("lesson=2&latency=9&lang=ja", vec![Command::NextLesson], "lesson=3&lang=ja"),
        ("lesson=2&latency=9&lang=ja", vec![Command::Back], "play&lang=ja"),
        ("lesson=9", vec![Command::Back, Command::NextLesson], "lesson=9"),
        (
            "play&mode=snap",
            vec![set(Change::Lang(Lang::Ja)), Command::NextLesson],
            "lesson=1&lang=ja",
        ),
        (
            "play&latency=120",
            vec![set(Change::Mode(Mode::Predict))],
            "play&mode=predict&latency=120",
        ),
        ("play", vec![set(Change::Latency(0.0))], "play&link=article&latency=0"),
        ("play&latency=5", vec![set(Change::Latency(0.0))], "play&link=none"),
        (
            "play&keys=none:1,right:1&player=keys=none:1,left:1,latency=150&screen=2&at=1.9",
            vec![],
            "play&keys=none:1,right:1&player=keys=none:1,left:1,latency=150&screen=2&at=1.9",
        ),
        ("play&preset=4", vec![set(Change::SyncHz(20))], "play&preset=4&sync_hz=20"),
        (
            "play&pane=mode=lerp&pane=mode=predict&keys=none:1,down+left:1&at=1.5",
            vec![Command::Step(Setting::Trails, Step::Up)],
            "play&pane=mode=lerp&pane=mode=predict&keys=none:1,down+left:1&trails=true&at=1.5",
        ),
    ];
    for (address, commands, expected) in cases {
        let report = report_after(&pairs(address), &commands).unwrap();
        assert_eq!(report.address, pairs(expected));

        let reopened = report_after(&report.address, &[]).unwrap();
        assert_eq!(reopened.address, report.address);
        if expected.contains("at=") {
            assert_eq!(reopened, report);
        }
    }
}

#[test]
fn a_bad_address_is_refused_with_its_cause() {
    for (address, cause) in [
        ("lesson=99", "lesson: `99` is not a whole number from 1 to 17"),
        ("lesson=0", "lesson: `0` is not a whole number from 1"),
        ("lesson", "lesson: `` is not"),
        ("lesson=2&play", "not both"),
        ("play&latency=1e9", "latency: `1e9` is not a number from 0 to 2000"),
        ("play&mode=<b>", "`<b>` is not one of snap, "),
        ("colour=red", "`colour` is not a setting"),
        ("bots=2", "bots cannot be set in a lesson"),
        ("play&at=2", "at needs a lesson"),
        ("play&bots=1000", "at most 8 bots"),
        ("play&keys=right:9999", "at most 30 s"),
        ("play&keys=sideways:1", "`sideways` is not a key"),
        ("play&pane=mode=lerp", "there must be 2 to 6 panes"),
        ("play&screen=3", "this run has only 2"),
        ("lesson=2&screen=2", "this run has only 1"),
        ("play&player=keys=right:99", "at most 30 s"),
        ("play&player&player&player&player", "at most 4 players"),
        ("play&motion=../secret.csv", "no files are available"),
        ("play&trace=ping.txt", "`trace` is not a setting"),
    ] {
        let error = report_after(&pairs(address), &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{address}: {error}");
    }
}

#[test]
#[ignore = "tests/web/page.test.js runs it, with the figures that a browser showed"]
fn the_desktop_has_the_figures_that_the_page_had() {
    let json = std::env::var("LERPLAB_PAGE_FIGURES").unwrap();
    let figures_by_address: BTreeMap<String, Vec<String>> = serde_json::from_str(&json).unwrap();
    assert!(!figures_by_address.is_empty());
    for (address, figures) in figures_by_address {
        assert_eq!(
            report_after(&pairs(&address), &[]).unwrap().transcript.figures,
            figures,
            "{address}"
        );
    }
}
