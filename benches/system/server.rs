//! The server: idle, full and flooded.

use std::net::UdpSocket;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::flood::{capture, flood};
use crate::support::{Process, lerplab, stdout_of};
use crate::{Report, Target, cpu_time, memory_mb};

const CLIENTS: u32 = 256;
const SECONDS: u32 = 10;
/// A `load` client's usual datagram.
const INPUT_BYTES: usize = 30;

/// The percentage of a core that a process uses over the next `seconds`.
fn cpu_pct(process: u32, seconds: u32) -> f64 {
    let before = cpu_time(process);
    let start = Instant::now();
    sleep(Duration::from_secs(seconds.into()));
    100.0 * (cpu_time(process) - before).div_duration_f64(start.elapsed())
}

pub fn idle(report: &mut Report) {
    let (server, _) = Process::server("");
    report.add("idle server, % of a core", cpu_pct(server.child.id(), 5), Target::AtMost(1.0));
}

pub fn full(report: &mut Report) {
    crowded(report, Crowd { rules: "", send: "steady", max_bare_loops: 2.0 });
}

pub fn colliding(report: &mut Report) {
    crowded(report, Crowd { rules: " --collide", send: "steady", max_bare_loops: 3.0 });
}

pub fn on_surprise(report: &mut Report) {
    crowded(report, Crowd { rules: "", send: "surprise", max_bare_loops: 3.0 });
}

struct Crowd {
    /// The server's flags.
    rules: &'static str,
    send: &'static str,
    max_bare_loops: f64,
}

fn crowded(report: &mut Report, Crowd { rules, send, max_bare_loops }: Crowd) {
    let (mut server, address) = Process::server(&format!("--max-clients {CLIENTS}{rules}"));
    let process = server.child.id();
    let empty_mb = memory_mb(process, "VmRSS").unwrap();
    let duration = SECONDS + 1;
    let arguments = format!(
        "load --server {address} --clients {CLIENTS} --send {send} --duration {duration} --json"
    );
    let load = std::thread::spawn(move || stdout_of(&mut lerplab(&arguments)));
    server.line_with(&format!("player{CLIENTS} joined"));
    let cpu = cpu_pct(process, SECONDS);
    let load: Value = serde_json::from_str(&load.join().unwrap()).unwrap();
    let figure = |name: &str| load[name].as_f64().unwrap();
    let per_client_mb = (memory_mb(process, "VmHWM").unwrap() - empty_mb) / f64::from(CLIENTS);

    server.interrupt();
    let counts: Vec<f64> =
        server.line_with("stopped").split(' ').filter_map(|word| word.parse().ok()).collect();
    let parts = (figure("datagrams_received") / figure("snapshots_received")).round() as usize;
    let bare = bare_loop_cpu_pct(
        parts,
        (figure("bytes_received") / figure("datagrams_received")) as usize,
    );

    report.add(
        &format!("256 clients{rules}, {send}: those that got every entity"),
        figure("clients_with_every_entity"),
        Target::AtLeast(CLIENTS.into()),
    );
    report.add(
        "  snapshots that arrived, %",
        100.0 * figure("snapshots_received") / figure("snapshots_expected"),
        Target::AtLeast(99.0),
    );
    report.add(
        "  largest datagram, bytes",
        figure("largest_datagram_bytes"),
        Target::AtMost(1200.0),
    );
    // On surprise, a path follows each entity, and its size depends on the movement.
    let bytes_target = if send == "steady" { Target::AtMost(14.0) } else { Target::None };
    report.add("  bytes per entity per snapshot", figure("bytes_per_entity"), bytes_target);
    report.add("  ticks a second", counts[0] / counts[1], Target::AtLeast(59.8));
    report.add("  server, % of a core", cpu, Target::None);
    report.add("  bare UDP loop, % of a core", bare, Target::None);
    report.add("  server over bare loop", cpu / bare, Target::AtMost(max_bare_loops));
    report.add("  MB per client", per_client_mb, Target::AtMost(2.2));
}

/// A thousand bots, and a client at each of the sixty sync rates.
pub fn every_rate(report: &mut Report) {
    let [steady_ms, surprise_ms] = ["steady", "surprise"].map(|send| {
        let (server, address) = Process::server("--bots 1000");
        let duration = SECONDS * 3;
        let load =
            format!("load --server {address} --clients 1 --send {send} --duration {duration}");
        let start_client = |hz| Process::start(&mut lerplab(&format!("{load} --sync-hz {hz}")));
        let _clients = Vec::from_iter((1..=60).map(start_client));
        server.line_with("player60 joined");
        let ms_per_tick = cpu_pct(server.child.id(), SECONDS) * 10.0 / 60.0;
        // That counts on every tick being run, which a server that needs most of a core cannot do.
        let name = format!("1,000 bots, 60 rates, {send}: ms a tick");
        report.add(&name, ms_per_tick, Target::AtMost(15.0));
        ms_per_tick
    });
    report.add("  on surprise over steady", surprise_ms / steady_ms, Target::AtMost(3.0));
}

fn each_tick(mut work: impl FnMut(u32)) {
    let start = Instant::now();
    for tick in 0..SECONDS * 60 {
        sleep((Duration::from_secs(tick.into()) / 60).saturating_sub(start.elapsed()));
        work(tick);
    }
}

/// The least that moving the same datagrams can cost: wake once a tick, read, and send.
fn bare_loop_cpu_pct(parts: usize, part_bytes: usize) -> f64 {
    let open = |_| {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20).unwrap();
        socket
    };
    let drain = |socket: &UdpSocket, buffer: &mut [u8]| while socket.recv_from(buffer).is_ok() {};
    let server = open(0);
    let clients = Vec::from_iter((0..CLIENTS).map(open));
    let addresses = Vec::from_iter(clients.iter().map(|client| client.local_addr().unwrap()));
    let address = server.local_addr().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut buffer = [0; 1500];
            each_tick(|_| {
                clients.iter().for_each(|client| drain(client, &mut buffer));
                clients.iter().for_each(|client| drop(client.send_to(&[0; INPUT_BYTES], address)));
            });
        });
        let before = cpu_time("thread-self");
        let mut buffer = [0; 1500];
        each_tick(|tick| {
            drain(&server, &mut buffer);
            for to in addresses.iter().filter(|_| tick % 3 == 0) {
                (0..parts).for_each(|_| drop(server.send_to(&buffer[..part_bytes], to)));
            }
        });
        100.0 * (cpu_time("thread-self") - before).as_secs_f64() / f64::from(SECONDS)
    })
}

pub fn flooded(report: &mut Report) {
    let (server, address) = Process::server("");
    let before_mb = memory_mb(server.child.id(), "VmRSS").unwrap();
    flood(address.parse().unwrap(), &capture(address.parse().unwrap()));
    report.add(
        "100,000 bad datagrams: growth, MB",
        memory_mb(server.child.id(), "VmHWM").unwrap() - before_mb,
        Target::AtMost(10.0),
    );
}
