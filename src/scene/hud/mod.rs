//! What is read around the field: the title, the caption, the figures, the hint and the legend.

pub mod arrow_keys;
pub mod caption;
pub mod connection;
pub mod details;
pub mod figures;
pub mod hint;
pub mod legend;
pub mod link_summary;
pub mod readout;
pub mod setting_text;
pub mod title;
