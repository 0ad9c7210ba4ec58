//! Experiments in virtual time: scenarios, runs, scores and tuning.

mod compare;
mod frame_log;
mod knob;
mod limits;
mod network;
mod presets;
mod recorder;
mod scenario;
mod scenario_file;
mod score;
mod script;
mod settings;
mod simulation;
mod station;
#[cfg(test)]
mod tests;
mod tune;

pub use compare::{ModeScore, compare};
pub use frame_log::FrameLog;
pub use knob::{Knob, Turn};
pub use limits::Limit;
pub use presets::preset_scenarios;
pub use recorder::Recorder;
pub use scenario::{Playhead, Scenario};
pub use score::{LapScore, LapScorer, VISIBLE_WOBBLE_PCT, WARM_UP};
pub use script::Script;
pub use settings::{Lanes, Lang, Setting, Settings, Switch};
pub use simulation::Simulation;
pub use station::Station;
pub use tune::{Advice, LONGEST_BUFFER_MS, RateAdvice, tune};
