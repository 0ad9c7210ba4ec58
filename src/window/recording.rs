//! What a window keeps of its run, and the commands that save it: Record, Stop and Save.

use std::time::Duration;

use super::clip_recorder::ClipRecorder;
use super::input::FrameInput;
use crate::lab::scenario::Scenario;
use crate::lab::{LeftOut, Recorder};
use crate::scene::{Command, Scene};

#[derive(Default)]
pub struct Recording {
    /// The keys and the settings since the last reset.
    pub keys: Recorder,
    /// `None` while not recording.
    pub clip: Option<ClipRecorder>,
}

/// The user has asked to save the run so far.
pub struct SaveRequest {
    pub scenario: Scenario,
    /// What was recorded, to write as a GIF beside it. It may be empty.
    pub clip: Vec<Scene>,
    pub left_out: LeftOut,
}

impl Recording {
    /// Acts on this frame's commands, and leaves what is to be saved in `input`. `live` is the
    /// scenario that is being played, and `now` is on its client's clock.
    ///
    /// A clip also ends when it is full, when the window closes, and when it no longer `can_save`.
    pub fn update(
        &mut self,
        input: &mut FrameInput,
        live: &Scenario,
        now: Duration,
        can_save: bool,
    ) {
        let can_save = can_save && !input.is_closing;
        let is_toggled = input.commands.contains(&Command::ToggleRecording);
        let mut save = |clip| {
            let scenario = self.keys.scenario(live);
            input.save_requests.push(SaveRequest { scenario, clip, left_out: self.keys.left_out });
        };

        if let Some(clip) = self.clip.take_if(|clip| is_toggled || clip.is_full() || !can_save) {
            save(clip.scenes);
        } else if is_toggled && can_save {
            self.clip = Some(ClipRecorder::start(now));
        }
        if can_save && input.commands.contains(&Command::SaveRun) {
            save(Vec::new());
        }
        input.state.recording = self.clip.as_ref().map(ClipRecorder::elapsed);
    }
}
