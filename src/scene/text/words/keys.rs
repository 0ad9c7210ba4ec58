//! What each key does, in the groups that the help is made of.

use super::general::{FASTER, SLOWER, TAKE_TOUR};
use super::phrase::Phrase;
use crate::scene::key;

/// A key, and what it does.
pub type KeyHelp = (char, Phrase);

const RESET: KeyHelp = (key::RESET, Phrase::new("start again", "最初に戻す"));

pub const START_TOUR: KeyHelp = (key::ENTER, TAKE_TOUR);

pub const PLAYER: [KeyHelp; 3] = [
    RESET,
    (key::SHOVE, Phrase::new("have the server shove you", "サーバに押してもらう")),
    (key::FIRE, Phrase::new("shoot at the nearest", "最も近い的を撃つ")),
];

pub const SAVING: [KeyHelp; 2] = [
    (key::SAVE, Phrase::new("save the run", "操作を保存")),
    (key::GIF, Phrase::new("save it and render a GIF", "保存して GIF に書き出す")),
];

pub const PACE: [KeyHelp; 4] = [
    (key::PAUSE, Phrase::new("pause or resume", "一時停止・再開")),
    (key::SLOWER, SLOWER),
    (key::FASTER, FASTER),
    (key::FRAME_FORWARD, Phrase::new("a frame on", "コマ送り")),
];

pub const REPLAY: [KeyHelp; 2] =
    [(key::FRAME_BACK, Phrase::new("a frame back", "コマ戻し")), RESET];

pub const TOUR: [KeyHelp; 2] = [
    (key::ENTER, Phrase::new("the next lesson", "次のレッスン")),
    (key::BACKSPACE, Phrase::new("the lesson before", "前のレッスン")),
];

pub const PRESET: [KeyHelp; 6] = [
    ('1', Phrase::new("local and client, 20 Hz", "ローカルとクライアント 20 Hz")),
    ('2', Phrase::new("local and server, 20 Hz", "ローカルとサーバ 20 Hz")),
    ('3', Phrase::new("all three, 20 Hz", "3 つすべて 20 Hz")),
    ('4', Phrase::new("local and client, 5 Hz", "ローカルとクライアント 5 Hz")),
    ('5', Phrase::new("local and server, 5 Hz", "ローカルとサーバ 5 Hz")),
    ('6', Phrase::new("all three, 5 Hz", "3 つすべて 5 Hz")),
];

pub const WINDOW: [KeyHelp; 4] = [
    (key::TAB, Phrase::new("whom to watch", "表示対象を選ぶ")),
    (key::F11, Phrase::new("full screen", "全画面")),
    (key::HELP, Phrase::new("close this list", "この一覧を閉じる")),
    (key::ESCAPE, Phrase::new("back, or quit", "戻る・終了")),
];
