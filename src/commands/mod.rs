//! The command line: a file for each command.

mod audit;
mod balance;
mod bestiary;
mod book;
mod builds;
mod check;
mod compare;
mod completions;
mod grow;
mod import;
mod new;
mod odds;
mod play;
mod report;
mod roll;
mod rules;
mod schema;
mod serve;
mod sheet;
mod sim;
mod solve;
mod source;
mod study;
mod trek;
mod validate;

use clap::{Parser, Subcommand};

use crate::terminal::Failure;

/// The table that knows the rules of Power Wisdom Courage and Acid Age.
#[derive(Parser)]
#[command(name = "fracas", version, arg_required_else_help = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open the shared table in the browser
    Serve(serve::Args),
    /// Play an encounter in the terminal
    Play(play::Args),
    /// Estimate how an encounter goes, by fighting it many times
    Sim(sim::Args),
    /// Work out exactly how a small encounter goes
    Solve(solve::Args),
    /// Forecast a route across a campaign's land
    Trek(trek::Args),
    /// Roll dice, or total ones rolled by hand
    Roll(roll::Args),
    /// Show the exact chances of a roll
    Odds(odds::Args),
    /// Make a character
    New(new::Args),
    /// Show a character's sheet
    Sheet(sheet::Args),
    /// Give a character hearts, dice, dots, powers or a night's rest
    Grow(grow::Args),
    /// Roll a character's check or challenge, and show its chance
    Check(check::Args),
    /// Look up a rule
    Rules(rules::Args),
    /// List the creatures, gear and example encounters
    Bestiary(bestiary::Args),
    /// Write a printable rulebook and bestiary, with your own packs and switches in it
    Book(book::Args),
    /// Report every fault in encounter, character, pack and campaign files
    Validate(validate::Args),
    /// Read creatures from a spreadsheet or a stat block, or a Universal VTT map
    Import(import::Args),
    /// Print the JSON Schema of a kind of file, for editors
    Schema(schema::Args),
    /// Find the numbers that give a chosen chance of winning
    Balance(balance::Args),
    /// Measure what a change does to an encounter
    Compare(compare::Args),
    /// Rank the starting characters
    Builds(builds::Args),
    /// Weigh each power, item and action by what it wins
    Audit(audit::Args),
    /// Write a playtest report as one HTML page
    Report(report::Args),
    /// Print shell completions, or the manual page
    Completions(completions::Args),
}

impl Cli {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self.command {
            Command::Serve(args) => serve::run(args),
            Command::Play(args) => play::run(args),
            Command::Sim(args) => sim::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Trek(args) => trek::run(args),
            Command::Roll(args) => roll::run(args),
            Command::Odds(args) => odds::run(args),
            Command::New(args) => new::run(args),
            Command::Sheet(args) => sheet::run(args),
            Command::Grow(args) => grow::run(args),
            Command::Check(args) => check::run(args),
            Command::Rules(args) => rules::run(args),
            Command::Bestiary(args) => bestiary::run(args),
            Command::Book(args) => book::run(args),
            Command::Validate(args) => validate::run(args),
            Command::Import(args) => import::run(args),
            Command::Schema(args) => schema::run(args),
            Command::Balance(args) => balance::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Builds(args) => builds::run(args),
            Command::Audit(args) => audit::run(args),
            Command::Report(args) => report::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
