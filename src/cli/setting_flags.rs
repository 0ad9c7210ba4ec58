//! A flag for every setting, made from the table of them.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, Error};

use crate::lab::settings::{Change, Group, Setting, Settings, ValueKind};

pub const LINK_HEADING: &str = "Simulated link, in each direction";

/// The settings that were given: those of the picture, or else all the others.
#[derive(Default)]
pub struct SettingFlags<const PICTURE: bool>(pub Vec<Change>);

impl<const PICTURE: bool> SettingFlags<PICTURE> {
    fn settings() -> impl Iterator<Item = Setting> {
        Setting::all().filter(|setting| (setting.spec().group == Group::Picture) == PICTURE)
    }
}

fn flag(setting: Setting) -> Arg {
    let heading = match setting.spec().group {
        Group::Run => "Run",
        Group::Link => LINK_HEADING,
        Group::World => "The server's world",
        Group::Picture => "Picture",
    };
    let long = setting.name().replace('_', "-");
    let flag = Arg::new(setting.name()).long(&long).help(setting.spec().help).help_heading(heading);
    let flag = flag.value_name(setting.spec().placeholder);
    match setting.spec().kind {
        ValueKind::Number { .. } | ValueKind::Text => flag,
        ValueKind::Motions => flag.action(ArgAction::Append),
        ValueKind::Choice(choices) => {
            flag.help(format!("{}. {}", choices.join(", "), setting.spec().help))
        }
        ValueKind::Modes => flag.num_args(0..=1).default_missing_value("all"),
        ValueKind::Switch => {
            let is_on = Settings::default().get(setting).to_string() == "true";
            let flag = if is_on { flag.long(format!("no-{long}")) } else { flag };
            flag.action(ArgAction::Set)
                .num_args(0)
                .value_name(None)
                .default_missing_value((!is_on).to_string())
        }
    }
}

impl<const PICTURE: bool> clap::Args for SettingFlags<PICTURE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const PICTURE: bool> clap::FromArgMatches for SettingFlags<PICTURE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let read = |setting: Setting| {
            let text =
                Vec::from_iter(matches.get_many::<String>(setting.name())?.cloned()).join("\n");
            let blame = |cause| {
                format!("invalid value for '--{}': {cause}", setting.name().replace('_', "-"))
            };
            Some(
                setting
                    .parse(&text, &crate::logs::Folder::current())
                    .map_err(|cause| Error::raw(ErrorKind::ValueValidation, blame(cause))),
            )
        };
        Self::settings().filter_map(read).collect::<Result<_, _>>().map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
