//! Charts. `speed`, `timeline`, `input_timeline` and `lag_bar` lie under the field and change with
//! every frame. `tune` and `score` are whole pictures, for the commands of those names.

pub mod input_timeline;
pub mod lag_bar;
mod packet_marks;
pub mod score;
pub mod speed;
pub mod timeline;
pub mod tune;
