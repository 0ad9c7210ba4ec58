//! Prediction, on a rule with momentum.

use super::*;

struct Sledge;

impl Rule for Sledge {
    /// A place and a speed.
    type State = (f32, f32);
    type Input = f32;
    type Pose = f32;

    fn step(&self, (position, speed): &mut (f32, f32), push: &f32) {
        *speed += push;
        *position += *speed;
    }

    fn pose(state: &(f32, f32)) -> f32 {
        state.0
    }
}

/// At 1, 3 and then 6.
fn after_three_pushes() -> Prediction<Sledge> {
    let mut prediction = Prediction::new(Sledge, (0.0, 0.0));
    assert_eq!([1.0; 3].map(|push| prediction.apply(push)), [0, 1, 2]);
    prediction
}

#[test]
fn a_snapshot_that_was_foreseen_changes_nothing_but_the_pending_inputs() {
    let mut prediction = after_three_pushes();
    assert_eq!(prediction.reconcile(Seconds(1.0), (3.0, 2.0), 2), None);
    assert_eq!((prediction.first_pending(), prediction.pending().len()), (2, 1));
    assert_eq!([0.0, 0.5, 1.0].map(|progress| prediction.draw(FRAME, progress)), [3.0, 4.5, 6.0]);
}

#[test]
fn a_surprise_is_replayed_and_shown_evenly_in_any_unit() {
    for shove in [0.5, 5000.0] {
        let mut prediction = after_three_pushes();
        let correction = prediction.reconcile(Seconds(1.0), (1.0 + shove, 1.0), 1);
        assert_eq!(correction, Some(Correction { predicted: 6.0, corrected: 6.0 + shove }));
        let shown =
            [0.0, 0.15, 0.16].map(|elapsed| (prediction.draw(Seconds(elapsed), 1.0) - 6.0) / shove);
        assert!(shown[0] == 0.0 && (shown[1] - 0.5).abs() < 1e-4 && shown[2] == 1.0, "{shown:?}");
    }
}

#[test]
fn overtaken_and_impossible_snapshots_are_ignored() {
    let mut prediction = after_three_pushes();
    prediction.reconcile(Seconds(1.0), (3.0, 2.0), 2);
    for (time, position, applied) in
        [(0.5, 9.0, 2), (0.5, 9.0, 1), (2.0, 9.0, 4), (2.0, f32::NAN, 3), (f64::INFINITY, 9.0, 3)]
    {
        assert_eq!(prediction.reconcile(Seconds(time), (position, 0.0), applied), None);
    }
    assert_eq!((*prediction.state(), prediction.pending().len()), ((6.0, 3.0), 1));
}

/// Moves 0.1 m a tick in the input's direction, up to a wall. A platform carries it, at `drift`
/// metres a tick.
#[derive(Clone, Debug)]
struct Runner {
    wall: f32,
    drift: f32,
}

const FREE: Runner = Runner { wall: f32::INFINITY, drift: 0.0 };

impl Rule for Runner {
    type State = f32;
    type Input = f32;
    type Pose = f32;

    fn step(&self, metres: &mut f32, direction: &f32) {
        *metres = (*metres + 0.1 * direction + self.drift).min(self.wall);
    }

    fn pose(metres: &f32) -> f32 {
        *metres
    }
}

/// A link that takes so many ticks each way, with a snapshot in every third tick.
struct Link {
    ticks: u64,
    inputs: Vec<(u64, u64, f32)>,
    snapshots: Vec<(u64, f32, u64)>,
}

impl Link {
    fn new(ticks: u64) -> Self {
        Self { ticks, inputs: Vec::new(), snapshots: Vec::new() }
    }

    fn send_input(&mut self, tick: u64, client: &mut Prediction<Runner>, direction: f32) {
        self.inputs.push((tick, client.apply(direction), direction));
    }

    /// The input of that number, if it has arrived by `tick`.
    fn input(&self, tick: u64, number: u64) -> Option<f32> {
        let input = self.inputs.iter().find(|input| input.1 == number)?;
        (input.0 + self.ticks <= tick).then_some(input.2)
    }

    fn send_snapshot(&mut self, tick: u64, metres: f32, inputs_applied: u64) {
        if tick.is_multiple_of(3) {
            self.snapshots.push((tick, metres, inputs_applied));
        }
    }

    fn reconcile(&mut self, tick: u64, client: &mut Prediction<Runner>) {
        let arrived = self.snapshots.extract_if(.., |snapshot| snapshot.0 + self.ticks <= tick);
        for (sent, metres, inputs_applied) in arrived {
            client.reconcile(FRAME * sent as f64, metres, inputs_applied);
        }
    }
}

#[test]
fn the_player_gets_control_back_from_a_server_that_repeats_and_counts_missing_inputs() {
    for (hitch, max_repeats) in [(30, u64::MAX), (2000, u64::MAX), (60, 15)] {
        let mut client = Prediction::new(FREE, 0.0);
        let mut link = Link::new(4);
        let mut metres = 0.0;
        let mut count = 0;
        let mut direction = 0.0;
        let mut repeats = 0;
        let turn = 240 + hitch;
        for tick in 0..turn + 120 {
            if !(120..120 + hitch).contains(&tick) {
                link.reconcile(tick, &mut client);
                let key = [1.0, -1.0, 0.0][(tick.saturating_sub(turn - 60) / 60) as usize];
                link.send_input(tick, &mut client, key);
                client.draw(FRAME, 1.0);
            }
            let input = link.input(tick, count);
            repeats = if input.is_some() { 0 } else { repeats + 1 };
            if input.is_some() || (count > 0 && repeats <= max_repeats) {
                direction = input.unwrap_or(direction);
                FREE.step(&mut metres, &direction);
                count += 1;
            }
            link.send_snapshot(tick, metres, count);
        }
        assert_eq!(direction, 0.0, "{hitch}");
        assert!((client.draw(FRAME, 1.0) - metres).abs() < 0.001, "{hitch}");
        assert_eq!(client.rejected().impossible_count, 1);
    }
}

#[test]
fn a_lasting_misprediction_does_not_pile_up() {
    for ticks_each_way in [2, 6, 12] {
        let server = Runner { wall: 3.0, ..FREE };
        let mut client = Prediction::new(FREE, 0.0);
        let mut link = Link::new(ticks_each_way);
        let mut metres = 0.0;
        let mut count = 0;
        for tick in 0..400 {
            link.reconcile(tick, &mut client);
            link.send_input(tick, &mut client, 1.0);
            if let Some(direction) = link.input(tick, count) {
                server.step(&mut metres, &direction);
                count += 1;
            }
            link.send_snapshot(tick, metres, count);

            // The round trip and the wait for a snapshot explain this much, and no more.
            let explained = 0.1 * (2 * ticks_each_way + 7) as f32;
            let ahead = client.draw(FRAME, 1.0) - metres;
            assert!(ahead < explained, "{ahead} m at tick {tick}");
        }
    }
}

#[test]
fn a_platform_that_is_drawn_at_the_predicted_time_stays_under_its_rider() {
    let platform_speed = 4.0;
    let rule = Runner { drift: platform_speed * FRAME.as_f32(), ..FREE };
    let mut client = Prediction::new(rule.clone(), 0.0);
    let mut timeline = Timeline::new(AdaptiveConfig::default());
    let mut platform = Remote::new();
    let mut link = Link::new(3);
    let mut count = 0;
    let platform_at = |tick: u64| rule.drift * tick as f32;
    for tick in 0..300_u64 {
        let now = FRAME * tick as f64;
        if let Some(sent) = tick.checked_sub(link.ticks).filter(|sent| sent.is_multiple_of(3)) {
            let time = FRAME * sent as f64;
            timeline.observe(time, now);
            platform.receive(
                &timeline,
                Sample::new(time, platform_at(sent)).with_velocity(platform_speed),
            );
        }
        link.reconcile(tick, &mut client);
        link.send_input(tick, &mut client, 0.0);
        count += u64::from(link.input(tick, count).is_some());
        link.send_snapshot(tick, platform_at(tick), count);

        timeline.advance(now);
        let rider = client.draw(FRAME, 0.4);
        if tick > 60 {
            let under_foot = platform.draw_at(&timeline, client.time().unwrap()).unwrap();
            assert!(
                (under_foot.position - rider).abs() < 0.001,
                "{under_foot:?} is not at {rider}"
            );
            assert!(rider - platform.draw(&timeline).unwrap().position > 0.5);
        }
    }
}
