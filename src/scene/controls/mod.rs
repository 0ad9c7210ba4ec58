//! What can be clicked around the field. A clip has none of it.

pub mod footer;
pub mod key_list;
pub mod more;
pub mod playback;
pub mod toolbar;
