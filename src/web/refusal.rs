//! Why an address cannot be opened, in both languages.
//!
//! The parsers give their causes in English. So the Japanese says what the name takes instead.

use std::fmt::Display;

use super::address::{AT, LESSON, MAX_BOTS, MAX_SCRIPT_SECONDS, MAX_VALUE_CHARACTERS};
use crate::lab::scenario::LESSON_COUNT;
use crate::lab::settings::{Limit, Setting, ValueKind};

#[derive(Debug, serde::Serialize)]
pub struct Refusal {
    pub en: String,
    pub ja: String,
}

impl Refusal {
    /// `name` is the one in the address that is to blame.
    pub fn new(name: &str, cause: impl Display) -> Self {
        let prefix = format!("{name}: ");
        let cause = format!("{cause:#}");
        let values = match Setting::named(name) {
            Ok(setting) => values_of_setting(setting),
            Err(_) => values_of_name(name),
        };
        Self {
            en: format!("{prefix}{}", cause.trim_start_matches(&prefix)),
            ja: format!("{name} に指定できるのは、{values}です。"),
        }
    }
}

fn values_of_setting(setting: Setting) -> String {
    match (setting, setting.spec().kind) {
        (Setting::Watch, _) => "auto、me、または bot1 のような名前".to_owned(),
        (Setting::Screen, _) => "参加しているプレイヤーの番号か、2 人以上なら all ".to_owned(),
        (_, ValueKind::Text) => format!("{MAX_VALUE_CHARACTERS} 文字までの文字列"),
        (_, ValueKind::Modes) => "all、none、または lerp,predict のようなモードの並び".to_owned(),
        (_, ValueKind::Number { limit: Limit { min, max, is_whole }, .. }) => {
            format!("{min} から {max} までの{}", if is_whole { "整数" } else { "数" })
        }
        (_, kind) => format!("{} のいずれか", kind.choices().join("、")),
    }
}

fn values_of_name(name: &str) -> String {
    let values = match name {
        LESSON => return format!("1 から {LESSON_COUNT} までの整数（play とは併用できません）"),
        AT => return "レッスンか keys の再生を止める秒数".to_owned(),
        "seed" => "0 以上の整数",
        "bots" => &format!("0 から {MAX_BOTS} までの整数"),
        "duration" | "phase" => "秒数",
        "parked" => "true か false",
        "start" | "spawn" => "480,270 のようなフィールド内の座標",
        "pane" => "mode=lerp のような設定を 2 個から 6 個",
        "player" => "keys=left:1,latency=150 のような設定を 3 人分まで",
        _ => &format!("none:1,down+left:2 のような、{MAX_SCRIPT_SECONDS} 秒までのキー操作"),
    };
    format!("{values}（play と一緒に使います）")
}
