//! What each key does, in the groups that the list of keys is made of.

use super::controls::{FASTER, FRAME_BACK, FRAME_FORWARD, RESTART, SLOWER};
use super::phrase::Phrase;
use crate::scene::key;

/// Some keys, and what they do.
pub type KeyHelp = (&'static [char], Phrase);

pub const START_TOUR: KeyHelp = (&[key::ENTER], Phrase::new("Take the tour", "ツアーを始める"));

pub const PLAYER: [KeyHelp; 4] = [
    (&['W', 'A', 'S', 'D'], Phrase::new("Move: the arrows, or", "移動: 矢印キー、または")),
    (&[key::RESET], Phrase::new("Back to the start", "最初の位置に戻る")),
    (&[key::SHOVE], Phrase::new("Have the server shove you", "サーバ側で位置をずらす")),
    (&[key::SHOOT], Phrase::new("Shoot: click the field, or", "撃つ: クリック、または")),
];

pub const TWO_PLAYERS: [KeyHelp; 3] = [
    (&['W', 'A', 'S', 'D'], Phrase::new("Move player 2", "プレイヤー 2 の移動")),
    PLAYER[1],
    PLAYER[2],
];

pub const SAVING: [KeyHelp; 2] = [
    (&[key::RECORD], Phrase::new("Record a clip, or stop", "録画を開始・停止")),
    (&[key::CTRL_S], Phrase::new("Save your keys to replay", "操作を保存")),
];

pub const PACE: [KeyHelp; 4] = [
    (&[key::PAUSE], Phrase::new("Pause or play", "一時停止・再生")),
    (&[key::SLOWER], SLOWER),
    (&[key::FASTER], FASTER),
    (&[key::FRAME_FORWARD], FRAME_FORWARD),
];

pub const REPLAY: [KeyHelp; 2] = [(&[key::FRAME_BACK], FRAME_BACK), (&[key::RESET], RESTART)];

pub const TOUR: [KeyHelp; 2] = [
    (&[key::ENTER], Phrase::new("The next lesson", "次のレッスン")),
    (&[key::BACKSPACE], Phrase::new("The lesson before", "前のレッスン")),
];

pub const WINDOW: [KeyHelp; 6] = [
    (&[key::F11], Phrase::new("Full screen", "全画面")),
    (&['1', '2', '3', '4', '5', '6'], Phrase::new("Views at 20, 5 Hz", "6つの比較")),
    (&[key::MODE], Phrase::new("The next mode", "次のモード")),
    (&[key::TAB], Phrase::new("Watch the next square", "表示対象を切り替える")),
    (&[key::HELP], Phrase::new("This list", "この一覧")),
    (&[key::ESCAPE], Phrase::new("Close, or quit", "閉じる・終了")),
];
