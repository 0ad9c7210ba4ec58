//! A flag for every setting, made from the setting's `spec`.

use anyhow::bail;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, Error, FromArgMatches};

use super::flags::PositionFlags;
use crate::lab::settings::{Change, Group, Setting, Settings, ValueKind};
use crate::logs::{Files, Folder, PositionOptions};
use crate::world::Motion;

pub const LINK_HEADING: &str = "Simulated link, in each direction";
pub const WORLD_HEADING: &str = "The server's world";

/// The flags of the picture's settings, which only a command that draws takes.
pub type PictureSettingFlags = SettingFlags<true>;
/// The flags of all the other settings.
pub type RunSettingFlags = SettingFlags<false>;

/// clap finds a set of flags by its type, so the choice of set is a type parameter.
#[derive(Default)]
pub struct SettingFlags<const IS_PICTURE: bool> {
    /// The settings that were given, in the order in which they apply.
    pub changes: Vec<Change>,
}

impl<const IS_PICTURE: bool> SettingFlags<IS_PICTURE> {
    fn settings() -> impl Iterator<Item = Setting> {
        // Commands that draw nothing take `--screen` too, so it stands with `--player`.
        let all = Setting::all().filter(|&setting| setting != Setting::Screen);
        all.filter(|setting| (setting.group() == Group::Picture) == IS_PICTURE)
    }
}

impl<const IS_PICTURE: bool> clap::Args for SettingFlags<IS_PICTURE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().flat_map(flags_for))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const IS_PICTURE: bool> FromArgMatches for SettingFlags<IS_PICTURE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut changes = Vec::new();
        for setting in Self::settings() {
            changes.extend(read_flag(setting, matches)?);
        }
        Ok(Self { changes })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flags_for(setting: Setting) -> Vec<Arg> {
    let spec = setting.spec();
    let flag = Arg::new(setting.name())
        .long(flag_name(setting))
        .help(spec.help.trim())
        .help_heading(heading(spec.group));

    vec![match spec.kind {
        ValueKind::Number { .. } => flag.value_name("N"),
        ValueKind::Text => flag.value_name("TEXT"),
        ValueKind::Motions => flag.value_name("FILE|car|ball").action(ArgAction::Append),
        ValueKind::Choice(choices) => {
            flag.value_name("NAME").help(format!("{}.{}", choices.join(", "), spec.help))
        }
        ValueKind::Modes => flag.value_name("MODES").num_args(0..=1).default_missing_value("all"),
        ValueKind::Switch => return switch_flags(flag, setting),
    }]
}

/// `--name` and `--no-name`, so that a flag can overrule a scenario either way. The help lists
/// only the one that changes the default.
fn switch_flags(flag: Arg, setting: Setting) -> Vec<Arg> {
    let flag = flag.action(ArgAction::Set).num_args(0);
    let is_on_by_default = Settings::default().is_on(setting);

    let on = flag.clone().default_missing_value("true").hide(is_on_by_default);
    let off = flag
        .id(off_flag_name(setting))
        .long(off_flag_name(setting))
        .default_missing_value("false")
        .conflicts_with(setting.name())
        .hide(!is_on_by_default);
    vec![on, off]
}

fn off_flag_name(setting: Setting) -> String {
    format!("no-{}", flag_name(setting))
}

fn flag_name(setting: Setting) -> String {
    setting.name().replace('_', "-")
}

fn heading(group: Group) -> &'static str {
    match group {
        Group::Run => "Run",
        Group::Link => LINK_HEADING,
        Group::World => WORLD_HEADING,
        Group::Picture => "Picture",
    }
}

/// `None` if the setting's flag was not given.
fn read_flag(setting: Setting, matches: &ArgMatches) -> Result<Option<Change>, Error> {
    let values = match setting.spec().kind {
        ValueKind::Switch if matches.contains_id(&off_flag_name(setting)) => {
            matches.get_many::<String>(&off_flag_name(setting))
        }
        _ => matches.get_many::<String>(setting.name()),
    };
    let Some(values) = values else { return Ok(None) };
    // A flag that is repeated gives a line for each value.
    let lines: Vec<&str> = values.map(String::as_str).collect();

    let options = match setting {
        Setting::Motion => PositionFlags::from_arg_matches(matches)?.options(),
        _ => PositionOptions::default(),
    };
    let files = Files { source: &Folder::current(), options: &options };
    match setting.parse(&lines.join("\n"), &files).and_then(refuse_flawed_motion) {
        Ok(change) => Ok(Some(change)),
        Err(cause) => {
            let message = format!("invalid value for '--{}': {cause}", flag_name(setting));
            Err(Error::raw(ErrorKind::ValueValidation, message))
        }
    }
}

/// A saved run must go on opening, so there such a motion only loses its figures. A flag can be
/// put right at once.
fn refuse_flawed_motion(change: Change) -> anyhow::Result<Change> {
    if let Change::Motion(motions) = &change {
        for recording in motions.iter().filter_map(Motion::recording) {
            if let Some(flaw) = &recording.flaw {
                bail!("{}: {flaw}", recording.path.display());
            }
        }
    }
    Ok(change)
}
