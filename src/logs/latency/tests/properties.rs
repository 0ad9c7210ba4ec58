//! Whatever a file holds, it gives a usable trace or an error on one of its lines.

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn assert_usable_or_explained(bytes: Vec<u8>) {
    let text = decode(&bytes);
    for replay in [None, Some(Replay::Time)] {
        match LatencyLog::parse(&text, TraceOptions { replay, ..TraceOptions::default() }) {
            Ok(log) => {
                let delay = log.trace.one_way_delay(Duration::from_secs(1234), 0.999);
                assert!(delay.unwrap_or_default().as_secs() <= 300);
                assert!(log.trace.round_trips_ms().count() > 0);
                assert!(!log.caveats().is_empty());
            }
            Err(error) => assert!((1..=text.split('\n').count()).contains(&error.line), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn readers_never_panic_on_bytes(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        assert_usable_or_explained(bytes);
    }

    #[test]
    fn readers_never_panic_on_jumbled_logs(
        text in "(time_s|rtt_ms|PING h \\(h\\)|icmp_seq=| ttl=| time[=<]|ms|[,;\t%:.\"\\[\\] ]|\n|\n|[0-9]{1,3}|[0-9]{18,25}|1e308|時間|Sent = | : |-- --|host|192.0.2.[12]|\\(warmup ){0,40}",
    ) {
        assert_usable_or_explained(text.into_bytes());
    }

    #[test]
    fn readers_never_panic_on_damaged_logs(kind in 0..3usize, index in any::<prop::sample::Index>(), noise in "[0-9.,;=<\n%é-]{0,22}") {
        let linux = format!("{LINUX_HEADER}[1.5] {}2 packets transmitted, 2 received, 0% loss, time 9ms\n", replies(LINUX_REPLY, &[(1, "2"), (2, "3")]));
        let sound = [WINDOWS, &linux, "time_s;rtt_ms\n0,0;1,5\n0,1;\n0,2;3\n"][kind];
        let (before, after) = sound.split_at(index.index(sound.len()));
        assert_usable_or_explained(format!("{before}{noise}{after}").into_bytes());
    }
}
