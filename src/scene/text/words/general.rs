//! The words that belong to no figure, control, hint or key.

use super::phrase::Phrase;

// The squares, and what their colours mean.
pub const LOCAL: Phrase = Phrase::new("local", "ローカル");
pub const SERVER: Phrase = Phrase::new("server", "サーバ");
pub const CLIENT: Phrase = Phrase::new("client", "クライアント");
pub const YOU: Phrase = Phrase::new("you", "自分");
pub const PLAYER: Phrase = Phrase::new("Player {}", "プレイヤー{}");
pub const THIS_WINDOW: Phrase = Phrase::new("{} (here)", "{}（ここ）");
pub const PLAYER_IN_SHORT: Phrase = Phrase::new("{}P", "{}P");
pub const GREEN: Phrase = Phrase::new("green", "緑");
pub const RED: Phrase = Phrase::new("red", "赤");
pub const BLUE: Phrase = Phrase::new("blue", "青");
pub const GREEN_IS: Phrase = Phrase::new("Green obeys your keys at once.", "緑はキーに即反応。");
pub const RED_IS: Phrase = Phrase::new("Red is the server's truth.", "赤はサーバ上の本当の位置。");
pub const BLUE_IS: Phrase =
    Phrase::new("Blue is what a player sees.", "青はプレイヤーに見える位置。");
pub const BLUE_IS_AND_DOES: Phrase =
    Phrase::new("Blue is what a player sees: {}.", "青はプレイヤーに見える位置。{}。");

// The link.
pub const PING_AND_LOSS: Phrase = Phrase::new("ping {} ms, loss {} %", "往復 {} ms、ロス {} %");
pub const SIMULATED_LINK: Phrase = Phrase::new("simulated link: {}", "疑似回線: {}");
pub const NOTHING_SIMULATED: Phrase = Phrase::new("no simulated link", "疑似回線なし");
pub const KEYS_TO_SCREEN: Phrase =
    Phrase::new("from {}P's keys to {}P's screen: {} ms", "{}P のキーから {}P の画面まで {} ms");
pub const WATCHING: Phrase = Phrase::new("Watching: {}", "表示対象: {}");

// The connection.
pub const WAITING: Phrase = Phrase::new("waiting for the server", "サーバを待っています");
pub const JOINING: Phrase = Phrase::new("joining", "接続中");
pub const SILENT: Phrase =
    Phrase::new("the link is down: no signal for {} s", "回線が切れています（{} 秒間 応答なし）");
pub const LINK_IS_DOWN: Phrase = Phrase::new("the link is down", "回線が切れています");
pub const JOINS_BY_ITSELF: Phrase = Phrase::new(
    "This window joins by itself as soon as it can.",
    "可能になり次第、自動で接続します。",
);
pub const FULL: Phrase =
    Phrase::new("the server is full (its limit is {})", "サーバが満員です（{} 人）");
pub const OTHER_VERSION: Phrase = Phrase::new(
    "the server speaks protocol version {}, and this program version {}",
    "プロトコルの版が異なります（サーバは {}、こちらは {}）",
);
pub const SAME_RELEASE: Phrase = Phrase::new(
    "Run the same release of lerplab on both.",
    "両方で同じリリースの lerplab を使ってください。",
);
pub const MALFORMED: Phrase = Phrase::new("{} malformed", "不正パケット {}");

// Labels on the field and in the charts.
pub const BEHIND: Phrase = Phrase::new("{} ms behind", "{} ms 遅れ");
pub const BEHIND_GREEN: Phrase = Phrase::new("{} ms behind green", "緑より {} ms 遅れ");
pub const BEHIND_RED: Phrase = Phrase::new("{} ms behind red", "赤より {} ms 遅れ");
pub const WHAT_YOU_SEE: Phrase = Phrase::new("what you see", "見えている位置");
pub const TRAIL_IS: Phrase = Phrase::new(
    "One mark a frame: even spacing is even speed",
    "縦線は 1 フレームごと。等間隔なら速さは一定",
);
pub const CORRECTED: Phrase = Phrase::new("corrected by {}", "補正 {}");
pub const NEWEST_SNAPSHOT: Phrase = Phrase::new("newest snapshot", "最新のスナップショット");
pub const PENDING_INPUTS: Phrase = Phrase::new("+ {} pending inputs", "+ 確認待ちの入力 {} 個");
pub const AIMED: Phrase = Phrase::new("aimed here", "照準");
pub const HIT: Phrase = Phrase::new("aimed here: HIT", "照準：命中");
pub const MISS: Phrase = Phrase::new("aimed here: MISS", "照準：はずれ");
pub const BLOCKED: Phrase = Phrase::new("aimed here: BLOCKED", "照準：壁に命中");
pub const TOO_SOON: Phrase = Phrase::new("too soon after the last", "連射が速すぎます");
pub const REWOUND: Phrase = Phrase::new("rewound {} ms", "{} ms 巻き戻し");
pub const BY_THEN: Phrase = Phrase::new("really here by then", "実際の位置");
pub const HIT_HERE: Phrase = Phrase::new("hit here by {}", "ここで {} に撃たれた");
pub const HIDDEN: Phrase = Phrase::new("{} (hidden)", "{}（見えない）");
pub const IN_SIGHT: Phrase = Phrase::new("{} (in sight)", "{}（見える）");
pub const NO_FORMULA: Phrase =
    Phrase::new("Nothing is interpolated here.", "ここでは補間していません。");
pub const CURVE_FORMULA: Phrase =
    Phrase::new("P = curve from P1 to P2, at t", "P = P1 から P2 への曲線上の t");
pub const GUESS_FORMULA: Phrase = Phrase::new("P = P2 + guessed travel", "P = P2 + 推測した移動");
pub const SNAPSHOT: Phrase = Phrase::new("snapshot", "スナップショット");
pub const INPUT_GOING_UP: Phrase = Phrase::new("input, going up", "入力（上り）");
pub const ACK_COMING_DOWN: Phrase = Phrase::new("ack, coming down", "確認（下り）");
pub const PENDING_INPUT: Phrase = Phrase::new("pending", "確認待ち");
pub const ACK: Phrase = Phrase::new("ack {}", "確認 {}");
pub const IN_BUFFER: Phrase = Phrase::new("yet to be drawn", "再生待ち");
pub const NOW: Phrase = Phrase::new("now", "現在");
pub const BUFFER: Phrase = Phrase::new("buffer", "バッファ");
pub const INPUT_DELAY: Phrase = Phrase::new("input delay", "入力ディレイ");
pub const NO_LAG_YET: Phrase = Phrase::new(
    "Input lag is measured when you move from rest.",
    "止まった状態から動くと、入力遅延を測ります。",
);
pub const SPEED: Phrase = Phrase::new("speed", "速度");
pub const PACKETS: Phrase = Phrase::new("packets", "パケット");
pub const LATE: Phrase = Phrase::new("late", "到着遅れ");
pub const LOST: Phrase = Phrase::new("lost ×", "消失 ×");

// Figures and the values of settings.
pub const MEASURED: Phrase = Phrase::new("Measured", "実測値");
pub const GUESSING: Phrase = Phrase::new("guessing", "推測中");
pub const FILE: Phrase = Phrase::new("file", "ファイル");
pub const TRACE: Phrase = Phrase::new("trace", "トレース");
pub const MOTIONS: Phrase = Phrase::new("{} motions", "{} 個");

/// The parts of input lag, in the order in which they are measured.
pub const LAG_PARTS: [Phrase; crate::measure::LAG_PARTS.len()] = [
    Phrase::new("tick", "ティック"),
    INPUT_DELAY,
    Phrase::new("way up", "上り"),
    Phrase::new("server's queue", "サーバの待ち行列"),
    Phrase::new("snapshot wait", "送信待ち"),
    Phrase::new("way down", "下り"),
    Phrase::new("smoothing", "補間"),
];
