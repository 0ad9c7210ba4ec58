//! Whole runs in virtual time: a server, clients, laminar and the link.

mod connection;
mod drawing;
mod endurance;
mod figures;
mod modes;
mod rig;
mod rules;
mod scenarios;
mod time;
mod transports;
mod tuning;
mod watching;
