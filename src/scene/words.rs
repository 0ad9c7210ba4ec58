//! Every word in the picture, in English and Japanese.

use super::controls::key;
use crate::client::Mode;
use crate::lab::settings::{Lang, Setting};

#[derive(Clone, Copy, Debug)]
pub struct Phrase(&'static str, &'static str);

impl Phrase {
    pub fn text(self, lang: Lang) -> &'static str {
        if lang == Lang::En { self.0 } else { self.1 }
    }

    /// The text with `value` in place of its first `{}`.
    pub fn with(self, lang: Lang, value: impl std::fmt::Display) -> String {
        self.text(lang).replacen("{}", &value.to_string(), 1)
    }
}

macro_rules! phrases {
    ($($name:ident: $english:literal, $japanese:literal;)*) => {
        $(pub const $name: Phrase = Phrase($english, $japanese);)*
    };
}

phrases! {
    LOCAL: "local", "ローカル";
    SERVER: "server", "サーバ";
    CLIENT: "client", "クライアント";
    YOU: "you", "自分";
    HOST: "{}, who runs the server", "{}（サーバを実行中）";
    GUEST: "{}, a guest", "{}（ゲスト）";
    GREEN_IS: "Green obeys your keys at once.", "緑はキーに即反応。";
    RED_IS: "Red is the server's truth.", "赤はサーバ上の本当の位置。";
    BLUE_IS: "Blue is what a player sees: {}.", "青はプレイヤーに見える位置で、{}。";
    EACH_ITS_OWN_WAY: "each view draws it its own way", "描き方は画面ごとに異なります";

    TRY_ARROWS: "Press the arrow keys.", "矢印キーを押してみましょう。";
    TRY_DRAGGING: "Press the arrow keys. This window may be covering the first: drag it aside.", "矢印キーを押してみましょう。最初のウィンドウが隠れていたら、これを横へ動かしてください。";
    TRY_LINK: "This link is too clean to show much. Press N twice for wifi, and move again.", "この回線は良すぎて差が見えません。N を2回押して wifi にし、もう一度動いてみましょう。";
    TRY_LINK_AGAIN: "Press N again for a link with more jitter.", "もう一度 N を押すと、ジッタの大きい回線になります。";
    TRY_BUFFER: "Blue's speed is uneven now. Press T to see it in the trail, and M for a buffer.", "青の速さにむらが出ました。T で軌跡を表示し、M でバッファを試しましょう。";
    TRY_PREDICT: "Blue still answers your keys late. Press M until the mode is predict.", "青はまだキーに遅れて反応します。M を押して predict にしてみましょう。";
    TRY_TOUR: "No lag now. Press X to surprise it, Enter for the tour, or start lerplab again for a second window.", "遅れが消えました。X で予測を外す、Enter でツアー、もう一つ起動すれば2画面になります。";
    TRY_TAB: "Watching {}. The arrows move your own square, and Tab picks whom to watch.", "{} を表示中です。矢印キーで自分が動き、Tab で表示対象を選べます。";
    TRY_DRIVING: "Up drives, down brakes, and left and right steer.", "上で加速、下でブレーキ、左右でハンドルを切ります。";
    TRY_TAKING_OVER: "Press an arrow key to take over.", "矢印キーを押すと自分で操作できます。";
    TRY_AGAIN: "You have the keys. R plays the lesson again.", "操作中です。R でお手本に戻ります。";
    NEXT: "next", "次へ";
    BACK: "back", "前へ";
    PAUSE: "pause", "停止";
    RESUME: "play", "再生";
    SLOWER: "slower", "遅く";
    FASTER: "faster", "速く";
    TOUR: "tour", "ツアー";
    TAKE_TOUR: "take the tour", "ツアーを始める";
    KEY_LIST: "keys", "キー一覧";
    FIRE: "shoot", "撃つ";
    MORE: "more", "詳しく";
    FEWER: "fewer", "戻す";

    WAITING: "waiting for the server", "サーバを待っています";
    JOINING: "joining", "接続中";
    SILENT: "no signal for {} s", "{} 秒間 応答なし";
    REFUSED: "refused", "接続拒否";
    JOINS_BY_ITSELF: "This window joins by itself as soon as it can.", "可能になり次第、自動で接続します。";
    FULL: "the server is full (its limit is {})", "サーバが満員です（{} 人）";
    OTHER_VERSION: "the server speaks protocol version {}, and this program version {}", "プロトコルの版が異なります（サーバは {}、こちらは {}）";
    SAME_RELEASE: "Run the same release of lerplab on both.", "両方で同じリリースの lerplab を使ってください。";
    LACKS_KEYBOARD: "click for the keyboard", "クリックでキー入力";
    MALFORMED: "{} malformed", "不正パケット {}";
    NOT_THE_HOST: "Only the window that runs the server can change that.", "この設定は、サーバを実行しているウィンドウでのみ変更できます。";
    NO_TARGET: "There is nothing to shoot at. Start with --bots 1, or press V.", "的がありません。--bots 1 で起動するか、V を押してください。";
    SAVED: "saved {}", "保存しました: {}";
    RENDERING: "rendering {}", "書き出し中: {}";
    FAILED: "failed: {}", "失敗しました: {}";
    PAUSED: "paused", "一時停止";
    PLAYING: "playing", "再生中";
    CLIENTS: "clients: {}", "クライアント: {}";
    TICKS: "{} ticks/s", "{} ティック/秒";

    CORRECTED: "corrected by {}", "補正 {}";
    PENDING_INPUTS: "{} inputs await the server", "確認待ちの入力 {} 個";
    AIMED: "aimed here", "照準";
    HIT: "aimed here: HIT", "照準：命中";
    MISS: "aimed here: MISS", "照準：はずれ";
    TOO_SOON: "too soon after the last", "連射が速すぎます";
    REWOUND: "rewound {} ms", "{} ms 巻き戻し";
    BY_THEN: "target by then", "その時の的";
    HIT_HERE: "hit here by {}", "ここで {} に撃たれた";
    NO_FORMULA: "Nothing is interpolated here.", "ここでは補間していません。";
    CURVE_FORMULA: "P = curve from P1 to P2, at t", "P = P1 から P2 への曲線上の t";
    GUESS_FORMULA: "P = P2 + guessed travel", "P = P2 + 推測した移動";
    TIMELINE: "snapshots on their way, over 2 s", "スナップショットの流れ（2 秒間）";
    PLAYHEAD: "being drawn", "再生位置";
    NOW: "now", "現在";
    BUFFER: "buffer", "バッファ";
    NO_LAG_YET: "Input lag is measured when you move from rest.", "止まった状態から動くと、入力遅延を測ります。";
    SPEED: "speed", "速度";
    PACKETS: "packets", "パケット";
    LATE: "late", "遅着";
    LOST: "lost", "消失";

    MEASURED: "MEASURED", "実測値";
    GUESSING: "guessing", "推測中";
    SETTINGS: "SETTINGS", "設定";
    PRESET: "preset {}", "プリセット {}";
    CUSTOM: "custom", "カスタム";
    FILE: "file", "ファイル";
    ON: "on", "あり";
    OFF: "off", "なし";
    TRACE: "trace", "トレース";
    KEYS: "KEYS", "キー一覧";
    KEYS_HINT: "The arrows move, and a click in the field shoots. Shift steps a setting back. Any row here can be clicked.", "矢印キーで移動、フィールドのクリックで射撃。Shift で設定を逆方向へ。各行はクリックでも使えます。";

    LOSS: "loss", "ロス";
    LOSS_MEANS: "The share of the last ten seconds' snapshots that never came.", "直近 10 秒のスナップショットのうち、届かなかった割合です。";
    INPUT_LAG: "input lag", "入力遅延";
    INPUT_LAG_MEANS: "The time from your last key press, made at rest, until blue began to move. Press 9 for its parts.", "止まった状態でキーを押してから、青が動き出すまでの時間です。9 で内訳を表示します。";
}

macro_rules! figures {
    ($($name:ident: $english:literal, $japanese:literal, $meaning:literal, $meaning_ja:literal;)*) => {
        $(pub const $name: [Phrase; 2] = [Phrase($english, $japanese), Phrase($meaning, $meaning_ja)];)*
    };
}

// Each figure's name, and then what hovering on it says.
figures! {
    SYNC_DELAY: "sync delay", "同期間隔",
        "The time between the arrivals of the last two snapshots. They leave evenly, so any change in it is the link's doing.",
        "直近 2 つのスナップショットが届いた間隔です。送信は等間隔なので、ばらつきは回線によるものです。";
    SPREAD: " over 5 s", " 5 秒間",
        "The mean and the standard deviation of the sync delay.", "同期間隔の平均と標準偏差です。";
    DELAY: "delay", "遅れ",
        "How long ago the server stood where blue is drawn.", "青の位置に、サーバがどれだけ前にいたかです。";
    AHEAD: "ahead by", "先行",
        "How long it will be before the server stands where blue is predicted.", "予測した青の位置に、サーバがどれだけ後に来るかです。";
    WOBBLE: "wobble", "速度むら",
        "How far blue's speed strays while the true speed is steady, over the last 2 s of movement. Above about 10 % it can be seen.",
        "本当の速さが一定のときに、青の速さがどれだけ乱れたかです（直近 2 秒）。10 % を超えると目に見えます。";
    JUDDER: "judder", "がたつき",
        "How far each frame's step is from the true step, as a share of it, over the last 2 s.", "各フレームの移動量が、本当の移動量からどれだけずれたかの割合です（直近 2 秒）。";
    PATH_ERROR: "path error", "経路誤差",
        "How far blue typically is from the true place, once its delay is taken out. A square is 32 wide.", "遅れを差し引いたうえで、青が本当の位置からどれだけ離れているかです。四角の幅は 32 です。";
    OVERSHOOT: "overshoot", "行き過ぎ",
        "The farthest that blue has passed a place where you stopped. A square is 32 wide.", "止まった位置を青が通り過ぎた最大の距離です。四角の幅は 32 です。";
    HITS: "hits", "命中",
        "Your hits and your shots, as the server judged them.", "サーバが判定した命中数と射撃数です。";
    PENDING: "pending inputs", "確認待ちの入力",
        "Inputs that the server has not confirmed yet. They are replayed on top of every snapshot.", "サーバが未確認の入力の数です。スナップショットが届くたびに、その上で再計算します。";
    ROUND_TRIP: "round trip", "往復時間",
        "The time for a packet to reach the server and for an answer to return, less its wait there.", "パケットがサーバへ届いて返事が戻るまでの時間です。サーバでの待ち時間は除きます。";
    BLEND: "factor t", "補間係数 t",
        "How far blue is from one known place to the next. Press 7 for the formula.", "既知の位置から次の位置までのどこに青がいるかです。7 で式を表示します。";
    BUFFER_DEPTH: "buffer depth", "バッファ残量",
        "How far the newest snapshot is ahead of what is drawn. Below zero, the buffer has run dry.", "最新のスナップショットが表示中の時刻よりどれだけ先かです。負ならバッファ切れです。";
    CLOCK_RATE: "clock rate", "再生速度",
        "The speed of playback. It is steered a little to keep the buffer at its depth.", "再生の速さです。バッファの量を保つために少しずつ調整されます。";
    TRAFFIC: "down / up", "受信 / 送信",
        "Bytes a second, without the IP and UDP headers or red's messages.", "毎秒のバイト数です。IP と UDP のヘッダと、赤のための通信は含みません。";
    FRAME_RATE: "frame rate", "フレームレート",
        "Frames drawn each second.", "毎秒の描画フレーム数です。";
}

pub const LAG_PARTS: [Phrase; crate::measure::LAG_PARTS.len()] = [
    Phrase("tick", "ティック"),
    Phrase("way up", "上り"),
    Phrase("server's queue", "サーバの待ち行列"),
    Phrase("snapshot wait", "送信待ち"),
    Phrase("way down", "下り"),
    Phrase("smoothing", "補間"),
];

/// What blue does, to end the sentence `BLUE_IS`.
pub fn of_mode(mode: Mode, is_own: bool) -> Phrase {
    match mode {
        Mode::Snap => Phrase("it jumps to each snapshot", "届くたびに飛び移ります"),
        Mode::Lerp => Phrase("it glides to each new snapshot", "届いた位置へ滑って向かいます"),
        Mode::Buffered => Phrase("it plays a set time behind", "一定時間遅らせて再生します"),
        Mode::Hermite => Phrase("it plays behind, along curves", "遅らせて曲線でつなぎます"),
        Mode::Extrapolate => Phrase("it guesses at the present", "現在の位置を推測します"),
        Mode::Predict if is_own => {
            Phrase("it runs your keys at once", "入力をすぐ実行して予測します")
        }
        Mode::Adaptive | Mode::Predict => {
            Phrase("it waits only as the link needs", "回線に必要な分だけ遅らせます")
        }
    }
}

/// A setting's label in the panel and in the list of keys.
pub fn of_setting(setting: Setting) -> Phrase {
    match setting {
        Setting::Link => Phrase("link", "回線"),
        Setting::Mode => Phrase("mode", "モード"),
        Setting::SyncHz => Phrase("sync rate", "同期頻度"),
        Setting::BufferMs => BUFFER,
        Setting::Latency => Phrase("latency", "遅延"),
        Setting::Jitter => Phrase("jitter", "ジッタ"),
        Setting::Loss => LOSS,
        Setting::Burst => Phrase("loss runs", "連続ロス"),
        Setting::Duplicate => Phrase("duplicates", "重複"),
        Setting::Motion => Phrase("motion", "モーション"),
        Setting::Movement => Phrase("movement", "移動方式"),
        Setting::Collide => Phrase("collide", "衝突"),
        Setting::Rewind => Phrase("rewind", "巻き戻し"),
        Setting::Reconcile => Phrase("reconcile", "再計算"),
        Setting::Lanes => Phrase("a lane for each mode", "モード別レーン"),
        Setting::Lang => Phrase("日本語", "English"),
        Setting::Theme => Phrase("dark or light", "配色"),
        Setting::Hud => Phrase("figures and panel", "実測値と設定"),
        Setting::Details => Phrase("all the figures", "すべての実測値"),
        Setting::Plots => Phrase("plots", "グラフ"),
        Setting::Trails => Phrase("trails", "軌跡"),
        Setting::Markers => Phrase("snapshot markers", "受信位置"),
        Setting::Diagram => Phrase("P1, P2 and the formula", "P1・P2 と補間の式"),
        Setting::Timeline => Phrase("timeline of packets", "パケットの時間軸"),
        Setting::LagBar => Phrase("the parts of input lag", "入力遅延の内訳"),
        Setting::Clean => Phrase("clean view for recording", "録画用の表示"),
        _ => Phrase(setting.name(), setting.name()),
    }
}

pub const PLAYER_KEYS: [(char, Phrase); 3] = [
    (key::RESET, Phrase("start again", "最初に戻す")),
    (key::SHOVE, Phrase("have the server shove you", "サーバに押してもらう")),
    (key::FIRE, Phrase("shoot at the nearest", "最も近い的を撃つ")),
];
pub const SAVING_KEYS: [(char, Phrase); 2] = [
    (key::SAVE, Phrase("save the run", "操作を保存")),
    (key::GIF, Phrase("save it and render a GIF", "保存して GIF に書き出す")),
];
pub const PACE_KEYS: [(char, Phrase); 4] = [
    (key::PAUSE, Phrase("pause or resume", "一時停止・再開")),
    (key::SLOWER, SLOWER),
    (key::FASTER, FASTER),
    (key::FRAME_ON, Phrase("a frame on", "コマ送り")),
];
pub const REPLAY_KEYS: [(char, Phrase); 2] =
    [(key::FRAME_BACK, Phrase("a frame back", "コマ戻し")), PLAYER_KEYS[0]];
pub const TOUR_KEYS: [(char, Phrase); 2] = [
    (key::ENTER, Phrase("the next lesson", "次のレッスン")),
    (key::BACKSPACE, Phrase("the lesson before", "前のレッスン")),
];
pub const PRESET_KEYS: [(char, Phrase); 6] = [
    ('1', Phrase("local and client, 20 Hz", "ローカルとクライアント 20 Hz")),
    ('2', Phrase("local and server, 20 Hz", "ローカルとサーバ 20 Hz")),
    ('3', Phrase("all three, 20 Hz", "3 つすべて 20 Hz")),
    ('4', Phrase("local and client, 5 Hz", "ローカルとクライアント 5 Hz")),
    ('5', Phrase("local and server, 5 Hz", "ローカルとサーバ 5 Hz")),
    ('6', Phrase("all three, 5 Hz", "3 つすべて 5 Hz")),
];
pub const WINDOW_KEYS: [(char, Phrase); 4] = [
    (key::TAB, Phrase("whom to watch", "表示対象を選ぶ")),
    (key::F11, Phrase("full screen", "全画面")),
    (key::HELP, Phrase("close this list", "この一覧を閉じる")),
    (key::ESCAPE, Phrase("back, or quit", "戻る・終了")),
];
