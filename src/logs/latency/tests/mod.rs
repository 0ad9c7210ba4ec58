//! Tests of the latency readers. This file holds the sample logs and helpers that they share.

mod any_log;
mod code_pages;
mod ping;
mod properties;

use std::time::Duration;

use super::{LatencyLog, TraceOptions};
use crate::logs::decode;
use crate::logs::files::TextFile;
use crate::net::link::{Replay, RoundTrip};

const LOST: f64 = -1.0;

fn parse(text: &str) -> LatencyLog {
    LatencyLog::parse(text, TraceOptions::default())
        .unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

fn probes_ms(text: &str) -> Vec<f64> {
    parse(text).trace.probes.iter().map(|probe| probe.map_or(LOST, RoundTrip::ms)).collect()
}

fn error_message(text: &str, options: TraceOptions) -> String {
    let file = TextFile { path: "log".into(), text: text.to_owned(), is_utf8: true };
    LatencyLog::read(&file, options).unwrap_err().to_string()
}

fn with_host(host: &str) -> TraceOptions {
    TraceOptions { host: Some(host.to_owned()), ..TraceOptions::default() }
}

fn with_column(column: &str) -> TraceOptions {
    TraceOptions { column: Some(column.to_owned()), ..TraceOptions::default() }
}

/// The text as it is read back from a file in that encoding.
fn saved_as(encoding: &'static encoding_rs::Encoding, text: &str) -> String {
    let (bytes, _, _) = encoding.encode(text);
    decode(&bytes)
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
