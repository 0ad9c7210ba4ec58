//! Settings as the picture words them, and which of them are worth showing.

use crate::client::{Buffering, Mode};
use crate::lab::settings::{Change, Group, Setting, Settings};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::world::Motion;

/// The value in force, with its unit.
pub fn value(setting: Setting, settings: &Settings) -> String {
    let lang = settings.lang;
    let text = match (setting, &settings.motion[..]) {
        // A file's path, or a list, is too long for a button.
        (Setting::Motion, [Motion::Recorded(_)]) => return words::FILE.text(lang).to_owned(),
        (Setting::Motion, [_, _, ..]) => return words::MOTIONS.with(lang, settings.motion.len()),
        _ => settings.text_with_unit(setting),
    };
    words::of_value(&text).map_or(text, |phrase| phrase.text(lang).to_owned())
}

/// The value with the setting's name, unless the value speaks for itself.
pub fn describe(setting: Setting, settings: &Settings) -> String {
    let value = match (setting, &settings.motion[..]) {
        // A button has no room for the name, but two panes may differ in nothing else.
        (Setting::Motion, [Motion::Recorded(recording)]) => {
            recording.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
        }
        _ => value(setting, settings),
    };
    match setting {
        Setting::Mode | Setting::SyncHz | Setting::Link | Setting::Movement => value,
        _ => format!("{} {value}", words::of_setting(setting).text(settings.lang)),
    }
}

/// A lane's mode, or the name that a pane or a player was given. Or else the settings that set a
/// pane apart, or a player's number.
pub fn name_of_cell(view: &View) -> String {
    if let Some(mode) = view.lane {
        return mode.to_string();
    }
    let lang = view.settings.lang;
    let own = Settings { lang, ..Settings::default().with(view.own_settings) };
    let first_name = if view.player_number == Some(1) { view.settings.name.as_str() } else { "" };
    let names = [own.title_in_use(), own.caption_in(lang), &own.name];
    let is_pane = !view.scenario.panes.is_empty();
    let mut names = names.into_iter().chain((!is_pane).then_some(first_name));
    match (names.find(|name| !name.is_empty()), view.player_number) {
        (Some(name), _) => name.to_owned(),
        (None, Some(number)) if !is_pane => words::PLAYER.with(lang, number),
        _ => {
            let settings = view.own_settings.iter().map(Change::setting);
            settings.map(|setting| describe(setting, view.settings)).collect::<Vec<_>>().join(", ")
        }
    }
}

/// Whether a setting does anything to what is on show, and is the same in every pane.
pub fn applies(setting: Setting, view: &View) -> bool {
    has_effect(setting, view) && !is_set_by_a_pane(setting, view)
}

fn has_effect(setting: Setting, view: &View) -> bool {
    let settings = view.settings;
    let shows_a_mode = |is_meant: fn(Mode) -> bool| {
        view.shows_blue() && settings.visible_modes().into_iter().any(is_meant)
    };
    match setting {
        Setting::Mode => view.shows_blue() && settings.lanes.is_empty(),
        Setting::BufferMs => shows_a_mode(|mode| mode.buffering() == Buffering::Fixed),
        Setting::Guess => shows_a_mode(|mode| mode.buffering() == Buffering::Adaptive),
        Setting::Velocity => {
            shows_a_mode(|mode| !matches!(mode, Mode::Snap | Mode::Lerp | Mode::Buffered))
        }
        Setting::Reconcile | Setting::InputDelay => shows_a_mode(Mode::predicts),
        // Only the server knows its motions.
        Setting::Motion => view.window.owns_world,
        _ => true,
    }
}

pub fn is_set_by_a_pane(setting: Setting, view: &View) -> bool {
    view.scenario.panes.iter().flatten().any(|change| change.sets(setting))
}

/// What has been changed from its default, for a picture that has no controls to show it.
pub fn describe_changes(view: &View) -> Vec<String> {
    let mut descriptions = Vec::new();
    for setting in Setting::all() {
        let is_notable = match setting {
            // The title row has the mode and the rate, and the link is given by its numbers.
            Setting::Preset | Setting::Mode | Setting::SyncHz | Setting::Link => false,
            // Its default depends on the rate.
            Setting::BufferMs => true,
            _ => setting.group() != Group::Picture && !view.settings.is_at_default(setting),
        };
        // Each screen tells of its own.
        let is_by_screen = view.pairing.is_some() && setting.is_per_player();
        if is_notable && !is_by_screen && applies(setting, view) {
            descriptions.push(describe(setting, view.settings));
        }
    }
    if let Some(trace) = &view.scenario.trace {
        descriptions.push(format!(
            "{} {}",
            words::TRACE.text(view.settings.lang),
            trace.file_name()
        ));
    }
    descriptions
}

/// For a label that stands alone.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
