//! `Command`: what the user asks for, by whichever key or click.

use std::time::Duration;

use glam::Vec2;
use strum::VariantArray;

use crate::lab::settings::{Change, Setting, Step};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Set(Change),
    Step(Setting, Step),
    /// Shows the squares of this preset, at the sync rate in force.
    ShowSquares(u8),

    Reset,
    Shove,
    /// At the nearest entity that moves.
    Shoot,
    /// At a position in the world.
    ShootAt(Vec2),

    ToggleRecording,
    SaveRun,
    /// Tries once more to write the clips that could not be.
    SaveAgain,

    /// Outside the tour, this opens it.
    NextLesson,
    PreviousLesson,
    /// Counted from 1.
    ShowLesson(usize),
    /// Goes to this moment of the script.
    Seek(Duration),
    TogglePause,
    FrameBack,
    FrameForward,
    Slower,
    Faster,

    /// Opens More at this tab, or closes it.
    ShowMore(Option<MoreTab>),
    ToggleKeyList,
    ToggleFullscreen,
    /// Closes More, or else leaves the tour, or else quits.
    Back,
}

/// The groups under More.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum MoreTab {
    Link,
    Client,
    World,
    Picture,
    Keys,
}
