//! `fracas trek`

use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use fracas_campaign::{Actor, Campaign, Command, DocumentId, Route, RouteForecast};
use fracas_engine::spelling::slug;
use fracas_engine::words::Percent;
use fracas_files::{FileKind, Library, NoFiles};
use fracas_games::GameId;
use fracas_games::travel::{Hex, Land};
use serde::Serialize;

use super::sim::{BAR, counted};
use super::source;
use crate::terminal::{self, BOLD, DIM, Failure, GOOD, Progress, bar, plain, wrapped};

const HELP: &str = "\
Examples:
  fracas trek people-of-the-tar                  show the sample campaign's land
  fracas trek people-of-the-tar K8 camp          there and back
  fracas trek tribe.toml \"Flint Face\" --food 8 --no-foraging";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// A campaign's file, or the name of a sample campaign
    #[arg(value_name = "FILE")]
    file: String,
    /// Where to go from the party's hex, in order: C4, camp or a place's name. With none, the land
    /// is shown
    #[arg(value_name = "STOP")]
    stops: Vec<String>,
    /// The party neither forages nor butchers
    #[arg(long)]
    no_foraging: bool,
    /// Food that it packs, beside what it has
    #[arg(long, default_value_t = 0)]
    food: u16,
    /// Override a switch, as in --rule wear=false
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// How many treks to play
    #[arg(short = 'n', long, default_value_t = 500, value_parser = terminal::count(1..=1_000_000))]
    treks: u64,
    /// The same seed gives the same result [default: drawn from the system, and shown]
    #[arg(long)]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long, requires = "stops")]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    seed: u64,
    #[serde(flatten)]
    forecast: &'a RouteForecast,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut campaign = open(&args.file)?;
    campaign.rules = source::house_rules(campaign.game, &campaign.rules, &args.rules)?;
    let (land, here) = campaign.land().map_err(failure)?;
    let mut out = BufWriter::new(terminal::out());
    if args.stops.is_empty() {
        write_land(&mut out, land, here)?;
        return Ok(out.flush()?);
    }
    let stops = args.stops.iter().map(|stop| campaign.hex_named(stop));
    let stops = stops.collect::<Result<_, _>>().map_err(failure)?;
    let route = Route { stops, no_foraging: args.no_foraging, food: args.food };
    let seed = args.seed.unwrap_or_else(fracas_dice::fresh_seed);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let plan = (args.treks, seed, args.threads.map_or_else(cores, usize::from));
    let (progress, done) = (Progress::new(), AtomicU64::new(0));
    let forecast = campaign.forecast(&route, plan, &|| {
        progress.show(done.fetch_add(1, Ordering::Relaxed), args.treks);
        true
    });
    drop(progress);
    let forecast = &forecast.map_err(failure)?;
    if args.json {
        return terminal::print_json(&Report { seed, forecast });
    }
    let (name, treks) = (plain(&campaign.name), counted(forecast.treks, "trek"));
    writeln!(out, "{BOLD}{name}{BOLD:#}: {treks}, seed {seed}")?;
    let way = [here].into_iter().chain(forecast.hexes.iter().copied());
    let way = Vec::from_iter(way.map(|hex| land.place(hex))).join(", ");
    let hexes = fracas_engine::words::counted(forecast.hexes.len() as u64, "hex");
    writeln!(out, "{}\n", wrapped(&format!("{hexes}, from {way}"), 0))?;
    write_forecast(&mut out, forecast)?;
    Ok(out.flush()?)
}

fn failure(error: fracas_campaign::Error) -> Failure {
    Failure::input(error)
}

fn open(file: &str) -> Result<Campaign, Failure> {
    let sample = |game: &GameId| slug(game.content().sample_campaign);
    if !source::is_name(file) {
        let draft = source::open(file, Some(FileKind::Campaign))?.map_err(source::explain)?;
        let problems = draft.check(&Library::built_in(draft.game()), &NoFiles);
        source::show(&problems);
        if problems.has_errors() {
            return Err(Failure::Explained);
        }
        return Campaign::from_file(&draft, DocumentId(1)).map_err(failure);
    }
    let Some(&game) = GameId::ALL.iter().find(|game| sample(game) == slug(file)) else {
        let samples = GameId::ALL.iter().filter(|game| game.has_travel()).map(sample);
        let samples = Vec::from_iter(samples).join(" or ");
        let message = format!("there is no file or sample campaign called `{file}`: try {samples}");
        return Err(Failure::input(message));
    };
    let name = game.content().sample_campaign;
    let mut campaign = Campaign::for_a_table(game, name, DocumentId(1)).map_err(failure)?;
    campaign.apply(Actor::Gm, Command::AddSamples).map_err(failure)?;
    Ok(campaign)
}

/// Each row of hexes takes two lines, since every second column lies half a hex lower.
fn write_land(out: &mut impl Write, land: &Land, here: Hex) -> io::Result<()> {
    let [columns, rows] = land.size();
    let letters = |column| Hex { column, row: 0 }.to_string().replace('1', "");
    let header = String::from_iter((0..columns).map(|column| format!("{:^4}", letters(column))));
    writeln!(out, "{BOLD}{}{BOLD:#}\n\n   {DIM}{}{DIM:#}", plain(&land.name), header.trim_end())?;
    for (row, is_lower) in (0..rows).flat_map(|row| [(row, false), (row, true)]) {
        let hexes = land.rows[usize::from(row)].chars().zip(0..).map(|(letter, column)| {
            match (Hex { column, row }) {
                _ if (column % 2 == 1) != is_lower => " ".repeat(4),
                hex if hex == here => format!("({letter}) "),
                hex if hex == land.camp || land.key(hex).is_some() => format!(" {letter}* "),
                _ => format!(" {letter}  "),
            }
        });
        let number = if is_lower { String::new() } else { (row + 1).to_string() };
        writeln!(out, "{DIM}{number:>2}{DIM:#} {}", String::from_iter(hexes).trim_end())?;
    }
    let legend = land.legend.iter().map(|it| format!("{} {}", it.letter, it.terrain));
    writeln!(out, "\n{}", wrapped(&Vec::from_iter(legend).join(", "), 0))?;
    let places = [land.camp].into_iter().chain(land.keys.iter().map(|key| key.at));
    let places = Vec::from_iter(places.map(|hex| land.place(hex))).join(", ");
    writeln!(out, "{}\n( ) the party, in {here}", wrapped(&format!("* {places}"), 0))
}

fn write_forecast(out: &mut impl Write, forecast: &RouteForecast) -> io::Result<()> {
    for (label, share) in [
        ("Arrives, all standing", forecast.all_standing),
        ("Arrives", forecast.arrives),
        ("Arrives unstarved", forecast.unstarved),
    ] {
        let [chance, low, high] =
            [share.chance, share.low, share.high].map(|it| Percent::new(it, 1));
        let (bar, interval) = (bar(share.chance, BAR), format!("95% interval {low} to {high}"));
        writeln!(out, "{label:<21} {chance:>7} {GOOD}{bar}{GOOD:#} {DIM}{interval}{DIM:#}")?;
    }
    writeln!(out)?;
    for (label, spread) in [("Days", forecast.days), ("Food needed", forecast.food_needed)] {
        if let Some(spread) = spread {
            let most = format!("nine in ten take {} or fewer", spread.most);
            writeln!(out, "{BOLD}{label}{BOLD:#}: mean {:.1}; {most}", spread.mean)?;
        }
    }
    writeln!(out, "{BOLD}Food carried{BOLD:#}: {}", forecast.food_carried)?;
    writeln!(out, "{BOLD}Fights{BOLD:#}: mean {:.1}", forecast.fights)?;
    for (share, what) in [
        (forecast.stalemates, "have a fight that ends undecided, and go on"),
        (forecast.followers_lost, "arrive with fewer followers"),
    ] {
        if share > 0.0 {
            writeln!(out, "{} of treks {what}.", Percent::new(share, 1))?;
        }
    }
    Ok(())
}
