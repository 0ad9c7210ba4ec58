//! The text and controls around the field.

pub mod arrow_keys;
pub mod caption;
pub mod connection;
pub mod figure_row;
pub mod figures;
pub mod footer;
pub mod header;
pub mod help;
mod panel;
pub mod setting_text;
pub mod sidebar;
mod suggestion;
