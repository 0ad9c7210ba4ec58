//! `lerplab load`: a load test of a running server.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::bail;

use super::address::{DEFAULT_ADDRESS, resolve};
use super::flags::{count, seconds};
use super::json::write_json;
use crate::lab::settings::{Limit, parse_choice};
use crate::live::{Interrupt, LoadReport, run_load};
use crate::net::protocol::{SendRule, Subscription};

const CLIENTS_LIMIT: Limit = Limit::whole(1.0, 1000.0);

/// Join many windowless clients that move, and report what they received
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  lerplab --role server --max-clients 256 &\n  \
    lerplab load --clients 256 --duration 10"
)]
pub struct Args {
    /// The server to load
    #[arg(long, value_name = "HOST:PORT", default_value = DEFAULT_ADDRESS)]
    server: String,
    /// How many clients, up to 1000
    #[arg(long, value_name = "N", default_value = "16", value_parser = count(CLIENTS_LIMIT))]
    clients: u16,
    /// Seconds to measure, once they have joined
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds(Limit::DURATION))]
    duration: Duration,
    /// Snapshots a second for each client, 1 to 60
    #[arg(long, value_name = "N", default_value = "20", value_parser = count(Limit::SYNC_HZ_RANGE))]
    sync_hz: u16,
    /// When the server sends them: steady or surprise
    #[arg(long, value_name = "WHEN", default_value = "steady", value_parser = parse_choice::<SendRule>)]
    send: SendRule,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let server = resolve("--server", &args.server)?;
    let interrupt = Interrupt::on_ctrl_c()?;
    let subscription = Subscription {
        sync_hz: args.sync_hz as u8,
        send: args.send,
        neighbours: false,
        truth: None,
    };
    let report = run_load(server, args.clients.into(), subscription, args.duration, &interrupt)?;

    let out = &mut io::stdout().lock();
    let written = if args.json { write_json(out, &report) } else { write_report(out, &report) };

    // A failed test must set the exit status, even if stdout has been closed.
    if let Some(cause) = &report.failure {
        let failed = report.clients - report.joined;
        bail!("{failed} of {} clients could not join or stay on {server}: {cause}", report.clients);
    }
    Ok(written?)
}

fn write_report(out: &mut impl Write, report: &LoadReport) -> io::Result<()> {
    let LoadReport {
        clients,
        joined,
        seconds,
        entities,
        clients_with_every_entity,
        snapshots_expected,
        snapshots_received,
        datagrams_received,
        largest_datagram_bytes,
        bytes_per_entity,
        server_ticks_per_second,
        ..
    } = *report;
    let arrived_pct = 100.0 * snapshots_received as f64 / snapshots_expected.max(1) as f64;
    writeln!(
        out,
        "clients    {joined} of {clients} joined and stayed, measured for {seconds:.1} s\n\
         entities   {entities}, all of them seen by {clients_with_every_entity} clients\n\
         snapshots  {snapshots_received} of {snapshots_expected} that were due arrived whole ({arrived_pct:.2} %)\n\
         datagrams  {datagrams_received}, the largest {largest_datagram_bytes} bytes\n\
         bytes      {bytes_per_entity:.1} for each entity in a snapshot, headers included\n\
         server     {server_ticks_per_second:.1} ticks a second"
    )
}
