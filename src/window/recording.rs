//! What a window keeps of its run, and the commands that save it: Record, Stop and Save.

use std::time::Duration;

use glam::UVec2;

use super::clip_recorder::ClipRecorder;
use super::input::FrameInput;
use crate::lab::scenario::Scenario;
use crate::lab::settings::RecordAs;
use crate::lab::{LeftOut, Recorder};
use crate::scene::words::hints;
use crate::scene::{Command, Scene};

#[derive(Default)]
pub struct Recording {
    /// Every player's keys and settings.
    pub keys: Recorder,
    /// `None` while not recording.
    pub clip: Option<ClipRecorder>,
}

/// The user has asked to save the run so far.
pub struct SaveRequest {
    pub scenario: Scenario,
    /// What was recorded, to write beside it.
    pub clip: Option<RecordedClip>,
    pub left_out: LeftOut,
}

pub struct RecordedClip {
    pub scenes: Vec<Scene>,
    /// In pixels.
    pub size: UVec2,
    pub format: RecordAs,
}

impl Recording {
    /// Acts on this frame's commands, and leaves what is to be saved in `input`. `live` is the
    /// scenario that is being played, and `now` is the moment on show.
    ///
    /// A clip also ends when it is full, when the window closes, and when it no longer `can_save`.
    pub fn update(
        &mut self,
        input: &mut FrameInput,
        live: &Scenario,
        now: Duration,
        can_save: bool,
    ) {
        let is_toggled = input.commands.contains(&Command::ToggleRecording);
        let asks_to_save = input.commands.contains(&Command::SaveRun);
        if !can_save && (is_toggled || asks_to_save) {
            input.notice = Some(hints::CANNOT_RECORD);
        }
        let can_save = can_save && !input.is_closing;

        match &self.clip {
            Some(clip) if is_toggled || clip.is_full() || !can_save => self.end_clip(input, live),
            None if is_toggled && can_save => self.clip = Some(ClipRecorder::start(now)),
            _ => {}
        }
        if can_save && asks_to_save {
            self.ask_to_save(input, self.keys.run_so_far(live), None);
        }
        input.state.recording = self.clip.as_ref().map(ClipRecorder::elapsed);
    }

    pub fn end_clip(&mut self, input: &mut FrameInput, live: &Scenario) {
        let Some(ClipRecorder { scenes, size, span, .. }) = self.clip.take() else { return };
        input.state.recording = None;
        if !scenes.is_empty() {
            let clip = RecordedClip { scenes, size, format: live.settings.record_as };
            self.ask_to_save(input, self.keys.clip(live, &span), Some(clip));
        }
    }

    fn ask_to_save(&self, input: &mut FrameInput, scenario: Scenario, clip: Option<RecordedClip>) {
        input.save_requests.push(SaveRequest { scenario, clip, left_out: self.keys.left_out() });
    }
}
