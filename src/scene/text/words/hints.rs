//! The messages under the squares. `[R]` is drawn as a key.

use super::phrase::Phrase;

// What to try next.
pub const MOVE: Phrase = Phrase::new(
    "Hold an arrow key, or [W] [A] [S] [D], and watch the squares part.",
    "矢印キーか [W] [A] [S] [D] を押し続けると、四角が離れていきます。",
);
pub const MOVE_TWO_PLAYERS: Phrase = Phrase::new(
    "Hold an arrow key to move player 1, or [W] [A] [S] [D] to move player 2.",
    "プレイヤー 1 は矢印キー、プレイヤー 2 は [W] [A] [S] [D] で動きます。",
);
pub const MOVE_BY_TOUCH: Phrase = Phrase::new(
    "Hold one of the arrows, and watch the squares move apart.",
    "矢印を押し続けると、四角が離れていきます。",
);
pub const DRIVE: Phrase = Phrase::new(
    "The up arrow drives, down brakes, and left and right steer.",
    "矢印キーの上で加速、下でブレーキ、左右でハンドルを切ります。",
);
pub const SLOW_SYNC: Phrase = Phrase::new(
    "Choose 5 Hz above, and move again. With fewer snapshots, blue falls farther behind.",
    "上の「5 Hz」を押して、もう一度動いてみましょう。青の遅れが大きくなります。",
);
pub const SECOND_WINDOW: Phrase = Phrase::new(
    "Run the same command again, and a second window shows what other players see.",
    "同じコマンドをもう一度実行すると、他のプレイヤーから見た画面が開きます。",
);
pub const TWO_SCREENS: Phrase = Phrase::new(
    "Click Two screens above, to see both players' screens with the server between.",
    "上の「2画面」を押すと、サーバをはさんで二人の画面が並びます。",
);
pub const RECORD: Phrase = Phrase::new(
    "For a GIF, click Record, move, and click Stop.",
    "「録画」を押して動き、「停止」を押すと GIF ができます。",
);
pub const PREDICT: Phrase = Phrase::new(
    "Try the modes below: buffered ends the wobble, and predict ends the lag.",
    "下のモードを試しましょう。buffered で速度むらが、predict で入力遅延が消えます。",
);
pub const TOUR: Phrase = Phrase::new(
    "The Tour explains each technique, and More has every setting.",
    "「ツアー」で各手法の解説が、「その他」ですべての設定が見られます。",
);
pub const TAKE_OVER: Phrase =
    Phrase::new("Press left or right to take over.", "左右の矢印で、自分の操作に切り替え。");
pub const RESTART_FOR_STORY: Phrase =
    Phrase::new("Restart brings the explanation back.", "「最初から」で解説に戻ります。");

// What the window is doing.
pub const CLICK_FOR_KEYS: Phrase =
    Phrase::new("Click here to use the keys.", "ここをクリックするとキー入力を受け付けます。");
pub const DRAG_ASIDE: Phrase = Phrase::new(
    "This window may be covering the first. Drag it aside, and move in the first.",
    "最初のウィンドウが隠れていたら、これを横へ動かし、最初のウィンドウで操作してみましょう。",
);
pub const WATCHING_PLAYER: Phrase = Phrase::new(
    "This is {} as others see it. Move in either window, and click Two screens to see both.",
    "他のプレイヤーから見た {} です。どちらかのウィンドウで動き、「2画面」で両方を見てみましょう。",
);
pub const WATCHING: Phrase = Phrase::new(
    "The figures are about {}. Under More, you can watch another.",
    "実測値は {} のものです。「その他」で表示対象を変えられます。",
);
pub const RECORDING: Phrase = Phrase::new(
    "Recording. Move, and then click Stop. Pauses are left out.",
    "録画中です。動いてから「停止」を押してください。止まっている時間は省かれます。",
);

// Why green has left the other two.
pub const PARTED_BY_SHOVE: Phrase = Phrase::new(
    "The server shoved you. Green follows only your keys, so it stays apart.",
    "サーバ側で位置をずらされました。緑はキーにしか従わないので、ずれたままになります。",
);
pub const PARTED_BY_COLLISION: Phrase = Phrase::new(
    "The server stopped you at a collision. Green follows only your keys, so it stays apart.",
    "サーバ上で衝突しました。緑はキーにしか従わないので、ずれたままになります。",
);
pub const PARTED_BY_OUTAGE: Phrase = Phrase::new(
    "The server dropped keys that came too late. Green obeyed them, so it stays apart.",
    "遅れすぎた入力をサーバが破棄しました。緑はそれに従ったので、ずれたままになります。",
);
pub const RESET: Phrase = Phrase::new("Reset", "リセット");

// Notices.
pub const NO_TARGET: Phrase = Phrase::new(
    "There is nothing to shoot at. Open a second window, or add a moving target under More.",
    "的がありません。もう一つウィンドウを開くか、「その他」で動く的を追加してください。",
);
pub const SAVED: Phrase = Phrase::new("saved {}", "保存しました: {}");
pub const FILE_LEFT_OUT: Phrase = Phrase::new(
    "It will not find its trace or motion again; mend the path in it.",
    "トレースか動きのファイルを開き直せません。パスを直してください。",
);
pub const MOTION_LEFT_OUT: Phrase = Phrase::new(
    "The server's motion is left out; add it with --motion.",
    "サーバ側の動く的は含まれません。--motion で追加してください。",
);
pub const PLAYERS_LEFT_OUT: Phrase =
    Phrase::new("Other players are left out.", "他のプレイヤーは含まれません。");
pub const RENDERING: Phrase = Phrase::new("writing the clip: {} %", "書き出し中: {} %");
pub const NOT_SAVED: Phrase =
    Phrase::new("The clip is kept, but not saved: {}", "録画は残っていますが、保存できません: {}");
pub const CLOSE_AGAIN: Phrase =
    Phrase::new("Closing again gives it up.", "もう一度閉じると録画は失われます。");
pub const TRY_AGAIN: Phrase = Phrase::new("Try again", "再試行");
pub const GIF_INSTEAD: Phrase = Phrase::new(
    "ffmpeg made no MP4, so it is a GIF.",
    "ffmpeg で MP4 を作れなかったので、GIF にしました。",
);
pub const CANNOT_RECORD: Phrase = Phrase::new(
    "Only what you play can be saved. lerplab render makes a clip of a script.",
    "保存できるのは自分の操作だけです。再生中の内容は lerplab render で書き出せます。",
);
pub const FAILED: Phrase = Phrase::new("failed: {}", "失敗しました: {}");
