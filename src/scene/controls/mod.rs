//! What can be clicked around the field. A clip has none of it.

pub mod footer;
pub mod key_list;
pub mod lesson_footer;
pub mod more;
pub mod playback;
mod time_bar;
pub mod toolbar;
