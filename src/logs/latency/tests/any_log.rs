//! Tables, other programs' logs, and what holds for a log of any kind.

use super::*;

#[test]
fn tables_read_the_same_however_a_spreadsheet_saves_them() {
    let files = [
        "time_s,rtt_ms\n0,31.5\n0.05,\n0.1,1234\n",
        "Ping at the office;;\n;;\nNote;RTT (ms);Time_S\n\"a; b\";31,5;0,00\n;;\nx;;0,05\n;1.234;0,10\n",
        "sep=\t\nTIME_S\tRTT_MS\n0\t31,5\n\n0,05\ttimeout\n0,1\t1234\n",
        "# exported\n# time_s,rtt_ms\n0,31.5\n0.05,\n0.1,1234\n",
        "time_s,rtt_ms\ns,ms\n0,31.5\n0.05,\n0.1,1234\n",
        "time;rtt\n[ms];[us]\n0;31500\n50;\n100;1234000\n",
        "time_ms, latency_s\n1000, 0.0315\n1050, NaN\n1100, 1.234\n",
        "timestamp,ping\n2026-01-01 23:59:59.95,31.5 ms\n2026-01-02 00:00:00.00,\n2026-01-02 00:00:00.05,\"1,234\"\n",
    ];
    for text in files {
        assert_eq!(probes_ms(text), [31.5, LOST, 1234.0], "{text}");
        assert_eq!(parse(text).trace.length(), Duration::from_millis(150), "{text}");
    }
    for bare in
        ["31.5\nlost\n20\n", "Office, 3rd floor\n31,5\n\"\"\n20,0\n\n", "rtt_ms\n31.5\n-\n20\n"]
    {
        assert_eq!(probes_ms(bare), [31.5, LOST, 20.0], "{bare}");
    }
}

#[test]
fn an_ambiguous_or_unusable_file_names_its_line_and_the_cause() {
    let unreachable =
        format!("{LINUX_HEADER}From 192.0.2.254 icmp_seq=1 Destination Host Unreachable\n");
    let vast = replies(LINUX_REPLY, &Vec::from_iter((0..20).map(|n| (n * 30_000, "1"))));
    let cases = [
        ("", 1, "empty"),
        ("Dear diary\n", 1, "no rows of numbers"),
        ("Ping\n1\n2\n3\n", 1, "--column"),
        ("time_s,rtt_ms\n", 1, "no rows"),
        ("time_s,rtt_ms\ns,us\n0,31000\n", 1, "`rtt_ms us`"),
        ("time_s,rtt_ms\n0,10\n\n0.05,fast\n", 4, "`fast` is not a number"),
        ("time_s,rtt_ms\n0,10\n1,-5\n", 3, "not from 0"),
        ("time_s,rtt_ms\n1,10\n0,10\n", 3, "earlier than"),
        ("time_s,rtt_ms\n0,00,31,0\n", 2, "semicolons"),
        ("time_s;rtt_ms\n0;12\n1;1.234\n", 3, "ambiguous"),
        ("rtt_ms,time_s,rtt_ms\n1,2,3\n", 1, "both named"),
        ("time_s,rtt_ms\n#DIV/0!,10\n", 2, "not a number"),
        ("time_s\n0\n0.05\n", 1, "--column"),
        ("1,31\n2,29\n3,40\n", 1, "`1`, `2`; give its name or number with --column"),
        ("0.0,31\n0.05,29\n", 1, "--column"),
        (&unreachable, 2, "no reply"),
        (&vast, 20, "far more"),
        (&WINDOWS.replace("Sent = 4", "Sent = 9"), 9, "sent 9"),
        (
            &WINDOWS.replace("Reply from 192.0.2.254", "what is this\nReply from 192.0.2.254"),
            5,
            "neither",
        ),
    ];
    for (text, line, cause) in cases {
        let error = LatencyLog::parse(text, TraceOptions::default()).unwrap_err();
        assert_eq!(error.line, line, "{text:?}: {error}");
        assert!(error.cause.to_string().contains(cause), "{text:?}: {error}");
    }

    let zip = b"PK\x03\x04\x14\0\x06\0\x08\x01\x02\x03\x04\x05\x06\x07\x08";
    assert!(
        error_message(&decode(zip), TraceOptions::default()).contains("save it as CSV in UTF-8")
    );
}

#[test]
fn a_packet_takes_half_the_row_at_its_time_and_the_trace_repeats() {
    let trace = parse("time_s,rtt_ms\n0,40\n10,\n14,100\n").trace;
    let delay_ms_at = |ms| {
        let delay = trace.one_way_delay(Duration::from_millis(ms), 0.5)?;
        Some(delay.as_millis())
    };
    assert_eq!(
        [0, 9_999, 10_000, 14_000, 17_999, 18_000].map(delay_ms_at),
        [Some(20), Some(20), None, Some(50), Some(50), Some(20)]
    );
}

#[test]
fn only_fine_logs_are_replayed_by_time_and_coarse_ones_say_so() {
    let stamped = |step: f64| {
        String::from_iter((1..=20).map(|seq| {
            format!(
                "[{:.6}] {}",
                1.7e9 + f64::from(seq) * step,
                replies(LINUX_REPLY, &[(seq, "10")])
            )
        }))
    };
    let table = |step: f64| {
        format!(
            "time_s,rtt_ms\n{}",
            String::from_iter((0..20).map(|row| format!("{:.2},10\n", f64::from(row) * step)))
        )
    };
    for (text, replay) in [
        (stamped(0.05), Replay::Time),
        (stamped(1.0), Replay::Samples),
        (table(0.2), Replay::Time),
        (table(1.0), Replay::Samples),
        (WINDOWS.to_owned(), Replay::Samples),
    ] {
        let log = parse(&text);
        let caveats = log.caveats().concat();
        assert_eq!(log.trace.replay, replay);
        assert_eq!(caveats.contains("ping -D"), replay == Replay::Samples);
        assert!(caveats.contains("too short"));
        assert!(caveats.contains("half the round trip"));
    }

    let sampled = parse(WINDOWS).trace;
    assert!(sampled.one_way_delay(Duration::ZERO, 0.0).is_none());
    assert!(sampled.one_way_delay(Duration::ZERO, 0.3).is_some());
}

#[test]
fn other_programs_logs_are_read_by_the_same_rules() {
    let logs = [
        "Probing 192.0.2.1:80/tcp - Port is open - time=31.000ms\nProbing 192.0.2.1:80/tcp - No response - time=2003.5ms\n\
         Probing 192.0.2.1:80/tcp - Port is open - time=29.500ms\n\nPing statistics for 192.0.2.1:80\n  3 probes sent.\n  2 successful, 1 failed.  (33.33% fail)\n",
        "Pinging 192.0.2.1 with 32 bytes of data:\n4 iterations (warmup 1) ping test:\nReply from 192.0.2.1: 90.00ms\nReply from 192.0.2.1: 31.00ms\n\
         Request timed out.\nReply from 192.0.2.1: 29.50ms\n\nPing statistics for 192.0.2.1:\n  Sent = 3, Received = 2, Lost = 1 (33% loss),\n",
        "h : [0], 64 bytes, 31.0 ms (31.0 avg, 0% loss)\nh : [1], timed out (31.0 avg, 50% loss)\nh : [2], 64 bytes, 29.5 ms (30.2 avg, 33% loss)\n\n\
         h : xmt/rcv/%loss = 3/2/33%, min/avg/max = 29.5/30.2/31.0\n",
        "example.org : 31.00 - 29.50",
        "h:80 - open - time=31ms\nh:80 - No response - time=2003ms\nh:80 - open - time=29.5ms\n",
        "seq=0 rtt=31ms rd=15ms sd=16ms ipdv=n/a\nseq=2 rtt=29500µs rd=15ms sd=14.5ms ipdv=n/a\n\n  duration: 3.1s (wait 90ms)\n  \
         packets sent/received: 3/2 (33.33% loss)\n  timer stats: 0/3 (0.00%) missed, 0.01% error\n",
        "64 bajtů od 192.0.2.1: pořadí=1 TTL=57 čas=31.0 ms\n64 bajtů od 192.0.2.1: pořadí=3 TTL=57 čas=29.5 ms\n",
        "10:00:00 64 bytes from ::1: icmp_seq=1 ttl=57 time=31.0 ms\n10:00:01 timeout\n10:00:02 64 bytes from ::1: icmp_seq=1 ttl=57 time=29.5 ms\n",
        "\n   Destination: h\n\nPing Source Address   Latency Status\n                         (ms)\n---- ------ -------   ------- ------\n\
         \x20  1 PC     192.0.2.1      31 Success\n   2 PC     192.0.2.9       0 DestinationHostUnreachable\n   3 PC     192.0.2.1    29.5 Success\n",
        "Ping,Delay\n1,31\n2,-1\n3,29.5\n",
        "Time,Time(ms),Status\n0,31,成功\n1,0,タイムアウト\n2,29.5,成功\n",
        "time,rtt,result\n0,31,ok\n1,4000,Timed out\n2,29.5,ok\n",
        "time,rtt,status\n0,31,No errors\n1,0,Error\n2,29.5,No errors\n",
        "time,rtt,status,remark\n0,31,ok,\n1,2000,ok,Request timed out\n2,29.5,ok,\n",
        "time,rtt\n12:59:59 PM,31\n1:00:00 PM,\n1:00:01 PM,29.5\n",
        "My log\n10:00;31\n10:01;\n10:02;29,5\n",
    ];
    for text in logs {
        assert_eq!(probes_ms(text), [31.0, LOST, 29.5], "{text}");
        assert!(parse(text).note.is_none_or(|note| note.contains("not read")), "{text}");
    }
    let chinese = "回覆自 192.0.2.1: 位元組=32 時間=31ms TTL=57\n要求等候逾時。\n回覆自 192.0.2.1: 位元組=32 時間=29ms TTL=57\n";
    for encoding in [encoding_rs::BIG5, encoding_rs::GBK] {
        assert_eq!(probes_ms(&saved_as(encoding, chinese)), [31.0, LOST, 29.0]);
    }
}

#[test]
fn a_log_that_passes_midnight_is_still_replayed_by_time() {
    let line = |seq: u32| {
        let clock = match seq.checked_sub(10) {
            None => format!("23:59:59.{seq}00000"),
            Some(tenths) => format!("00:00:00.{tenths}00000"),
        };
        format!("{clock} {}", replies(LINUX_REPLY, &[(seq, "10")]))
    };
    let trace = parse(&String::from_iter((0..20).map(line))).trace;
    assert_eq!(trace.replay, Replay::Time);
    assert_eq!(trace.length().as_secs_f64().round(), 2.0);
}

#[test]
fn of_several_hops_the_last_is_read_and_other_unnamed_columns_need_a_flag() {
    let rows = "09:30:00,2,31\n09:30:01,3,*\n09:30:02,*,29.5\n";
    let with_hops = format!("Route\n1,gateway\n2,example.org\nProbes\n{rows}");
    assert_eq!(probes_ms(&with_hops), [31.0, LOST, 29.5]);

    assert!(error_message(rows, TraceOptions::default()).contains("`time`, `2`, `3`; give"));
    let chosen = LatencyLog::parse(rows, with_column("3")).unwrap();
    assert_eq!(Vec::from_iter(chosen.trace.round_trips_ms()), [31.0, 29.5]);
}

#[test]
fn hosts_are_never_blended_and_one_can_be_picked() {
    let logs = [
        "t,host,latency\n0,192.0.2.1,2\n0,192.0.2.9,130\n1,192.0.2.1,3\n1,192.0.2.9,\n".to_owned(),
        "192.0.2.1 : 2 3\n192.0.2.9 : 130 -\n".to_owned(),
        "192.0.2.1 : [0], 64 bytes, 2 ms\n192.0.2.9 : [0], 64 bytes, 130 ms\n192.0.2.9 : [1], timed out\n".to_owned(),
        format!("{WINDOWS}Pinging 192.0.2.9 with 32 bytes of data:\nReply from 192.0.2.9: bytes=32 time=130ms TTL=5\nRequest timed out.\n"),
    ];
    for text in logs {
        let message = error_message(&text, TraceOptions::default());
        assert!(message.contains("`192.0.2.9`") && message.contains("--host"), "{message}");
        assert!(message.contains("`192.0.2.1`") || message.contains("`example.org`"), "{message}");
        assert!(error_message(&text, with_host("elsewhere")).contains("no host"));

        let picked = LatencyLog::parse(&text, with_host("192.0.2.9")).unwrap();
        assert_eq!(Vec::from_iter(picked.trace.round_trips_ms()), [130.0], "{text}");
        assert_eq!(picked.trace.lost(), 1, "{text}");
    }
}

#[test]
fn the_column_is_named_listed_when_unknown_and_can_be_chosen() {
    let text = "Ping,Wert (s),Notiz\n1,0.031,a\n2,0.029,b\n3,0.04,c\n";
    for options in [TraceOptions::default(), with_column("rtt")] {
        assert!(error_message(text, options).contains("`Ping`, `Wert (s)`, `Notiz`"));
    }

    for column in ["wert (s)", "2"] {
        let chosen = LatencyLog::parse(text, with_column(column)).unwrap();
        assert_eq!(Vec::from_iter(chosen.trace.round_trips_ms()), [31.0, 29.0, 40.0]);
        assert!(chosen.caveats().concat().contains("column `Wert (s)`"));
    }
}

#[test]
fn a_table_with_addresses_and_failures_is_not_taken_for_ping_output() {
    let text = "time, host, rtt, status\n0, 192.0.2.1, 31 ms, ok\n\
        0.1, 192.0.2.1, , Request timed out\n0.2, 192.0.2.1, , Request timed out\n";
    assert_eq!(probes_ms(text), [31.0, LOST, LOST]);
    assert_eq!(parse(text).trace.length(), Duration::from_millis(300));
}

#[test]
fn a_spreadsheet_s_dates_are_not_taken_for_seconds() {
    let rows = "45000.50000,31\n45000.50001,29\n45000.50002,30\n";
    let message = error_message(&format!("time,rtt\n{rows}"), TraceOptions::default());
    assert!(message.contains("save them as times of day"), "{message}");
    assert_eq!(probes_ms(&format!("time_s,rtt\n{rows}")), [31.0, 29.0, 30.0]);
}

#[test]
fn a_total_is_refused_players_are_not_blended_and_an_unread_column_is_named() {
    let with_total = "Zeit;Ping (ms)\n0,00;72,5\n0,05;60,5\n0,10;70,0\nSumme;203,0\n";
    let message = error_message(with_total, TraceOptions::default());
    assert!(message.contains("line 5: this row is no probe"), "{message}");

    let players = "time_s,player,ping\n0,ann,30\n0,bob,90\n1,ann,20\n1,bob,80\n";
    assert!(error_message(players, TraceOptions::default()).contains("`ann`, `bob`"));

    let caveats = parse("time_s,rtt_ms,retried\n0,30,0\n1,31,1\n").caveats();
    assert_eq!(caveats[0], "These columns are not read: `retried`.");
}
