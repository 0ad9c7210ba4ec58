//! The built-in lessons: their form here, and in `facts.rs` all that their captions state.

mod facts;
mod two_screens;

use std::cell::RefCell;
use std::ops::Range;

use super::*;
use crate::lab::scenario::built_in_lessons;
use crate::lab::settings::{Change, Lang};
use crate::measure::Figure;
use crate::scene::{Shape, palette};

/// One pane, or one screen, in one frame.
#[derive(Clone, Debug)]
struct Seen {
    seconds: f64,
    green: Vec2,
    red: Vec2,
    blue: Vec2,
    /// Where the first of the other entities is drawn.
    other: Vec2,
    blue_speed: f32,
    /// The lesson's figure, as it is shown. Hits are the first of their two numbers.
    figure: f64,
    delay_ms: f64,
    t: f64,
    /// Whether a snapshot arrived in this frame.
    has_snapshot: bool,
    is_key_down: bool,
    /// Whether the wall leaves the other player in sight.
    has_sight: bool,
}

/// A lesson that has been played through.
struct Played {
    scenario: Scenario,
    /// For each pane, its frames from the lesson's start.
    panes: Vec<Vec<Seen>>,
    /// The captions that no test has asked for yet.
    unchecked: RefCell<Vec<String>>,
}

fn lesson(name: &str) -> Scenario {
    let mut lessons = built_in_lessons().unwrap().into_iter();
    lessons.find(|(file, _)| file.ends_with(name)).unwrap().1
}

/// Each caption, with the seconds of the run in which it is on show.
fn captions(scenario: &Scenario, lang: Lang) -> Vec<(String, Range<f64>)> {
    let Range { start, end } = scenario.played_time();
    let mut captions: Vec<(String, Range<f64>)> = Vec::new();
    for (at, settings) in scenario.stages() {
        let at = at.max(start).as_secs_f64();
        let text = settings.caption_in(lang).to_owned();
        match captions.last_mut() {
            Some((last, _)) if *last == text => continue,
            Some((_, time)) => time.end = at,
            None => {}
        }
        captions.push((text, at..end.as_secs_f64()));
    }
    captions
}

fn play(scenario: &Scenario) -> Vec<Vec<Seen>> {
    let mut panes = PaneSet::new(scenario.clone(), 60);
    let mut seen = vec![Vec::new(); panes.panes.len().max(scenario.player_count())];
    let window = host();
    while !panes.first().has_ended() {
        panes.step(&[]);
        if panes.time() < scenario.played_time().start {
            continue;
        }
        for (frames, view) in seen.iter_mut().zip(View::for_panes(&panes, CLIP, &window)) {
            let Some(frame) = view.history.newest_first().next() else { continue };
            let number = |figure: Figure| {
                figure.value(&view).split(' ').next().unwrap().parse().unwrap_or(f64::NAN)
            };
            let mut events = view.client.events().iter();
            let other = view.screen.unwrap().others().next().and_then(|id| view.blue(id));
            frames.push(Seen {
                seconds: frame.time.0,
                green: frame.green.position,
                red: frame.red.position,
                blue: frame.blue.position,
                other: other.map_or(Vec2::NAN, |other| other.position),
                blue_speed: frame.blue.speed,
                figure: number(scenario.lesson.figure.unwrap()),
                delay_ms: number(Figure::Delay),
                t: number(Figure::Blend),
                has_snapshot: events
                    .any(|event| matches!(event, crate::client::Event::Snapshot(_))),
                is_key_down: view.client.session().unwrap().own.arrows != Default::default(),
                has_sight: view.meters.sight.has_sight,
            });
        }
    }
    // The one that the lesson is about comes last.
    if scenario.player_count() > 1 {
        seen.reverse();
    }
    seen
}

impl Played {
    fn new(name: &str) -> Self {
        let scenario = lesson(name);
        let texts = captions(&scenario, Lang::En).into_iter().map(|(text, _)| text);
        Self { panes: play(&scenario), unchecked: RefCell::new(texts.collect()), scenario }
    }

    fn within(&self, time: Range<f64>) -> Vec<Vec<Seen>> {
        let is_within = |seen: &&Seen| time.contains(&seen.seconds);
        self.panes.iter().map(|frames| frames.iter().filter(is_within).cloned().collect()).collect()
    }

    /// Each pane's frames while the caption with these words is on show.
    fn panes_during(&self, words: &str) -> Vec<Vec<Seen>> {
        let all = captions(&self.scenario, Lang::En);
        let (text, time) = all.into_iter().find(|(text, _)| text.contains(words)).expect(words);
        self.unchecked.borrow_mut().retain(|unchecked| *unchecked != text);
        self.within(time)
    }

    /// The same of the last pane alone.
    fn during(&self, words: &str) -> Vec<Seen> {
        self.panes_during(words).pop().unwrap()
    }

    /// Each pane's frames in one of the marked moments.
    fn moment(&self, index: usize) -> Vec<Vec<Seen>> {
        let time = &self.scenario.lesson.moments[index].time;
        self.within(time.start.as_secs_f64()..time.end.as_secs_f64())
    }

    /// For the caption with these words, each pane's mean figure at each of the control's choices.
    fn figures_by_choice(&self, words: &str) -> Vec<Vec<f64>> {
        self.during(words);
        let mut figures = vec![Vec::new(); self.panes.len()];
        for choice in &self.scenario.lesson.control.as_ref().unwrap().choices {
            for (means, frames) in figures.iter_mut().zip(self.with(choice)) {
                // On a slower link, the first frames may come before the first measurement.
                let later_half = &frames[frames.len() / 2..];
                means.push(mean(later_half, |seen| seen.figure));
            }
        }
        figures
    }

    fn with(&self, choice: &Change) -> Vec<Vec<Seen>> {
        let mut scenario = self.scenario.clone();
        scenario.adjust(choice.clone());
        play(&scenario)
    }
}

impl Drop for Played {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(*self.unchecked.borrow(), [""; 0], "nothing checks these captions");
        }
    }
}

fn mean(frames: &[Seen], value: impl Fn(&Seen) -> f64) -> f64 {
    frames.iter().map(value).sum::<f64>() / frames.len() as f64
}

/// How long it takes to watch these seconds of a lesson's run.
fn watching_seconds(scenario: &Scenario, time: &Range<f64>) -> f64 {
    let milliseconds = (time.start * 1000.0) as u64..(time.end * 1000.0) as u64;
    milliseconds.map(|ms| 0.001 / scenario.lesson.speed_at(Duration::from_millis(ms))).sum()
}

fn lessons_with_a_run() -> Vec<(String, Scenario)> {
    let mut lessons = built_in_lessons().unwrap();
    let (_, ending) = lessons.pop().unwrap();
    assert!(ending.lesson.recommendations.len() >= 4);
    lessons
}

#[test]
fn each_lesson_has_a_figure_from_its_first_frame_a_control_and_a_slowed_moment() {
    for (name, scenario) in lessons_with_a_run() {
        let mut cells = play(&scenario);
        // Of two screens, the other need not show it.
        cells.drain(..scenario.player_count() - 1);
        for seen in cells.concat() {
            assert!(seen.figure.is_finite(), "{name} has no figure at {} s", seen.seconds);
        }
        let lesson = &scenario.lesson;
        let control = lesson.control.as_ref().expect(&name);
        let last_pane = PaneSet::new(scenario.clone(), 60).panes.pop().unwrap();
        let in_force = last_pane.player().settings().get(control.setting);
        assert!(control.choices.contains(&in_force), "{name} cannot be put back to {in_force}");

        assert!(!lesson.moments.is_empty(), "{name}");
        for moment in &lesson.moments {
            let time = moment.time.start.as_secs_f64()..moment.time.end.as_secs_f64();
            assert!(moment.speed <= 0.3 && watching_seconds(&scenario, &time) > 1.9, "{name}");
            assert_eq!(moment.label.english.is_empty(), moment.label.japanese.is_empty(), "{name}");
        }
    }
}

#[test]
fn each_caption_is_in_both_languages_with_time_to_read_it_and_to_watch() {
    const WORDS_PER_MINUTE: f64 = 170.0;
    const CHARACTERS_PER_SECOND: f64 = 6.0;
    let mut hurried = Vec::new();
    for (name, scenario) in built_in_lessons().unwrap() {
        let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| captions(&scenario, lang));
        assert_eq!(english.len(), japanese.len(), "{name}");
        for ((english, time), (japanese, _)) in english.into_iter().zip(japanese) {
            let for_words = english.split(' ').count() as f64 / WORDS_PER_MINUTE * 60.0;
            let for_characters = japanese.chars().count() as f64 / CHARACTERS_PER_SECOND;
            let seconds = watching_seconds(&scenario, &time);
            if seconds < for_words.max(for_characters) {
                hurried.push(format!("{seconds:.2} s: {english} {japanese}"));
            }
        }
    }
    assert!(hurried.is_empty(), "{hurried:#?}");
}

/// A reader may pause anywhere, and drag the slider there.
#[test]
fn each_control_moves_its_figure_in_one_direction_at_every_moment() {
    for (name, scenario) in lessons_with_a_run() {
        let lesson = Played::new(&name);
        lesson.unchecked.take();
        let choices = &scenario.lesson.control.as_ref().unwrap().choices;
        let runs = Vec::from_iter(choices.iter().map(|it| lesson.with(it).pop().unwrap()));
        let [first, last] = [&runs[0], &runs[runs.len() - 1]].map(|run| mean(run, |at| at.figure));
        let direction = if last < first { -1.0 } else { 1.0 };

        for index in 0..runs[0].len() {
            let figures = Vec::from_iter(runs.iter().map(|run| run[index].figure));
            let is_one_way = figures.is_sorted_by(|a, b| a * direction <= b * direction);
            assert!(is_one_way, "{name} at {:.2} s: {figures:?}", runs[0][index].seconds);
        }
    }
}

#[test]
fn a_mode_is_named_in_a_caption_before_it_is_on_show_and_the_japanese_has_no_other_english() {
    const SYMBOLS: [&str; 6] = ["ms", "Hz", "B", "s", "P", "t"];
    let latin_words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let tour = ShownIn::Lab { speed: 1.0, is_paused: false, is_driven: false, is_tour: true };
    let mut named = [Vec::new(), Vec::new()];
    for (name, mut scenario) in built_in_lessons().unwrap() {
        for (words, lang) in named.iter_mut().zip([Lang::En, Lang::Ja]) {
            words.extend(captions(&scenario, lang).iter().flat_map(|(text, _)| latin_words(text)));
        }
        scenario.override_setting(Change::Lang(Lang::Ja));
        let mut panes = PaneSet::new(scenario, 60);
        while !panes.first().has_ended() {
            panes.go_to(panes.time() + Duration::from_millis(300), |panes| panes.step(&[]));
            for word in latin_words(&text_of(&picture(WINDOW_SIZE, &panes, tour, &host()))) {
                let is_mode = word.parse::<crate::client::Mode>().is_ok();
                let is_known = is_mode && named.iter().all(|words| words.contains(&word));
                assert!(is_known || SYMBOLS.contains(&word.as_str()), "{word} in {name}");
            }
        }
    }
}

#[test]
fn the_ending_leads_to_the_lessons_that_teach_what_it_recommends() {
    let lessons = built_in_lessons().unwrap();
    let taught = lesson("what-to-use").lesson.recommendations.into_iter().map(|row| {
        let (name, _) = &lessons[row.lesson.unwrap() - 1];
        (row.technique.english.to_lowercase(), name[3..].replace('-', " "))
    });
    for (technique, name) in taught {
        assert!(technique.contains(&name), "{technique} leads to {name}");
    }
}

#[test]
fn the_timeline_of_inputs_shows_the_ack_that_the_client_has_and_counts_the_rest_as_pending() {
    let mut panes = PaneSet::new(lesson("reconciliation"), 60);
    for ms in (1700..3400).step_by(50) {
        panes.go_to(Duration::from_millis(ms), |panes| panes.step(&[]));
        let prediction = &panes.first().player().client.session().unwrap().own.predict.prediction;
        let text = text_of(&picture(CLIP_SIZE, &panes, CLIP, &host()));
        let pending = prediction.pending().len();
        for expected in [
            format!("|ack {}|", prediction.first_pending() - 1),
            format!("|+ {pending} pending inputs|"),
        ] {
            assert!(text.contains(&expected), "{expected} is not in {text}");
        }
    }
}

#[test]
fn a_timeline_has_a_buffer_only_in_a_mode_that_has_one() {
    assert!(!text_at(1.0, "timeline = true").contains("|buffer|"));
    assert!(text_at(1.0, "timeline = true\nmode = 'adaptive'").contains("|buffer|"));
}

#[test]
fn a_marked_square_that_jumps_gets_an_arrow() {
    let mut panes = PaneSet::new(lesson("authority"), 60);
    let [before, after] = [10_600, 10_900].map(|ms| {
        panes.go_to(Duration::from_millis(ms), |panes| panes.step(&[]));
        let shapes = picture(CLIP_SIZE, &panes, CLIP, &host()).shapes;
        shapes.iter().filter(|shape| matches!(shape, Shape::Polygon(_, palette::NOTICE))).count()
    });
    // The pointer, and then a line and its head as well.
    assert_eq!([before, after], [1, 3]);
}
