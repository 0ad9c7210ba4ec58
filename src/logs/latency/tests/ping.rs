//! The output of `ping` on each system.

use super::*;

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
        assert_eq!(probes_ms(&text), [LOST, 12.5, LOST, 0.25], "{text}");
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
    assert_eq!(probes_ms(&text), [300.0, 20.0, LOST, LOST, LOST, LOST]);
    assert_eq!(parse(&text).trace.times.spacing(), Duration::from_millis(200));
}

#[test]
fn sequence_numbers_may_wrap_and_a_file_may_hold_several_runs() {
    let wrapped = replies(LINUX_REPLY, &[(65_534, "1"), (0, "3"), (65_535, "2"), (2, "4")]);
    assert_eq!(probes_ms(&format!("{LINUX_HEADER}{wrapped}")), [1.0, 2.0, 3.0, LOST, 4.0]);
    let run = replies(LINUX_REPLY, &[(1, "1"), (3, "3")]);
    assert_eq!(probes_ms(&format!("{LINUX_HEADER}{run}").repeat(2)), [1.0, LOST, 3.0].repeat(2));
    assert_eq!(probes_ms(&run.repeat(2)), [1.0, LOST, 3.0].repeat(2));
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
            let found = probes_ms(&format!("{first}{}", &second[..cut]));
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
        WINDOWS.replace('\n', "\n2026-01-05 10:00:00 ").into_bytes(),
        WINDOWS.replace("Sent = 4", "Sent = \x1b[1;32m4\x1b[0m").into_bytes(),
        format!("My notes.\nC:\\>ping example.org\n{WINDOWS}\nC:\\>").into_bytes(),
        utf16(&format!("\u{feff}{WINDOWS_JAPANESE}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{WINDOWS}"), u16::to_be_bytes),
        encoding_rs::SHIFT_JIS.encode(WINDOWS_JAPANESE).0.into_owned(),
        encoding_rs::WINDOWS_1252.encode(french).0.into_owned(),
        russian.into(),
    ];
    for bytes in files {
        assert_eq!(probes_ms(&decode(&bytes)), [LOST, 21.0, LOST, 0.5]);
    }
    assert_eq!(probes_ms(&WINDOWS.repeat(2)).len(), 8);
}

#[test]
fn a_summary_that_disagrees_with_the_lines_is_reported() {
    let text = format!(
        "{LINUX_HEADER}{}9 packets transmitted, 8 received, 11% packet loss\n",
        replies(LINUX_REPLY, &[(1, "5"), (2, "6")])
    );
    assert_eq!(probes_ms(&text), [5.0, 6.0]);
    assert!(parse(&text).caveats()[0].contains("sent 9 probes and received 8"));
}

#[test]
fn a_host_is_picked_by_the_name_or_the_address_in_its_heading() {
    let run = |name: &str, address: &str, ms: &str| {
        let reply = LINUX_REPLY.replace("192.0.2.1", address);
        format!("PING {name} ({address}) 56(84) bytes of data.\n{}", replies(&reply, &[(1, ms)]))
    };
    let text = run("game.example", "192.0.2.1", "20")
        + &run("other.example", "198.51.100.1", "90")
        + &run("game.example", "192.0.2.2", "22");
    let picked = |text: &str, host| {
        Vec::from_iter(LatencyLog::parse(text, with_host(host)).unwrap().trace.round_trips_ms())
    };

    assert_eq!(picked(&text, "game.example"), [20.0, 22.0]);
    assert_eq!(picked(&text, "192.0.2.2"), [22.0]);
    assert_eq!(picked(WINDOWS, "example.org"), [21.0, 0.5]);
    let message = error_message(&text, TraceOptions::default());
    assert!(message.contains("`game.example`, `other.example`"), "{message}");
}

#[test]
fn a_loop_of_single_pings_counts_each_line_once() {
    let reply = replies(LINUX_REPLY, &[(1, "5")]);
    let failure = "From 192.0.2.254 icmp_seq=1 Destination Host Unreachable\n";
    let text = format!("timeout\ntimeout\n{reply}{failure}{failure}{reply}{reply}");
    assert_eq!(probes_ms(&text), [LOST, LOST, 5.0, LOST, LOST, 5.0, 5.0]);
}
