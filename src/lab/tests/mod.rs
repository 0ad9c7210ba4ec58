//! Whole runs in virtual time: a server, clients, laminar and the link.

mod connection;
mod drawing;
mod endurance;
mod figures;
mod mirror_model;
mod modes;
mod players;
mod rig;
mod rollback;
mod rules;
mod saving;
mod scenarios;
mod surprise;
mod time;
mod transports;
mod tuning;
mod watching;
