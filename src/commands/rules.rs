//! `fracas rules`

use std::io::Write;

use fracas_games::rulebook::{self, CREDITS, Rule};
use serde::Serialize;

use crate::terminal::{ACCENT, BOLD, DIM, Failure, NOTE, out, padded, print_json, widest, wrapped};

/// How many of the rules found are shown whole. The rest are listed.
const SHOWN: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A rule's id, such as pwc.momentum, or words to search for [default: list every rule]
    #[arg(value_name = "ID or WORDS")]
    words: Vec<String>,
    /// Print the rules found as JSON
    #[arg(long)]
    json: bool,
    /// Print the whole rulebook as Markdown
    #[arg(long, conflicts_with_all = ["words", "json"])]
    markdown: bool,
}

#[derive(Serialize)]
struct Found<'a> {
    rules: &'a [&'a Rule],
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    if args.markdown {
        return Ok(write!(out(), "{}", rulebook::markdown())?);
    }
    let words = args.words.join(" ");
    let found = rulebook::rule(&words).map_or_else(|| rulebook::search(&words), |rule| vec![rule]);
    if found.is_empty() {
        return Err(nothing_found(&words));
    }
    if args.json {
        return print_json(&Found { rules: &found });
    }
    let out = &mut out();
    if words.is_empty() {
        return contents(out);
    }
    let (whole, listed) = found.split_at(found.len().min(SHOWN));
    for (index, rule) in whole.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        show(out, rule)?;
    }
    if !listed.is_empty() {
        writeln!(out, "\n{BOLD}See also{BOLD:#}")?;
        list(out, listed.iter().copied())?;
    }
    Ok(())
}

fn nothing_found(words: &str) -> Failure {
    Failure::input(format!("no rule matches `{words}`: `fracas rules` lists them all"))
}

fn contents(out: &mut impl Write) -> Result<(), Failure> {
    for section in rulebook::rules().chunk_by(|a, b| (a.game, &a.section) == (b.game, &b.section)) {
        writeln!(out, "{BOLD}{}: {}{BOLD:#}", section[0].chapter(), section[0].section)?;
        list(out, section)?;
        writeln!(out)?;
    }
    Ok(writeln!(out, "{DIM}{}{DIM:#}", wrapped(CREDITS, 0))?)
}

fn list<'a>(
    out: &mut impl Write,
    rules: impl IntoIterator<Item = &'a Rule>,
) -> Result<(), Failure> {
    let ids = widest(rulebook::rules().iter().map(|rule| rule.id.as_str()));
    let titles = widest(rulebook::rules().iter().map(|rule| rule.title.as_str()));
    for rule in rules {
        let (id, title) = (padded(&rule.id, ids), padded(&rule.title, titles));
        writeln!(out, "  {ACCENT}{id}{ACCENT:#}  {title}  {DIM}{}{DIM:#}", rule.provenance)?;
    }
    Ok(())
}

fn show(out: &mut impl Write, rule: &Rule) -> Result<(), Failure> {
    let Rule { id, title, .. } = rule;
    let chapter = rule.chapter();
    writeln!(out, "{BOLD}{title}{BOLD:#}  {ACCENT}{id}{ACCENT:#}  {DIM}{chapter}{DIM:#}")?;
    let parts = rule.parts.iter().map(|part| (part.origin.to_string(), part.text.clone()));
    let switches = rule.switches.iter().map(|switch| ("switch".to_owned(), switch.to_string()));
    for (label, text) in parts.chain(switches) {
        writeln!(out, "  {NOTE}{label:<9}{NOTE:#}  {}", wrapped(&text, 13))?;
    }
    Ok(())
}
