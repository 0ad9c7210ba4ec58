//! `Figure`: the name of one number that the picture can show.

use strum::{EnumString, VariantArray, VariantNames};

/// In the order in which they are shown. A lesson names one in snake case, as in `input_lag`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, EnumString, VariantArray, VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Figure {
    SyncDelay,
    SyncSpread,
    ServerLag,
    Gap,
    Ahead,
    Delay,
    Bytes,
    Wobble,
    Judder,
    PathError,
    InputLag,
    Overshoot,
    Hits,
    Pending,
    Replayed,
    Correction,
    Cover,
    HeadStart,
    RoundTrip,
    Loss,
    #[strum(serialize = "t")]
    Blend,
    BufferDepth,
    ClockRate,
    Traffic,
    FrameRate,
}
