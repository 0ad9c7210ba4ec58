//! Every word in the picture, in English and Japanese.
//!
//! The embedded font holds only the kanji used here: see `assets/fonts/README.md` after a change.

use crate::scenario::Lang;

#[derive(Clone, Copy, Debug)]
pub struct Phrase(&'static str, &'static str);

impl Phrase {
    pub fn text(self, lang: Lang) -> &'static str {
        if lang == Lang::En { self.0 } else { self.1 }
    }

    /// The text with `value` in place of its `{}`.
    pub fn with(self, lang: Lang, value: impl std::fmt::Display) -> String {
        self.text(lang).replacen("{}", &value.to_string(), 1)
    }
}

pub const LOCAL: Phrase = Phrase("local", "ローカル");
pub const SERVER: Phrase = Phrase("server", "サーバ");
pub const CLIENT: Phrase = Phrase("client", "クライアント");
pub const CORRECTED: Phrase = Phrase("corrected", "補正");

pub const WAITING: Phrase = Phrase("waiting for the server", "サーバを待っています");
pub const JOINING: Phrase = Phrase("joining", "接続中");
pub const CONNECTED: Phrase = Phrase("connected", "接続済み");
pub const SILENT: Phrase = Phrase("no signal for {} s", "{} 秒間 応答なし");
pub const REFUSED: Phrase = Phrase("refused", "接続拒否");
pub const JOINS_BY_ITSELF: Phrase =
    Phrase("This window joins by itself as soon as it can.", "可能になり次第、自動で接続します。");
pub const FULL: Phrase =
    Phrase("the server is full (its limit is {})", "サーバが満員です（{} 人）");
pub const OTHER_VERSION: Phrase = Phrase(
    "the server speaks another protocol version ({})",
    "サーバのプロトコルの版が異なります（{}）",
);
pub const HAS_KEYBOARD: Phrase = Phrase("has the keyboard", "キー入力中");
pub const LACKS_KEYBOARD: Phrase = Phrase("click for the keyboard", "クリックでキー入力");
pub const TRY_KEYBOARD: Phrase = Phrase("press an arrow key", "矢印キーで移動");
pub const HELP_HINT: Phrase = Phrase("H: keys", "H: キー一覧");

pub const MEASURED: Phrase = Phrase("MEASURED", "実測値");
pub const SYNC_DELAY: Phrase = Phrase("sync delay", "同期間隔");
pub const MEAN_AND_SPREAD: Phrase = Phrase(" mean ± spread", " 平均 ± 偏差");
pub const ROUND_TRIP: Phrase = Phrase("round trip", "往復時間");
pub const LOSS: Phrase = Phrase("loss", "パケットロス");
pub const BEHIND: Phrase = Phrase("blue behind server", "サーバからの遅れ");
pub const INPUT_LAG: Phrase = Phrase("key press to blue", "入力から動くまで");
pub const WOBBLE: Phrase = Phrase("wobble", "速度むら");
pub const BLEND: Phrase = Phrase("factor t", "補間係数 t");
pub const GUESSING: Phrase = Phrase("guessing", "推測中");
pub const BUFFER_DEPTH: Phrase = Phrase("buffer depth", "バッファ残量");
pub const CLOCK_RATE: Phrase = Phrase("clock rate", "再生速度");
pub const TRAFFIC: Phrase = Phrase("down / up", "受信 / 送信");
pub const FRAME_RATE: Phrase = Phrase("frame rate", "フレームレート");
pub const MALFORMED: Phrase = Phrase("{} malformed", "不正パケット {}");
pub const DELAY: Phrase = Phrase("delay", "遅れ");

pub const SETTINGS: Phrase = Phrase("SETTINGS", "設定");
pub const PRESET: Phrase = Phrase("preset {}", "プリセット {}");
pub const CUSTOM: Phrase = Phrase("custom", "カスタム");
pub const TRACE: Phrase = Phrase("trace", "トレース");
pub const BURST: Phrase = Phrase("losses in runs of {}", "連続ロス {} 個");
pub const DUPLICATES: Phrase = Phrase("duplicates {} %", "重複 {} %");

pub const SPEED: Phrase = Phrase("speed", "速度");
pub const PACKETS: Phrase = Phrase("packets", "パケット");
pub const LATE: Phrase = Phrase("late", "遅着");
pub const LOST: Phrase = Phrase("lost", "消失");

pub const SAVED: Phrase = Phrase("saved {}", "保存しました: {}");
pub const RENDERING: Phrase = Phrase("rendering {}", "書き出し中: {}");
pub const FAILED: Phrase = Phrase("failed: {}", "失敗しました: {}");
pub const PAUSED: Phrase = Phrase("paused", "一時停止");
pub const PLAYING: Phrase = Phrase("playing", "再生中");
pub const ENDED: Phrase = Phrase("ended", "終了");
pub const CLIENTS: Phrase = Phrase("clients: {}", "クライアント: {}");
pub const TICKS: Phrase = Phrase("{} ticks/s", "{} ティック/秒");

pub const KEYS: Phrase = Phrase("KEYS", "キー一覧");
pub const SHIFT_HINT: Phrase = Phrase(
    "Shift steps a setting back. The mouse works on the panel too.",
    "Shift で逆方向。設定はマウスでも変更できます。",
);
pub const LIVE_KEYS: [(Phrase, Phrase); 5] = [
    (Phrase("arrows", "矢印"), Phrase("move", "移動")),
    (same("R"), Phrase("reset", "リセット")),
    (same("X"), Phrase("have the server shove you", "サーバに押してもらう")),
    (same("S"), Phrase("save the run", "操作を保存")),
    (same("G"), Phrase("save it and render a GIF", "保存して GIF に書き出す")),
];
pub const REPLAY_KEYS: [(Phrase, Phrase); 4] = [
    (same("Space"), Phrase("pause or resume", "一時停止・再開")),
    (same(", ."), Phrase("a frame back, a frame on", "コマ戻し・コマ送り")),
    (same("- ="), Phrase("slower, faster", "遅く・速く")),
    (same("R"), Phrase("play from the start", "最初から再生")),
];
pub const PRESET_KEYS: [(Phrase, Phrase); 2] = [
    (same("1 2 3"), Phrase("the article's views, 20 Hz", "記事の比較（20 Hz）")),
    (same("4 5 6"), Phrase("the same at 5 Hz", "記事の比較（5 Hz）")),
];
pub const WINDOW_KEYS: [(Phrase, Phrase); 2] =
    [(same("H"), Phrase("this list", "この一覧")), (same("Esc"), Phrase("quit", "終了"))];

/// A setting's label in the panel and in the list of keys.
pub fn of_setting(name: &'static str) -> Phrase {
    match name {
        "link" => Phrase("link", "回線"),
        "mode" => Phrase("mode", "モード"),
        "sync_hz" => Phrase("sync rate", "同期頻度"),
        "buffer_ms" => Phrase("buffer", "バッファ"),
        "latency" => Phrase("latency", "遅延"),
        "jitter" => Phrase("jitter", "ジッタ"),
        "loss" => LOSS,
        "motion" => Phrase("motion", "モーション"),
        "movement" => Phrase("movement", "移動方式"),
        "collide" => Phrase("collide", "衝突"),
        "rewind" => Phrase("rewind", "巻き戻し"),
        "reconcile" => Phrase("reconcile", "再計算"),
        "lanes" => Phrase("a lane for each mode", "モード別レーン"),
        "lang" => Phrase("日本語", "English"),
        "hud" => Phrase("figures and panel", "実測値と設定"),
        "plots" => Phrase("plots", "グラフ"),
        "trails" => Phrase("trails", "軌跡"),
        "markers" => Phrase("snapshot markers", "受信位置"),
        "clean" => Phrase("clean view for recording", "録画用の表示"),
        _ => same(name),
    }
}

const fn same(text: &'static str) -> Phrase {
    Phrase(text, text)
}
