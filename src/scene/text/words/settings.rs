//! The words for each mode, each setting and each entity.

use super::figures::LOSS;
use super::general::{BUFFER, INPUT_DELAY};
use super::phrase::Phrase;
use crate::client::Mode;
use crate::lab::settings::{Lang, Setting};
use crate::world::{EntityId, EntityKind};

/// What blue does, to end the sentence `BLUE_IS_AND_DOES`. What is not predicted is interpolated.
pub fn of_mode(mode: Mode, is_predicted: bool) -> Phrase {
    match mode {
        Mode::Snap => Phrase::new("it jumps to each snapshot", "届くたびに瞬間移動します"),
        Mode::Lerp => {
            Phrase::new("it glides to each new snapshot", "届いた位置へなめらかに移動します")
        }
        Mode::Buffered => Phrase::new("it plays a set time behind", "一定時間遅らせて再生します"),
        Mode::Hermite => Phrase::new("it plays behind, along curves", "遅らせて曲線でつなぎます"),
        Mode::Extrapolate => Phrase::new("it guesses at the present", "現在の位置を推測します"),
        Mode::Predict if is_predicted => {
            Phrase::new("it runs your keys at once", "入力をすぐ実行して予測します")
        }
        Mode::Rollback if is_predicted => {
            Phrase::new("it predicts every player", "全プレイヤーを予測します")
        }
        Mode::Adaptive | Mode::Predict | Mode::Rollback => {
            Phrase::new("it buffers no more than it must", "回線に必要な分だけ遅らせます")
        }
    }
}

/// A value that a flag takes, as the picture words it. `None` for one that is shown as it is.
pub fn of_value(value: &str) -> Option<Phrase> {
    Some(match value {
        "true" => Phrase::new("on", "あり"),
        "false" => Phrase::new("off", "なし"),
        "none" => Phrase::new("none", "なし"),
        "custom" => Phrase::new("custom", "カスタム"),
        "article" => Phrase::new("article", "記事"),
        "lan" => Phrase::new("lan", "有線"),
        "wifi" => Phrase::new("wifi", "無線"),
        "4g" => Phrase::new("4g", "携帯"),
        "satellite" => Phrase::new("satellite", "衛星"),
        "awful" => Phrase::new("awful", "劣悪"),
        "steady" => Phrase::new("steadily", "一定間隔"),
        "surprise" => Phrase::new("on surprise", "推測外れ時"),
        "direct" => Phrase::new("direct", "直接"),
        "car" => Phrase::new("car", "車"),
        "ball" => Phrase::new("ball", "ボール"),
        "en" | "ja" => Phrase::new("English", "日本語"),
        "dark" => Phrase::new("dark", "ダーク"),
        "light" => Phrase::new("light", "ライト"),
        _ => return None,
    })
}

/// In English, it is the name that `--watch` takes.
pub fn of_entity(id: EntityId, lang: Lang) -> String {
    let kind = match id.kind() {
        EntityKind::Player => Phrase::new("player{}", "プレイヤー{}"),
        EntityKind::Bot => Phrase::new("bot{}", "ボット{}"),
        EntityKind::Motion => Phrase::new("motion{}", "的{}"),
    };
    kind.with(lang, id.number())
}

/// What a setting is called above a pane, and in a clip's summary.
pub fn of_setting(setting: Setting) -> Phrase {
    label_of(setting).unwrap_or(Phrase::new(setting.name(), setting.name()))
}

/// A setting's label under More. One that has none has no row there.
pub fn label_of(setting: Setting) -> Option<Phrase> {
    Some(match setting {
        Setting::Link => Phrase::new("named link", "回線の種類"),
        Setting::Mode => Phrase::new("mode", "モード"),
        Setting::SyncHz => Phrase::new("sync rate", "同期頻度"),
        Setting::Send => Phrase::new("sending", "送信方式"),
        Setting::BufferMs => BUFFER,
        Setting::InputDelay => INPUT_DELAY,
        Setting::Latency => Phrase::new("latency", "回線遅延"),
        Setting::Jitter => Phrase::new("jitter", "ジッタ"),
        Setting::Loss => LOSS.name,
        Setting::Burst => Phrase::new("losses in a row", "連続ロス"),
        Setting::Duplicate => Phrase::new("duplicates", "重複"),
        Setting::Motion => Phrase::new("moving target", "動く的"),
        Setting::Movement => Phrase::new("movement", "移動方式"),
        Setting::Collide => Phrase::new("collisions", "当たり判定"),
        Setting::Wall => Phrase::new("wall", "壁"),
        Setting::Rewind => Phrase::new("lag compensation", "ラグ補償"),
        Setting::Reconcile => Phrase::new("reconciliation", "リコンシリエーション"),
        Setting::Guess => Phrase::new("guess when late", "遅れたら推測"),
        Setting::Velocity => Phrase::new("use velocity", "速度を使う"),
        Setting::Lanes => Phrase::new("a lane for each mode", "モード別レーン"),
        Setting::Watch => Phrase::new("watching", "表示対象"),
        // In both languages, for whoever cannot read the one on show.
        Setting::Lang => Phrase::new("language 言語", "言語 Language"),
        Setting::Theme => Phrase::new("theme", "配色"),
        Setting::RecordAs => Phrase::new("record as", "録画の形式"),
        Setting::Hud => Phrase::new("figures and controls", "実測値と操作部"),
        Setting::Details => Phrase::new("every figure", "すべての実測値"),
        Setting::Plots => Phrase::new("plot of speed", "速度のグラフ"),
        Setting::Trails => Phrase::new("trails", "軌跡"),
        Setting::Markers => Phrase::new("snapshot markers", "受信位置"),
        Setting::Diagram => Phrase::new("the lerp's formula, live", "P1・P2 と補間の式"),
        Setting::Timeline => Phrase::new("timeline of packets", "パケットの時間軸"),
        Setting::LagBar => Phrase::new("the parts of input lag", "入力遅延の内訳"),
        Setting::Clean => Phrase::new("squares only", "四角だけを表示"),
        _ => return None,
    })
}
