//! Logs that are not in UTF-8 are read rightly, or refused with advice. None is misread.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;
use crate::logs::is_latency_log;

#[track_caller]
fn assert_asks_for_utf8(text: &str, options: TraceOptions) {
    let message = error_message(text, options);
    assert!(message.ends_with("save the file as UTF-8"), "{message}");
}

#[test]
fn microseconds_stay_microseconds() {
    for (encoding, unit) in [(WINDOWS_1252, "µs"), (SHIFT_JIS, "μs"), (GBK, "μs")] {
        let ping = format!("64 bytes from 192.0.2.1: icmp_seq=1 ttl=64 time=310 {unit}\n");
        assert_eq!(probes_ms(&saved_as(encoding, &ping)), [0.31]);

        let table = format!("time_s,RTT ({unit})\n0,310\n");
        assert_eq!(probes_ms(&saved_as(encoding, &table)), [0.31]);
    }
}

#[test]
fn a_no_break_space_changes_no_unit_and_hides_no_host_or_row() {
    let reply = "Réponse de 192.0.2.1\u{a0}: octets=32 temps=21\u{a0}ms TTL=57\n";
    assert_eq!(probes_ms(&saved_as(WINDOWS_1252, reply)), [21.0]);

    let two_hosts = reply.to_owned() + &reply.replace("192.0.2.1", "192.0.2.9");
    let message = error_message(&saved_as(WINDOWS_1252, &two_hosts), TraceOptions::default());
    assert!(message.contains("2 hosts"), "{message}");

    let column = saved_as(WINDOWS_1252, "1\u{a0}234\n31\n");
    assert_asks_for_utf8(&column, TraceOptions::default());
}

#[test]
fn an_undecodable_unit_is_not_taken_for_milliseconds() {
    let seconds = saved_as(WINDOWS_1251, "time_s,rtt (сек)\n0,0.031\n1,0.029\n");
    assert_asks_for_utf8(&seconds, TraceOptions::default());
    assert_asks_for_utf8(&seconds, with_column("rtt"));
}

#[test]
fn an_undecodable_status_still_explains_a_time_of_zero() {
    let text = saved_as(WINDOWS_1251, "rtt,status\n31,Успех\n0,Сбой\n");
    assert_eq!(probes_ms(&text), [31.0, LOST]);
}

#[test]
fn hosts_whose_names_become_equal_are_not_blended() {
    let text = saved_as(WINDOWS_1251, "host,rtt\nОмск,31\nКиев,130\nparis,50\n");
    assert_asks_for_utf8(&text, TraceOptions::default());
    assert_asks_for_utf8(&text, with_host("Омск"));
    assert_asks_for_utf8(&text, with_host(&saved_as(WINDOWS_1251, "Омск")));
    assert!(is_latency_log(&text));

    let paris = LatencyLog::parse(&text, with_host("paris")).unwrap();
    assert_eq!(Vec::from_iter(paris.trace.round_trips_ms()), [50.0]);
}

#[test]
fn an_undecodable_column_cannot_be_chosen() {
    let text = saved_as(WINDOWS_1251, "Омск,Киев\n31,130\n29,120\n");
    assert_asks_for_utf8(&text, with_column("Омск"));
    assert_asks_for_utf8(&text, with_column(&saved_as(WINDOWS_1251, "Омск")));

    let one_column = saved_as(SHIFT_JIS, "遅延\n31\n29\n");
    assert_asks_for_utf8(&one_column, with_column("遅延"));
    assert_eq!(probes_ms(&one_column), [31.0, 29.0]);
}
