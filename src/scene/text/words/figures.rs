//! Each measured figure's name and unit, and what its tooltip says.

use super::phrase::Phrase;
use crate::measure::Figure;

#[derive(Clone, Copy)]
pub struct FigureWords {
    pub name: Phrase,
    pub unit: Phrase,
    /// A few words under a main figure.
    pub summary: Phrase,
    pub meaning: Phrase,
}

const NOT_A_MAIN_FIGURE: Phrase = Phrase::new("", "");

const NO_UNIT: Phrase = Phrase::new("", "");
const MS: Phrase = Phrase::new("ms", "ms");
const PERCENT: Phrase = Phrase::new("%", "%");
const BYTES_PER_SECOND: Phrase = Phrase::new("B/s", "B/s");
const UNITS: Phrase = Phrase::new("units", "ユニット");

/// In a lane or a pane, where it could be taken for the whole run's, as `compare` gives it.
pub const RECENT_WOBBLE: Phrase = Phrase::new("wobble, last 2 s", "速度むら(2秒)");
pub const BYTES_ON_SURPRISE: Phrase =
    Phrase::new("from the server, on surprise", "サーバから（推測外れ時）");

/// The setting of the link has this name too.
pub const LOSS: FigureWords = FigureWords {
    name: Phrase::new("loss", "ロス"),
    unit: PERCENT,
    summary: NOT_A_MAIN_FIGURE,
    meaning: Phrase::new(
        "The share of the last ten seconds' snapshots that never came.",
        "直近 10 秒のスナップショットのうち、届かなかった割合です。",
    ),
};

pub fn of_figure(figure: Figure) -> FigureWords {
    match figure {
        Figure::SyncDelay => FigureWords {
            name: Phrase::new("sync delay", "受信間隔"),
            unit: MS,
            summary: Phrase::new("between snapshots", "位置が届く間隔"),
            meaning: Phrase::new(
                "The time from one snapshot's arrival to the next, as a mean of the last 2 s, ± its spread. It is not the ping. lerp takes one sync delay to reach each new position, so the spread becomes wobble.",
                "スナップショットが届いてから次が届くまでの時間です（直近 2 秒の平均 ± ばらつき）。往復時間とは別のものです。lerp はこの時間をかけて次の位置へ移動するので、ばらつきが速度むらになります。",
            ),
        },
        Figure::SyncSpread => FigureWords {
            name: Phrase::new("its spread", "そのばらつき"),
            unit: MS,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "The standard deviation of the sync delay, over the last 2 s.",
                "受信間隔の標準偏差です（直近 2 秒）。",
            ),
        },
        Figure::ServerLag => FigureWords {
            name: Phrase::new("server's lag", "サーバの遅れ"),
            unit: MS,
            summary: Phrase::new("red after green", "緑に対する赤の遅れ"),
            meaning: Phrase::new(
                "The time from a key press until the server applies it: the way up, and a short wait there.",
                "キーを押してから、サーバがそれを実行するまでの時間です。上りの回線遅延と、サーバでの短い待ち時間の合計です。",
            ),
        },
        Figure::Gap => FigureWords {
            name: Phrase::new("gap", "緑との差"),
            unit: MS,
            summary: Phrase::new("blue behind green", "緑に対する青の遅れ"),
            meaning: Phrase::new(
                "How long ago green stood where blue is drawn.",
                "青の位置に、緑がどれだけ前にいたかです。",
            ),
        },
        Figure::Ahead => FigureWords {
            name: Phrase::new("ahead by", "先行"),
            unit: MS,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "How long it will be before the server stands where blue is predicted.",
                "予測した青の位置に、サーバがどれだけ後に来るかです。",
            ),
        },
        Figure::Delay => FigureWords {
            name: Phrase::new("delay", "表示の遅れ"),
            unit: MS,
            summary: Phrase::new("blue behind red", "赤に対する青の遅れ"),
            meaning: Phrase::new(
                "How long ago the server stood where blue is drawn.",
                "青の位置に、サーバがどれだけ前にいたかです。",
            ),
        },
        Figure::Bytes => FigureWords {
            name: Phrase::new("traffic", "通信量"),
            unit: BYTES_PER_SECOND,
            summary: Phrase::new("from the server, steadily", "サーバから（一定間隔）"),
            meaning: Phrase::new(
                "Bytes a second that arrived from the server in the last 2 s, without the IP and UDP headers or red's messages. On surprise, corners cost more and straights less.",
                "サーバから届いた毎秒のバイト数です（直近 2 秒）。IP と UDP のヘッダと、赤のための通信は含みません。推測外れ時の送信では、曲がると増え、直進では減ります。",
            ),
        },
        Figure::Wobble => FigureWords {
            name: Phrase::new("wobble", "速度むら"),
            unit: PERCENT,
            summary: Phrase::new("in blue's speed", "青の速さの乱れ"),
            meaning: Phrase::new(
                "How far blue's speed strays while the true speed is steady, over the last 2 s of movement. Above about 10 % it can be seen.",
                "本当の速さが一定のときに、青の速さがどれだけ乱れたかです（直近 2 秒）。10 % を超えると目に見えます。",
            ),
        },
        Figure::Judder => FigureWords {
            name: Phrase::new("judder", "がたつき"),
            unit: PERCENT,
            summary: Phrase::new("in blue's steps", "青の移動量の乱れ"),
            meaning: Phrase::new(
                "How far each frame's step is from the true step, as a share of it, over the last 2 s.",
                "各フレームの移動量が、本当の移動量からどれだけずれたかの割合です（直近 2 秒）。",
            ),
        },
        Figure::PathError => FigureWords {
            name: Phrase::new("path error", "経路誤差"),
            unit: UNITS,
            summary: Phrase::new(
                "off the true path; a square is 32",
                "本当の経路から（四角の幅は 32）",
            ),
            meaning: Phrase::new(
                "How far blue typically is from the true place, once its delay is taken out. A square is 32 wide.",
                "遅れを差し引いたうえで、青が本当の位置からどれだけ離れているかです。四角の幅は 32 です。",
            ),
        },
        Figure::InputLag => FigureWords {
            name: Phrase::new("input lag", "入力遅延"),
            unit: MS,
            summary: Phrase::new("until blue starts", "キーから青が動くまで"),
            meaning: Phrase::new(
                "The time from your last key press, made at rest, until blue began to move. It varies with the wait for the next snapshot. More can show its parts.",
                "止まった状態でキーを押してから、青が動き出すまでの時間です。次の送信を待つ分だけ毎回変わります。内訳は「その他」で表示できます。",
            ),
        },
        Figure::Overshoot => FigureWords {
            name: Phrase::new("overshoot", "行き過ぎ"),
            unit: UNITS,
            summary: Phrase::new(
                "past a stop; a square is 32 wide",
                "止まった位置から（四角の幅は 32）",
            ),
            meaning: Phrase::new(
                "The farthest that blue has passed a place where you stopped. A square is 32 wide.",
                "止まった位置を青が通り過ぎた最大の距離です。四角の幅は 32 です。",
            ),
        },
        Figure::Hits => FigureWords {
            name: Phrase::new("hits", "命中"),
            unit: NO_UNIT,
            summary: Phrase::new("of your shots", "命中数 / 射撃数"),
            meaning: Phrase::new(
                "Your hits and your shots, as the server judged them.",
                "サーバが判定した命中数と射撃数です。",
            ),
        },
        Figure::Pending => FigureWords {
            name: Phrase::new("pending inputs", "確認待ちの入力"),
            unit: NO_UNIT,
            summary: Phrase::new("not yet acknowledged", "サーバの確認がまだ届いていない数"),
            meaning: Phrase::new(
                "Inputs that the server has not confirmed yet. They are replayed on top of every snapshot.",
                "サーバが未確認の入力の数です。スナップショットが届くたびに、その上で再計算します。",
            ),
        },
        Figure::Replayed => FigureWords {
            name: Phrase::new("inputs replayed", "やり直した入力"),
            unit: NO_UNIT,
            summary: Phrase::new("at the last snapshot", "最後の受信時の数"),
            meaning: Phrase::new(
                "How many inputs reconciliation ran again on top of the last snapshot: about a round trip's worth.",
                "最新のスナップショットの上で再計算した入力の数です。およそ往復時間の分になります。",
            ),
        },
        Figure::Correction => FigureWords {
            name: Phrase::new("correction", "補正"),
            unit: UNITS,
            summary: Phrase::new("a square is 32 wide", "四角の幅は 32"),
            meaning: Phrase::new(
                "How far snapshots last moved blue, to correct its prediction. Those that undo one wrong prediction are added up.",
                "予測した位置を、スナップショットが最後に動かした距離です。1 回の予測ミスによる補正は合計します。",
            ),
        },
        Figure::Cover => FigureWords {
            name: Phrase::new("hidden for", "隠れた時間"),
            unit: MS,
            summary: Phrase::new("stops at a hit", "被弾で止まる"),
            meaning: Phrase::new(
                "How long the wall has hidden you from the other player, on your own screen. It stops when you learn of a hit.",
                "自分の画面で、壁が相手から自分を隠している時間です。被弾の知らせが届くと止まります。",
            ),
        },
        Figure::HeadStart => FigureWords {
            name: Phrase::new("head start", "先に見えた時間"),
            unit: MS,
            summary: Phrase::new("before being seen", "相手に見られるまで"),
            meaning: Phrase::new(
                "How long this screen last showed the other player in sight, before that player's screen did the same.",
                "この画面で相手が見えてから、相手の画面で自分が見えるまでの時間です。",
            ),
        },
        Figure::RoundTrip => FigureWords {
            name: Phrase::new("ping", "往復時間"),
            unit: MS,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "The time for a packet to reach the server and for an answer to return, less its wait there.",
                "パケットがサーバへ届いて返事が戻るまでの時間です。サーバでの待ち時間は除きます。",
            ),
        },
        Figure::Loss => LOSS,
        Figure::Blend => FigureWords {
            name: Phrase::new("factor t", "補間係数 t"),
            unit: NO_UNIT,
            summary: Phrase::new("0 at P1, and 1 at P2", "P1 で 0、P2 で 1"),
            meaning: Phrase::new(
                "How far blue is from one known place to the next. More can show the formula.",
                "既知の位置から次の位置までのどこに青がいるかです。式は「その他」で表示できます。",
            ),
        },
        Figure::BufferDepth => FigureWords {
            name: Phrase::new("buffer depth", "バッファ残量"),
            unit: MS,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "How far the newest snapshot is ahead of what is drawn. Below zero, the buffer has run dry, which on surprise is usual.",
                "最新のスナップショットが表示中の時刻よりどれだけ先かです。負ならバッファ切れです（推測外れ時の送信では普通のことです）。",
            ),
        },
        Figure::ClockRate => FigureWords {
            name: Phrase::new("clock rate", "再生速度"),
            unit: NO_UNIT,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "The speed of playback. It is steered a little to keep the buffer at its depth.",
                "再生の速さです。バッファの量を保つために少しずつ調整されます。",
            ),
        },
        Figure::Traffic => FigureWords {
            name: Phrase::new("down / up", "受信 / 送信"),
            unit: BYTES_PER_SECOND,
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new(
                "Bytes a second, without the IP and UDP headers or red's messages.",
                "毎秒のバイト数です。IP と UDP のヘッダと、赤のための通信は含みません。",
            ),
        },
        Figure::FrameRate => FigureWords {
            name: Phrase::new("frame rate", "フレームレート"),
            unit: Phrase::new("fps", "回/秒"),
            summary: NOT_A_MAIN_FIGURE,
            meaning: Phrase::new("Frames drawn each second.", "毎秒の描画フレーム数です。"),
        },
    }
}
