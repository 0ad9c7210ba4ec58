//! The lab window on the desktop, where a run can be saved to a file.

use super::frame_loop::run_window;
use super::run_saver::RunSaver;
use crate::scene::{Command, Scene};
use crate::window::{App, FrameInput, LabContent, LabWindow, WindowOptions};

/// Shows a replay or panes until the window closes.
pub fn open_lab(content: LabContent, replay_fps: u32, window: WindowOptions) -> anyhow::Result<()> {
    run_window(window, move || {
        let lab = LabWindow::new(content, replay_fps);
        Ok(DesktopLab { lab, run_saver: RunSaver::default() })
    })
}

struct DesktopLab {
    lab: LabWindow,
    run_saver: RunSaver,
}

impl App for DesktopLab {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        let is_starting_to_record =
            input.state.recording.is_none() && input.commands.contains(&Command::ToggleRecording);
        if is_starting_to_record && !self.run_saver.prepare_to_record() {
            input.commands.retain(|command| *command != Command::ToggleRecording);
        }

        let save_requests = self.lab.update(input);
        for request in save_requests {
            self.run_saver.save(request);
        }
        input.state.notice = self.run_saver.notice(self.lab.settings().lang);
        Ok(self.lab.draw(input))
    }

    fn prepare_to_close(&mut self) -> bool {
        let has_clip_to_save = self.lab.stop_recording();
        !has_clip_to_save && !self.run_saver.is_rendering()
    }
}
