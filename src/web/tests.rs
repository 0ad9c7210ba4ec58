//! What an address opens, that the page's own address opens the same again, and the page on a phone.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::{Vec2, vec2};
use macroquad::miniquad::KeyCode;
use strum::VariantArray;

use super::address::{Address, Pair};
use super::page::{Page, Report};
use super::refusal::Refusal;
use crate::client::Mode;
use crate::lab::scenario::LESSON_COUNT;
use crate::lab::settings::{Change, Lang, Setting, Step};
use crate::net::link::NamedLink;
use crate::scene::tests::tidy::{PHONE_SIZES, assert_scene_is_tidy};
use crate::scene::{Command, Control, MoreTab, Shape, palette};
use crate::window::App;
use crate::window::tests::user::User;

fn pairs(address: &str) -> Vec<Pair> {
    let parts =
        address.split_terminator('&').map(|part| part.split_once('=').unwrap_or((part, "")));
    parts.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl User<Page> {
    fn at(address: &[Pair]) -> Result<Self, Refusal> {
        Ok(Self::of(Page::open(Address::parse(address)?)?))
    }

    fn on_phone(address: &str, size: Vec2) -> Self {
        let mut user = Self::at(&pairs(address)).unwrap();
        user.input.size = size;
        user.let_grow();
        user
    }

    /// The page gives the picture the height that it asks for.
    fn let_grow(&mut self) {
        self.wait(0.0);
        self.input.size.y = self.input.size.y.max(self.report().min_height_px);
        self.wait(0.0);
    }

    fn report(&self) -> Report {
        self.app.report(&self.input.state)
    }

    fn controls(&self) -> impl Iterator<Item = (Vec2, &Control)> {
        let size = self.input.size.as_uvec2();
        let rows = (0..size.y).step_by(8);
        let pixels =
            rows.flat_map(move |y| (0..size.x).step_by(8).map(move |x| vec2(x as f32, y as f32)));
        pixels.filter_map(|pixel| Some((pixel, self.scene.control_at(pixel)?)))
    }

    fn place_of(&self, command: &Command) -> Option<Vec2> {
        let mut controls = self.controls();
        Some(controls.find(|(pixel, it)| it.command(*pixel).as_ref() == Some(command))?.0)
    }

    fn has_arrows(&self) -> bool {
        self.controls().any(|(_, control)| matches!(control, Control::Arrow(..)))
    }

    /// In pixels, of each blue square that is drawn whole.
    fn blue_widths(&self) -> Vec<f32> {
        let widths = self.scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Rect(area, palette::BLUE) if (area.width() - area.height()).abs() < 0.01 => {
                Some(area.width())
            }
            _ => None,
        });
        widths.collect()
    }
}

/// What is on show once the address has been opened, and these commands given.
fn report_after(address: &[Pair], commands: &[Command]) -> Result<Report, Refusal> {
    let mut user = User::at(address)?;
    for command in commands {
        if *command == Command::Back {
            assert!(user.app.go_back());
        } else {
            user.ask(command.clone());
        }
    }
    user.wait(0.0);
    Ok(user.report())
}

#[test]
fn an_address_opens_its_lesson_language_and_settings() {
    let report = report_after(&pairs("lesson=5&lang=ja&theme=light"), &[]).unwrap();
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
            "lesson=2&sync-hz=10&trails=false&markers",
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
            "lesson=9&jitter=60&at=16",
            vec![set(Change::Link(NamedLink::None))],
            "lesson=9&latency=0&jitter=0&at=16",
        ),
        (
            "play&bots=2&mode=snap&latency=9",
            vec![
                Command::NextLesson,
                Command::NextLesson,
                set(Change::Lang(Lang::Ja)),
                Command::Back,
            ],
            "play&bots=2&mode=snap&latency=9&lang=ja",
        ),
        ("play&bots=1&parked&start=[300,200]", vec![], "play&bots=1&parked=true&start=[300,200]"),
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
fn whatever_buttons_are_pressed_the_address_opens_the_same_run() {
    let mut rng = fastrand::Rng::with_seed(1);
    let settings = Vec::from_iter(Setting::all());
    for address in ["lesson=4", "lesson=8", "lesson=9", "lesson=16", "play&keys=none:9,right:4"] {
        let mut user = User::at(&pairs(&format!("{address}&at=12"))).unwrap();
        for _ in 0..20 {
            let step = if rng.bool() { Step::Up } else { Step::Down };
            user.ask(Command::Step(*rng.choice(&settings).unwrap(), step));
            let report = user.report();
            assert_eq!(report_after(&report.address, &[]).unwrap(), report);
        }
    }
}

#[test]
fn a_name_that_means_nothing_here_is_ignored_and_named_until_the_reader_goes_on() {
    let address = pairs(&format!("trk={}&lesson=5&latancy=9&trace=ping.txt", "x".repeat(9000)));
    let report = report_after(&address, &[]).unwrap();
    assert_eq!(report.address, pairs("lesson=5"));
    assert_eq!(report.ignored, ["trk", "latancy", "trace"]);
    assert!(report_after(&address, &[Command::NextLesson]).unwrap().ignored.is_empty());
}

#[test]
fn each_of_several_quick_presses_of_next_is_reported() {
    let mut user = User::at(&[]).unwrap();
    user.input.commands = vec![Command::NextLesson; 3];
    for number in 2..=4 {
        user.app.frame(&mut user.input).unwrap();
        assert_eq!(user.report().address, pairs(&format!("lesson={number}")));
    }
}

#[test]
fn a_bad_address_is_refused_with_its_cause_in_both_languages() {
    for (address, english, japanese) in [
        ("lesson=99", "lesson: `99` is not a whole number from 1 to 21", "1 から 21 まで"),
        ("lesson=0", "lesson: `0` is not a whole number from 1", "1 から"),
        ("lesson", "lesson: `` is not", "整数"),
        ("lesson=2&play", "not both", "併用できません"),
        ("play&latency=1e9", "latency: `1e9` is not a number from 0 to 2000", "0 から 2000"),
        ("play&mode=<b>", "`<b>` is not one of snap, ", "snap、lerp"),
        ("bots=2", "bots: a lesson cannot have it", "play と一緒に"),
        ("play&at=2", "at: it needs a lesson", "レッスンか keys"),
        ("play&bots=1000&seed=2", "bots: the page has room for at most 8", "0 から 8"),
        ("play&bots=x", "bots: `x` is not", "bots に"),
        ("play&start=[9000,1]", "start: `9000,1` is not a place", "480,270"),
        ("play&keys=right:9999", "at most 30 s", "30 秒まで"),
        ("play&keys=sideways:1", "`sideways` is not a key", "keys に"),
        ("play&pane=mode=lerp", "there must be 2 to 6 panes", "2 個から 6 個"),
        ("play&screen=3", "this run has only 2", "プレイヤーの番号"),
        ("lesson=2&screen=2", "this run has only 1", "screen に"),
        ("play&player=keys=right:99", "at most 30 s", "player に"),
        ("play&player&player&player&player", "at most 4 players", "3 人分まで"),
        ("play&motion=cra", "cra: it is not car or ball", "none、car、ball"),
        (&format!("title={}", "あ".repeat(2001)), "longer than 2000", "2000 文字まで"),
    ] {
        let Refusal { en, ja } = report_after(&pairs(address), &[]).unwrap_err();
        assert!(en.contains(english) && ja.contains(japanese), "{address}: {en} {ja}");
    }
}

#[test]
fn a_link_that_is_down_says_so_and_its_players_keep_their_names() {
    let mut user = User::at(&pairs("play")).unwrap();
    user.ask(Command::Set(Change::Loss(100.0)));
    for seconds in [2.0, 12.0] {
        user.wait(seconds);
        assert!(user.shows("the link is down") && user.shows("ping – ms"));
    }
    user.ask(Command::Set(Change::Loss(0.0)));
    user.wait(2.0);
    assert!(!user.shows("down") && user.shows("player2") && !user.shows("player3"));
}

#[test]
fn on_a_small_phone_each_lesson_fits_and_next_and_back_stand_still() {
    let size = vec2(375.0, 517.0);
    let mut places = Vec::new();
    for number in 2..=LESSON_COUNT {
        let user = User::on_phone(&format!("lesson={number}&at=9"), size);
        assert_eq!(user.input.size, size);
        places.push(user.place_of(&Command::PreviousLesson).unwrap());
        if number < LESSON_COUNT {
            assert!(user.has_arrows() && user.place_of(&Command::NextLesson).is_some());
            assert!(user.blue_widths().iter().any(|&width| width >= 11.0), "lesson {number}");
        }
        // Its captions speak of the timeline.
        assert!(number != 14 || user.shows("ack, coming down"));
    }
    assert!(places.iter().all(|&place| place == places[0]), "{places:?}");
}

#[test]
fn on_a_phone_every_view_can_be_read_played_and_left() {
    for (address, blues, words) in [
        ("play", 2, ""),
        ("play&lanes", Mode::ALL.len(), "extrapolate"),
        ("play&pane=mode=lerp&pane=mode=predict&pane=link=4g", 3, ""),
        ("play&timeline&lag_bar&plots&diagram", 2, "P = "),
        ("play&details", 2, "fps"),
        ("play&clean", 2, ""),
        ("play&hud=false", 2, ""),
        ("play&screen=1&bots=2", 1, ""),
        ("play&keys=none:1,right:2,down:1", 1, ""),
        ("lesson=6&details&lag_bar", 2, "fps"),
        ("lesson=5&lanes", Mode::ALL.len(), "extrapolate"),
    ] {
        for (size, lang) in PHONE_SIZES.into_iter().zip(["en", "ja", "en"]) {
            let mut user = User::on_phone(&format!("{address}&lang={lang}"), size);
            user.app.commands.push_back(Command::Seek(Duration::from_secs(2)));
            user.hold(KeyCode::Left, 0.8);
            user.let_grow();
            let context = format!("in {address} at {size}");
            let may_shorten = false;
            assert_scene_is_tidy(&user.scene, user.input.size, may_shorten, &context);
            assert!(user.report().min_height_px <= user.input.size.y, "{context}");
            let readable = user.blue_widths().into_iter().filter(|&width| width >= 14.0);
            assert!(readable.count() >= blues, "{context}: {:?}", user.blue_widths());
            assert!(user.has_arrows() && (lang == "ja" || user.shows(words)), "{context}");
            assert!(user.place_of(&Command::ShowMore(Some(MoreTab::Link))).is_some(), "{context}");

            for &tab in MoreTab::VARIANTS {
                user.input.size = size;
                user.input.state.more = Some(tab);
                user.wait(0.0);
                assert_scene_is_tidy(&user.scene, size, may_shorten, &context);
                assert!(user.place_of(&Command::ShowMore(None)).is_some(), "{context}");
            }
        }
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
