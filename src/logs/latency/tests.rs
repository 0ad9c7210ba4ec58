use proptest::prelude::*;

use super::*;
use crate::logs::decode;
use crate::seeded;

const LOST: f64 = -1.0;

fn parse(text: &str) -> LatencyLog {
    LatencyLog::parse(text, TraceOptions::default())
        .unwrap_or_else(|fault| panic!("{fault} in {text:?}"))
}

fn rows(text: &str) -> Vec<f64> {
    parse(text).trace.probes.iter().map(|row| row.map_or(LOST, RoundTrip::ms)).collect()
}

fn replies(template: &str, probes: &[(u32, &str)]) -> String {
    probes
        .iter()
        .map(|(seq, ms)| template.replace("{seq}", &seq.to_string()).replace("{ms}", ms) + "\n")
        .collect()
}

const LINUX_HEADER: &str = "PING example.org (192.0.2.1) 56(84) bytes of data.\n";
const LINUX_REPLY: &str = "64 bytes from 192.0.2.1: icmp_seq={seq} ttl=57 time={ms} ms";

const WINDOWS: &str = "
Pinging example.org [192.0.2.1] with 32 bytes of data:
Request timed out.
Reply from 192.0.2.1: bytes=32 time=21ms TTL=57
Reply from 192.0.2.254: Destination host unreachable.
Reply from 192.0.2.1: bytes=32 time<1ms TTL=57

Ping statistics for 192.0.2.1:
    Packets: Sent = 4, Received = 3, Lost = 1 (25% loss),
Approximate round trip times in milli-seconds:
    Minimum = 0ms, Maximum = 21ms, Average = 10ms
";

const WINDOWS_JAPANESE: &str = "
192.0.2.1 に ping を送信しています 32 バイトのデータ:
要求がタイムアウトしました。
192.0.2.1 からの応答: バイト数 =32 時間 =21ms TTL=57
192.0.2.254 からの応答: 宛先ホストに到達できません。
192.0.2.1 からの応答: バイト数 =32 時間 <1ms TTL=57

192.0.2.1 の ping 統計:
    パケット数: 送信 = 4、受信 = 3、損失 = 1 (25% の損失)、
ラウンド トリップの概算時間 (ミリ秒):
    最小 = 0ms、最大 = 21ms、平均 = 10ms
Ctrl+C
";

#[test]
fn unix_logs_of_every_system_and_language_count_gaps_as_losses() {
    let systems = [
        (LINUX_HEADER, 1, LINUX_REPLY),
        (
            "PING ::1(::1) 56 data bytes\n",
            1,
            "64 bytes from ::1: icmp_seq={seq} ttl=64 time={ms} ms",
        ),
        (
            "PING h (192.0.2.1): 56 data bytes\n",
            0,
            "64 bytes from 192.0.2.1: seq={seq} ttl=57 time={ms} ms",
        ),
        (
            "PING6(56=40+8+8 bytes) ::1 --> ::1\n",
            0,
            "16 bytes from fe80::1%en0, icmp_seq={seq} hlim=64 time={ms} ms",
        ),
        (
            "PING h (192.0.2.1) 56(84) Bytes an Daten.\n",
            1,
            "64 Bytes von 192.0.2.1: icmp_seq={seq} ttl=57 Zeit={ms} ms",
        ),
        (
            "PING h (192.0.2.1) 56(84) バイトのデータ\n",
            1,
            "64 バイト応答 送信元 192.0.2.1: icmp_seq={seq} ttl=57 時間={ms}ミリ秒",
        ),
    ];
    for (header, base, reply) in systems {
        let text = header.to_owned() + &replies(reply, &[(base + 1, "12.5"), (base + 3, "0,25")]);
        assert_eq!(rows(&text), [LOST, 12.5, LOST, 0.25], "{text}");
    }
}

#[test]
fn a_probe_counts_once_by_its_first_answer() {
    let text = format!(
        "{LINUX_HEADER}no answer yet for icmp_seq=1\n{}{}Request timeout for icmp_seq 3\n\
         From 192.0.2.254 icmp_seq=4 Destination Host Unreachable\n^C\n--- example.org ping statistics ---\n\
         6 packets transmitted, 2 received, +1 duplicates, +1 errors, 66.6667% packet loss, time 1000ms\n",
        replies(LINUX_REPLY, &[(2, "20"), (1, "300")]),
        replies(&format!("{LINUX_REPLY} (DUP!)"), &[(1, "900")]),
    );
    assert_eq!(rows(&text), [300.0, 20.0, LOST, LOST, LOST, LOST]);
    assert_eq!(parse(&text).trace.times.spacing(), Duration::from_millis(200));
}

#[test]
fn sequence_numbers_may_wrap_and_a_file_may_hold_several_runs() {
    let wrapped = replies(LINUX_REPLY, &[(65_534, "1"), (0, "3"), (65_535, "2"), (2, "4")]);
    assert_eq!(rows(&format!("{LINUX_HEADER}{wrapped}")), [1.0, 2.0, 3.0, LOST, 4.0]);
    let run = replies(LINUX_REPLY, &[(1, "1"), (3, "3")]);
    assert_eq!(rows(&format!("{LINUX_HEADER}{run}").repeat(2)), [1.0, LOST, 3.0].repeat(2));
    assert_eq!(rows(&run.repeat(2)), [1.0, LOST, 3.0].repeat(2));
}

#[test]
fn a_log_cut_off_anywhere_never_shows_a_wrong_time_or_a_false_loss() {
    let first = replies(LINUX_REPLY, &[(1, "10")]);
    let windows = "Reply from 192.0.2.1: bytes=32 time=10ms TTL=57\n";
    for (first, second) in [
        (&*first, replies(LINUX_REPLY, &[(2, "34.5")])),
        (windows, windows.replace("10ms", "34.5ms")),
    ] {
        for cut in 0..second.len() {
            let found = rows(&format!("{first}{}", &second[..cut]));
            assert!(found == [10.0] || found == [10.0, 34.5], "{:?}: {found:?}", &second[..cut]);
        }
    }
}

#[test]
fn windows_logs_read_the_same_in_any_language_and_encoding() {
    let french = "Envoi d'une requête 'Ping' 2001:db8::1 avec 32 octets de données :\nDélai d'attente de la demande dépassé.\n\
        Réponse de 2001:db8::1 : temps=21 ms\nDéfaillance générale.\nRéponse de 2001:db8::1 : temps<1ms\n";
    let russian = "Обмен пакетами с 192.0.2.1 по с 32 байтами данных:\nПревышен интервал ожидания для запроса.\n\
        Ответ от 192.0.2.1: число байт=32 время=21мс TTL=57\nОбщий сбой.\nОтвет от 192.0.2.1: число байт=32 время<1мс TTL=57\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(text.replace('\n', "\r\n").encode_utf16().flat_map(bytes))
    };
    let files = [
        WINDOWS.into(),
        WINDOWS.replace("Sent = 4", "Sent = \x1b[1;32m4\x1b[0m").into_bytes(),
        format!("My notes.\nC:\\>ping example.org\n{WINDOWS}\nC:\\>").into_bytes(),
        utf16(&format!("\u{feff}{WINDOWS_JAPANESE}"), u16::to_le_bytes),
        utf16(WINDOWS, u16::to_le_bytes),
        utf16(WINDOWS, u16::to_be_bytes),
        encoding_rs::SHIFT_JIS.encode(WINDOWS_JAPANESE).0.into_owned(),
        encoding_rs::WINDOWS_1252.encode(french).0.into_owned(),
        encoding_rs::IBM866.encode(russian).0.into_owned(),
        encoding_rs::WINDOWS_1251.encode(russian).0.into_owned(),
    ];
    for bytes in files {
        assert_eq!(rows(&decode(bytes).unwrap()), [LOST, 21.0, LOST, 0.5]);
    }
    assert_eq!(rows(&WINDOWS.repeat(2)).len(), 8);
}

#[test]
fn tables_read_the_same_however_a_spreadsheet_saves_them() {
    let files = [
        "time_s,rtt_ms\n0,31.5\n0.05,\n0.1,1234\n",
        "Ping at the office;;\n;;\nNote;RTT (ms);Time_S\n\"a; b\";31,5;0,00\n;;\nx;;0,05\n;1.234;0,10\n",
        "sep=\t\nTIME_S\tRTT_MS\n0\t31,5\n\n0,05\ttimeout\n0,1\t1 234\n",
        "# exported\ntime_s,rtt_ms\ns,ms\n0,31.5\n# a note\n0.05,\n0.1,1234\n",
        "time_ms, latency_s\n1000, 0.0315\n1050, NaN\n1100, 1.234\n",
        "timestamp,ping\n2026-01-01 23:59:59.95,31.5 ms\n2026-01-02 00:00:00.00,\n2026-01-02 00:00:00.05,\"1,234\"\n",
    ];
    for text in files {
        assert_eq!(
            (rows(text), parse(text).trace.length()),
            (vec![31.5, LOST, 1234.0], Duration::from_millis(150)),
            "{text}"
        );
    }
    for bare in
        ["31.5\nlost\n20\n", "Office, 3rd floor\n31,5\n\"\"\n20,0\n\n", "rtt_ms\n31.5\n-\n20\n"]
    {
        assert_eq!(rows(bare), [31.5, LOST, 20.0], "{bare}");
    }
}

#[test]
fn an_ambiguous_or_unusable_file_names_its_line_and_the_cause() {
    let unreachable =
        format!("{LINUX_HEADER}From 192.0.2.254 icmp_seq=1 Destination Host Unreachable\n");
    let vast = replies(LINUX_REPLY, &Vec::from_iter((0..20).map(|n| (n * 30_000, "1"))));
    let cases = [
        ("", 1, "empty"),
        ("Dear diary\n", 1, "not ping output"),
        ("Ping\n1\n2\n3\n", 2, "counts upward"),
        ("time_s,rtt_ms\n", 1, "without a single"),
        ("time_s,rtt_ms\n0,10\n\n0.05,fast\n", 4, "`fast` is not a number"),
        ("time_s,rtt_ms\n0,10\n1,-5\n", 3, "not from 0"),
        ("time_s,rtt_ms\n1,10\n0,10\n", 3, "earlier than"),
        ("time_s,rtt_ms\n0,00,31,0\n", 2, "semicolons"),
        ("time_s;rtt_ms\n0;12\n1;1.234\n", 3, "ambiguous"),
        ("rtt_ms,time_s,rtt_ms\n1,2,3\n", 1, "both named"),
        ("time_s,rtt_ms\n#DIV/0!,10\n", 2, "not a number"),
        ("time_s\n0\n0.05\n", 2, "no header"),
        ("1,31\n2,29\n3,40\n", 1, "ambiguous"),
        ("0.0,31\n0.05,29\n", 1, "no header"),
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
        let fault = LatencyLog::parse(text, TraceOptions::default()).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{text:?}: {fault}");
    }
    assert!(
        decode(b"PK\x03\x04\x14\0\x06\0\x08\x01\x02\x03\x04\x05\x06\x07\x08".into())
            .unwrap_err()
            .cause
            .contains("not a text file")
    );
}

#[test]
fn a_packet_takes_half_the_row_at_its_time_and_the_trace_repeats() {
    let trace = parse("time_s,rtt_ms\n0,40\n10,\n14,100\n");
    let fate = |ms| {
        trace.trace.one_way_delay(Duration::from_millis(ms), 0.5).map(|delay| delay.as_millis())
    };
    assert_eq!(
        [0, 9_999, 10_000, 14_000, 17_999, 18_000].map(fate),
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
        let (trace, says) = (parse(&text), |word| parse(&text).caveats().concat().contains(word));
        assert_eq!((trace.trace.replay, says("ping -D")), (replay, replay == Replay::Samples));
        assert!(says("too short") && says("half the round trip"));
    }
    let sampled = parse(WINDOWS);
    assert_eq!(
        [0.0, 0.3].map(|roll| sampled.trace.one_way_delay(Duration::ZERO, roll).is_some()),
        [false, true]
    );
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
        "seq=0 rtt=31ms rd=15ms sd=16ms ipdv=n/a\nseq=2 rtt=29500µs rd=15ms sd=14.5ms ipdv=n/a\n\n  duration: 3.1s (wait 90ms)\n  \
         packets sent/received: 3/2 (33.33% loss)\n  timer stats: 0/3 (0.00%) missed, 0.01% error\n",
        "64 bajtů od 192.0.2.1: pořadí=1 TTL=57 čas=31.0 ms\n64 bajtů od 192.0.2.1: pořadí=3 TTL=57 čas=29.5 ms\n",
        "10:00:00 64 bytes from ::1: icmp_seq=1 ttl=57 time=31.0 ms\n10:00:01 timeout\n10:00:02 64 bytes from ::1: icmp_seq=1 ttl=57 time=29.5 ms\n",
        "\n   Destination: h\n\nPing Source Address   Latency Status\n                         (ms)\n---- ------ -------   ------- ------\n\
         \x20  1 PC     192.0.2.1      31 Success\n   2 PC     192.0.2.9       0 DestinationHostUnreachable\n   3 PC     192.0.2.1    29.5 Success\n",
        "Ping,Delay\n1,31\n2,-1\n3,29.5\n",
        "Time,Time(ms),Status\n0,31,成功\n1,0,タイムアウト\n2,29.5,成功\n",
        "time,rtt,result\n0,31,ok\n1,4000,Timed out\n2,29.5,ok\n",
        "My log\n10:00;31\n10:01;\n10:02;29,5\n",
        "```\nPing,Latency\n1,31\n2,\n3,29.5\n```\n",
        "h\u{a0}:\u{a0}31 - 29.5",
    ];
    for text in logs {
        assert_eq!((rows(text), parse(text).notes), (vec![31.0, LOST, 29.5], Vec::new()), "{text}");
    }
    let chinese = "回覆自 192.0.2.1: 位元組=32 時間=31ms TTL=57\n要求等候逾時。\n回覆自 192.0.2.1: 位元組=32 時間=29ms TTL=57\n";
    for encoding in [encoding_rs::BIG5, encoding_rs::GBK] {
        assert_eq!(
            rows(&decode(encoding.encode(chinese).0.into_owned()).unwrap()),
            [31.0, LOST, 29.0]
        );
    }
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
        let read = |host: Option<&str>| {
            LatencyLog::parse(
                &text,
                TraceOptions { host: host.map(str::to_owned), ..TraceOptions::default() },
            )
        };
        assert!(
            read(None)
                .unwrap_err()
                .cause
                .contains("`192.0.2.1`, `192.0.2.9`; pick one with --host"),
            "{text}"
        );
        assert!(read(Some("elsewhere")).unwrap_err().cause.contains("no host"));
        let picked = read(Some("192.0.2.9")).unwrap();
        assert_eq!(
            (Vec::from_iter(picked.trace.round_trips_ms()), picked.trace.lost()),
            (vec![130.0], 1),
            "{text}"
        );
    }
}

#[test]
fn the_column_is_named_listed_when_unknown_and_can_be_chosen() {
    let text = "Ping,Wert (s),Notiz\n1,0.031,a\n2,0.029,b\n3,0.04,c\n";
    let read = |column: Option<&str>| {
        LatencyLog::parse(
            text,
            TraceOptions { column: column.map(str::to_owned), ..TraceOptions::default() },
        )
    };
    for column in [None, Some("rtt")] {
        assert!(read(column).unwrap_err().cause.contains("`Ping`, `Wert (s)`, `Notiz`"));
    }
    let chosen = read(Some("wert (s)")).unwrap();
    assert_eq!(Vec::from_iter(chosen.trace.round_trips_ms()), [31.0, 29.0, 40.0]);
    assert!(chosen.caveats().concat().contains("column `Wert (s)`"));
}

#[test]
fn a_summary_that_disagrees_with_the_lines_is_reported() {
    let text = format!(
        "{LINUX_HEADER}{}9 packets transmitted, 8 received, 11% packet loss\n",
        replies(LINUX_REPLY, &[(1, "5"), (2, "6")])
    );
    assert_eq!(rows(&text), [5.0, 6.0]);
    assert!(parse(&text).caveats()[0].contains("sent 9 probes and received 8"));
}

fn assert_usable_or_explained(bytes: Vec<u8>) {
    let Ok(text) = decode(bytes) else { return };
    for replay in [None, Some(Replay::Time)] {
        match LatencyLog::parse(&text, TraceOptions { replay, ..TraceOptions::default() }) {
            Ok(trace) => {
                let delay =
                    trace.trace.one_way_delay(Duration::from_secs(1234), 0.999).unwrap_or_default();
                assert!(
                    delay.as_secs() <= 300
                        && trace.trace.round_trips_ms().count() > 0
                        && !trace.caveats().is_empty()
                );
            }
            Err(fault) => assert!((1..=text.split('\n').count()).contains(&fault.line), "{fault}"),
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
    fn readers_never_panic_on_damaged_logs(kind in 0..3usize, place in any::<prop::sample::Index>(), noise in "[0-9.,;=<\n%é-]{0,22}") {
        let linux = format!("{LINUX_HEADER}[1.5] {}2 packets transmitted, 2 received, 0% loss, time 9ms\n", replies(LINUX_REPLY, &[(1, "2"), (2, "3")]));
        let sound = [WINDOWS, &linux, "time_s;rtt_ms\n0,0;1,5\n0,1;\n0,2;3\n"][kind];
        let (before, after) = sound.split_at(place.index(sound.len()));
        assert_usable_or_explained(format!("{before}{noise}{after}").into_bytes());
    }
}
