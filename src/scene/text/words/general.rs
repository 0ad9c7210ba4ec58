//! The words that belong to no figure, setting or key.

use super::phrase::Phrase;

// The squares, and what their colours mean.
pub const LOCAL: Phrase = Phrase::new("local", "ローカル");
pub const SERVER: Phrase = Phrase::new("server", "サーバ");
pub const CLIENT: Phrase = Phrase::new("client", "クライアント");
pub const YOU: Phrase = Phrase::new("you", "自分");
pub const HOST: Phrase = Phrase::new("{}, who runs the server", "{}（サーバを実行中）");
pub const GUEST: Phrase = Phrase::new("{}, a guest", "{}（ゲスト）");
pub const GREEN_IS: Phrase = Phrase::new("Green obeys your keys at once.", "緑はキーに即反応。");
pub const RED_IS: Phrase = Phrase::new("Red is the server's truth.", "赤はサーバ上の本当の位置。");
pub const BLUE_IS: Phrase =
    Phrase::new("Blue is what a player sees: {}.", "青はプレイヤーに見える位置で、{}。");
pub const EACH_ITS_OWN_WAY: Phrase =
    Phrase::new("each view draws it its own way", "描き方は画面ごとに異なります");

// Suggestions and buttons.
pub const TRY_ARROWS: Phrase = Phrase::new("Press the arrow keys.", "矢印キーを押してみましょう。");
pub const TRY_DRAGGING: Phrase = Phrase::new(
    "Press the arrow keys. This window may be covering the first: drag it aside.",
    "矢印キーを押してみましょう。最初のウィンドウが隠れていたら、これを横へ動かしてください。",
);
pub const TRY_LINK: Phrase = Phrase::new(
    "This link is too clean to show much. Press N twice for wifi, and move again.",
    "この回線は良すぎて差が見えません。N を2回押して wifi にし、もう一度動いてみましょう。",
);
pub const TRY_LINK_AGAIN: Phrase = Phrase::new(
    "Press N again for a link with more jitter.",
    "もう一度 N を押すと、ジッタの大きい回線になります。",
);
pub const TRY_BUFFER: Phrase = Phrase::new(
    "Blue's speed is uneven now. Press T to see it in the trail, and M for a buffer.",
    "青の速さにむらが出ました。T で軌跡を表示し、M でバッファを試しましょう。",
);
pub const TRY_PREDICT: Phrase = Phrase::new(
    "Blue still answers your keys late. Press M until the mode is predict.",
    "青はまだキーに遅れて反応します。M を押して predict にしてみましょう。",
);
pub const TRY_TOUR: Phrase = Phrase::new(
    "No lag now. Press X to surprise it, Enter for the tour, or start lerplab again for a second window.",
    "遅れが消えました。X で予測を外す、Enter でツアー、もう一つ起動すれば2画面になります。",
);
pub const TRY_TAB: Phrase = Phrase::new(
    "Watching {}. The arrows move your own square, and Tab picks whom to watch.",
    "{} を表示中です。矢印キーで自分が動き、Tab で表示対象を選べます。",
);
pub const TRY_DRIVING: Phrase = Phrase::new(
    "Up drives, down brakes, and left and right steer.",
    "上で加速、下でブレーキ、左右でハンドルを切ります。",
);
pub const TRY_TAKING_OVER: Phrase =
    Phrase::new("Press an arrow key to take over.", "矢印キーを押すと自分で操作できます。");
pub const TRY_AGAIN: Phrase = Phrase::new(
    "You have the keys. R plays the lesson again.",
    "操作中です。R でお手本に戻ります。",
);
pub const NEXT: Phrase = Phrase::new("next", "次へ");
pub const BACK: Phrase = Phrase::new("back", "前へ");
pub const PAUSE: Phrase = Phrase::new("pause", "停止");
pub const RESUME: Phrase = Phrase::new("play", "再生");
pub const SLOWER: Phrase = Phrase::new("slower", "遅く");
pub const FASTER: Phrase = Phrase::new("faster", "速く");
pub const TOUR: Phrase = Phrase::new("tour", "ツアー");
pub const TAKE_TOUR: Phrase = Phrase::new("take the tour", "ツアーを始める");
pub const KEY_LIST: Phrase = Phrase::new("keys", "キー一覧");
pub const FIRE: Phrase = Phrase::new("shoot", "撃つ");
pub const MORE: Phrase = Phrase::new("more", "詳しく");
pub const FEWER: Phrase = Phrase::new("fewer", "戻す");

// The connection, notices and the header.
pub const WAITING: Phrase = Phrase::new("waiting for the server", "サーバを待っています");
pub const JOINING: Phrase = Phrase::new("joining", "接続中");
pub const SILENT: Phrase = Phrase::new("no signal for {} s", "{} 秒間 応答なし");
pub const REFUSED: Phrase = Phrase::new("refused", "接続拒否");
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
pub const LACKS_KEYBOARD: Phrase = Phrase::new("click for the keyboard", "クリックでキー入力");
pub const MALFORMED: Phrase = Phrase::new("{} malformed", "不正パケット {}");
pub const NOT_THE_HOST: Phrase = Phrase::new(
    "Only the window that runs the server can change that.",
    "この設定は、サーバを実行しているウィンドウでのみ変更できます。",
);
pub const NO_TARGET: Phrase = Phrase::new(
    "There is nothing to shoot at. Start with --bots 1, or press V.",
    "的がありません。--bots 1 で起動するか、V を押してください。",
);
pub const SAVED: Phrase = Phrase::new("saved {}", "保存しました: {}");
pub const RENDERING: Phrase = Phrase::new("rendering {}", "書き出し中: {}");
pub const FAILED: Phrase = Phrase::new("failed: {}", "失敗しました: {}");
pub const PAUSED: Phrase = Phrase::new("paused", "一時停止");
pub const PLAYING: Phrase = Phrase::new("playing", "再生中");
pub const CLIENTS: Phrase = Phrase::new("clients: {}", "クライアント: {}");
pub const TICKS: Phrase = Phrase::new("{} ticks/s", "{} ティック/秒");

// Labels on the field and in the charts.
pub const CORRECTED: Phrase = Phrase::new("corrected by {}", "補正 {}");
pub const PENDING_INPUTS: Phrase =
    Phrase::new("{} inputs await the server", "確認待ちの入力 {} 個");
pub const AIMED: Phrase = Phrase::new("aimed here", "照準");
pub const HIT: Phrase = Phrase::new("aimed here: HIT", "照準：命中");
pub const MISS: Phrase = Phrase::new("aimed here: MISS", "照準：はずれ");
pub const TOO_SOON: Phrase = Phrase::new("too soon after the last", "連射が速すぎます");
pub const REWOUND: Phrase = Phrase::new("rewound {} ms", "{} ms 巻き戻し");
pub const BY_THEN: Phrase = Phrase::new("target by then", "その時の的");
pub const HIT_HERE: Phrase = Phrase::new("hit here by {}", "ここで {} に撃たれた");
pub const NO_FORMULA: Phrase =
    Phrase::new("Nothing is interpolated here.", "ここでは補間していません。");
pub const CURVE_FORMULA: Phrase =
    Phrase::new("P = curve from P1 to P2, at t", "P = P1 から P2 への曲線上の t");
pub const GUESS_FORMULA: Phrase = Phrase::new("P = P2 + guessed travel", "P = P2 + 推測した移動");
pub const TIMELINE: Phrase =
    Phrase::new("snapshots on their way, over 2 s", "スナップショットの流れ（2 秒間）");
pub const PLAYHEAD: Phrase = Phrase::new("being drawn", "再生位置");
pub const NOW: Phrase = Phrase::new("now", "現在");
pub const BUFFER: Phrase = Phrase::new("buffer", "バッファ");
pub const NO_LAG_YET: Phrase = Phrase::new(
    "Input lag is measured when you move from rest.",
    "止まった状態から動くと、入力遅延を測ります。",
);
pub const SPEED: Phrase = Phrase::new("speed", "速度");
pub const PACKETS: Phrase = Phrase::new("packets", "パケット");
pub const LATE: Phrase = Phrase::new("late", "遅着");
pub const LOST: Phrase = Phrase::new("lost", "消失");

// The sidebar and the help.
pub const MEASURED: Phrase = Phrase::new("MEASURED", "実測値");
pub const GUESSING: Phrase = Phrase::new("guessing", "推測中");
pub const SETTINGS: Phrase = Phrase::new("SETTINGS", "設定");
pub const PRESET: Phrase = Phrase::new("preset {}", "プリセット {}");
pub const CUSTOM: Phrase = Phrase::new("custom", "カスタム");
pub const FILE: Phrase = Phrase::new("file", "ファイル");
pub const ON: Phrase = Phrase::new("on", "あり");
pub const OFF: Phrase = Phrase::new("off", "なし");
pub const TRACE: Phrase = Phrase::new("trace", "トレース");
pub const KEYS: Phrase = Phrase::new("KEYS", "キー一覧");
pub const KEYS_HINT: Phrase = Phrase::new(
    "The arrows move, and a click in the field shoots. Shift steps a setting back. Any row here can be clicked.",
    "矢印キーで移動、フィールドのクリックで射撃。Shift で設定を逆方向へ。各行はクリックでも使えます。",
);

/// The parts of input lag, in the order in which they are measured.
pub const LAG_PARTS: [Phrase; crate::measure::LAG_PARTS.len()] = [
    Phrase::new("tick", "ティック"),
    Phrase::new("way up", "上り"),
    Phrase::new("server's queue", "サーバの待ち行列"),
    Phrase::new("snapshot wait", "送信待ち"),
    Phrase::new("way down", "下り"),
    Phrase::new("smoothing", "補間"),
];
