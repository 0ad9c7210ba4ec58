//! The words of the server's window.

use super::phrase::Phrase;

pub const TICKS: Phrase = Phrase::new("{} ticks/s", "{} ティック/秒");
pub const PLAYERS: Phrase =
    Phrase::new("Players: {}. Ping, loss and sync rate", "プレイヤー {} 人: ping・ロス・同期頻度");
pub const NO_PLAYERS: Phrase = Phrase::new("Nobody has joined yet.", "まだ誰も接続していません。");
pub const MORE_PLAYERS: Phrase = Phrase::new("and {} more", "ほか {} 人");
pub const SHOTS: Phrase =
    Phrase::new("Shots, and how far each was rewound", "射撃の判定と、巻き戻した時間");
pub const NO_SHOTS: Phrase = Phrase::new("Nobody has fired yet.", "まだ誰も撃っていません。");
pub const HIT: Phrase = Phrase::new("{} hit {}", "{} が {} に命中");
pub const MISSED: Phrase = Phrase::new("{} missed {}", "{} の射撃は {} に当たらず");
pub const MISSED_ALL: Phrase = Phrase::new("{} had no target", "{} の射撃: 対象なし");
pub const RULES: Phrase = Phrase::new("Rules, for every player", "ルール（全プレイヤー共通）");
pub const HAS_NO_SQUARE: Phrase = Phrase::new(
    "The server has no square to move. Each player moves in a client's window.",
    "サーバには動かす四角がありません。操作はクライアントのウィンドウで行います。",
);
