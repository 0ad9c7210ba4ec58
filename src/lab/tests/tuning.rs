//! `tune`'s advice, checked against full simulations.

use super::rig::*;
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::{Advice, BufferTrial, Tuner, compare};

const FPS: u32 = 60;

fn tune(scenario: &Scenario, budget_pct: f64) -> Advice {
    let tuner = Tuner { scenario, fps: FPS, budget_pct };
    let rates = tuner.sync_rates_hz().into_iter().map(|sync_hz| tuner.advise_at(sync_hz));
    tuner.conclude(rates.collect())
}

fn stalled_pct(scenario: &Scenario, buffer_ms: u32) -> f64 {
    let mut scenario = scenario.clone();
    scenario.settings.buffer_ms = Some(buffer_ms.into());
    compare(scenario, FPS).modes[Mode::Buffered as usize].remote.stalled_pct.unwrap()
}

fn wobble_pct(trial: Option<BufferTrial>) -> f64 {
    trial.unwrap().score.wobble_pct.unwrap()
}

#[test]
fn the_recommended_buffer_meets_the_budget_and_20_ms_less_does_not() {
    let spiky = trace(|time| Some(40.0 + (300.0 - time % 7.0 * 1100.0).max(0.0)));
    for scenario in [
        scenario("", None),
        scenario("link=wifi sync_hz=5", None),
        scenario("link=awful", None),
        scenario("", Some(spiky)),
    ] {
        let scenario = for_seconds(30, scenario);
        let BufferTrial { buffer_ms, score } = tune(&scenario, 1.0).asked().recommended.unwrap();
        assert_eq!(stalled_pct(&scenario, buffer_ms), score.stalled_pct.unwrap());
        assert!(score.stalled_pct.unwrap() <= 1.0);
        assert!(stalled_pct(&scenario, buffer_ms - 20) > 1.0);
    }
}

#[test]
fn no_buffer_hides_a_long_outage_or_a_dead_link() {
    for scenario in [scenario("", Some(held_up(10.0))), scenario("loss=100", None)] {
        let advice = tune(&for_seconds(20, scenario), 1.0);
        assert!(advice.rates.iter().all(|rate| rate.recommended.is_none()));
    }
}

#[test]
fn on_a_steady_link_the_advice_does_not_wobble_and_elsewhere_a_smooth_buffer_is_named() {
    for latency in [0.0, 8.0, 15.5, 41.0] {
        let steady = scenario(&format!("latency={latency}"), None);
        let advice = tune(&for_seconds(10, steady), 1.0);
        assert!(wobble_pct(advice.asked().recommended) < 1.0);
        assert!(advice.smoother.is_none());
    }

    let advice = tune(&for_seconds(30, scenario("loss=5 burst=3", None)), 2.0);
    let recommended = wobble_pct(advice.asked().recommended);
    let smoother = wobble_pct(advice.smoother);
    assert!(recommended > 10.0 && smoother <= 10.0, "{recommended} {smoother}");
}
