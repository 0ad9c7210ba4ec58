//! The words on the buttons, and the notes under More.

use super::phrase::Phrase;
use crate::scene::command::MoreTab;

/// The article's three comparisons.
pub const VIEWS: [Phrase; 3] = [
    Phrase::new("Local vs client", "ローカルとクライアント"),
    Phrase::new("Local vs server", "ローカルとサーバ"),
    Phrase::new("All three", "3つすべて"),
];
pub const VIEWS_IN_SHORT: [Phrase; 3] = [
    Phrase::new("Client", "クライアント"),
    Phrase::new("Server", "サーバ"),
    Phrase::new("All", "全部"),
];
pub const TWO_SCREENS: Phrase = Phrase::new("Two screens", "2画面");
pub const RECORD: Phrase = Phrase::new("Record", "録画");
pub const STOP: Phrase = Phrase::new("Stop {}", "停止 {}");
pub const TOUR: Phrase = Phrase::new("Tour", "ツアー");
pub const LEAVE: Phrase = Phrase::new("Leave", "閉じる");
pub const FREE_PLAY: Phrase = Phrase::new("Free play", "自由に試す");
pub const MORE: Phrase = Phrase::new("More", "その他");

pub const HOW_BLUE_IS_DRAWN: Phrase = Phrase::new("How blue is drawn: {}", "青の描き方: {}");
pub const SIMULATED_LATENCY: Phrase = Phrase::new("Simulated latency", "疑似遅延（片道）");
pub const SIMULATED_LATENCY_IN_FULL: Phrase =
    Phrase::new("Simulated latency, one way", "疑似遅延（片道）");
pub const SIMULATED_JITTER: Phrase = Phrase::new("Simulated jitter", "疑似ジッタ");
pub const LATENCY_ONE_WAY: Phrase = Phrase::new("latency, one way", "回線遅延（片道）");

// Playback.
pub const LESSON: Phrase = Phrase::new("Lesson {}", "レッスン {}");
pub const FINISH: Phrase = Phrase::new("Finish", "終了");
pub const NEXT: Phrase = Phrase::new("Next", "次へ");
pub const BACK: Phrase = Phrase::new("Back", "前へ");
pub const PAUSE: Phrase = Phrase::new("Pause", "一時停止");
pub const PLAY: Phrase = Phrase::new("Play", "再生");
pub const SLOWER: Phrase = Phrase::new("Slower", "遅く");
pub const FASTER: Phrase = Phrase::new("Faster", "速く");
pub const FRAME_BACK: Phrase = Phrase::new("Frame back", "コマ戻し");
pub const FRAME_FORWARD: Phrase = Phrase::new("Frame on", "コマ送り");
pub const RESTART: Phrase = Phrase::new("Restart", "最初から");

// More.
pub const BY_PANE: Phrase = Phrase::new("set by each pane", "画面ごと");
pub const LINK_NOTE: Phrase = Phrase::new(
    "The link is simulated, for those who play here. Each value applies in each direction, so the ping is twice the latency.",
    "ここで操作するプレイヤーだけの疑似回線です。値は上りと下りの両方にかかるので、往復時間は回線遅延の 2 倍になります。",
);
pub const CLIENT_NOTE: Phrase = Phrase::new(
    "On surprise, the server sends when blue's guess goes wrong. Only adaptive, predict and rollback gain from that, and on a bad link it sends steadily. The buffer is for buffered and hermite. The input delay and reconciliation are for predict and rollback.",
    "「推測外れ時」は青の推測が外れたときに送信します（遅れが減るのは adaptive、predict、rollback だけです）。回線が悪い間は一定間隔になります。バッファは buffered と hermite に、入力ディレイとリコンシリエーションは predict と rollback に効きます。",
);
pub const HOST_NOTE: Phrase = Phrase::new(
    "This window runs the server. These rules hold for every player on it.",
    "このウィンドウがサーバを実行しています。ここでの変更は全プレイヤーに及びます。",
);
pub const GUEST_NOTE: Phrase = Phrase::new(
    "Only the window that runs the server can change these.",
    "これらは、サーバを実行しているウィンドウでのみ変更できます。",
);

pub fn of_tab(tab: MoreTab) -> Phrase {
    match tab {
        MoreTab::Link => Phrase::new("Link", "回線"),
        MoreTab::Client => Phrase::new("Client", "同期"),
        MoreTab::World => Phrase::new("World", "ルール"),
        MoreTab::Picture => Phrase::new("Picture", "表示"),
        MoreTab::Keys => Phrase::new("Keys", "キー"),
    }
}
