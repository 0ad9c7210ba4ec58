//! Logs that are not in UTF-8 are read rightly, or refused with advice. None is misread.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;

#[track_caller]
fn assert_asks_for_utf8(text: &str, options: TraceOptions) {
    let message = error_message(text, options);
    assert!(message.ends_with("save the file as UTF-8"), "{message}");
}

#[test]
fn microseconds_are_read_from_utf8_and_refused_from_any_other_code_page() {
    for (encoding, unit) in [(WINDOWS_1252, "µs"), (SHIFT_JIS, "μs"), (GBK, "μs")] {
        let logs = [
            format!("64 bytes from 192.0.2.1: icmp_seq=1 ttl=64 time=310 {unit}\n"),
            format!("seq=0 rtt=310{unit} ipdv=2ms\n"),
            format!("time_s,RTT ({unit})\n0,310\n"),
            format!("RTT ({unit})\n310\n"),
        ];
        for text in logs {
            assert_eq!(probes_ms(&text), [0.31]);
            assert_asks_for_utf8(&saved_as(encoding, &text), TraceOptions::default());
        }
    }
}

#[test]
fn a_unit_or_a_number_that_did_not_decode_is_refused() {
    let french = "Réponse de 192.0.2.1\u{a0}: octets=32 temps=21\u{a0}ms TTL=57\n";
    let russian = "Ответ от 192.0.2.1: число байт=32 время=21мс TTL=57\n";
    for (encoding, reply) in [(WINDOWS_1252, french), (WINDOWS_1251, russian)] {
        assert_eq!(probes_ms(reply), [21.0]);
        assert_asks_for_utf8(&saved_as(encoding, reply), TraceOptions::default());
    }
    assert_asks_for_utf8(&saved_as(WINDOWS_1252, "1\u{a0}234\n31\n"), TraceOptions::default());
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
}

#[test]
fn an_undecodable_column_cannot_be_chosen() {
    let text = saved_as(WINDOWS_1251, "Омск,Киев\n31,130\n29,120\n");
    assert_asks_for_utf8(&text, with_column("Омск"));
    assert_asks_for_utf8(&text, with_column(&saved_as(WINDOWS_1251, "Омск")));

    let one_column = saved_as(SHIFT_JIS, "遅延\n31\n29\n");
    assert_asks_for_utf8(&one_column, with_column("遅延"));
}
