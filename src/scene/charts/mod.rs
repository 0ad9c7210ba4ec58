//! Charts. `speed`, `timeline` and `lag_bar` lie under the field and change with every frame.
//! `tune` and `score` are whole pictures, for the commands of those names. All but the bar are
//! drawn on a `Plot`.

pub mod lag_bar;
mod plot;
pub mod score;
pub mod speed;
pub mod timeline;
pub mod tune;
