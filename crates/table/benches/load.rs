//! The table under load, on loopback: `cargo bench -p fracas-table --bench load [-- SECONDS]`.
//!
//! Each client does what a page does: it holds a stream open, and fetches the fight on each notice.
//! The GM's client also asks for a forecast after each change. The clients share the machine with
//! the server, so their own work counts against it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use fracas_table::{Config, Server};
use serde::Deserialize;
use serde_json::{Value, json};

const TABLES: usize = 50;
const CLIENTS: usize = 6;
const PACE: Duration = Duration::from_millis(500);
const LONG_FIGHT: usize = 5000;
/// One of each game, both on maps.
const EXAMPLES: [(&str, &str); 2] = [("pwc", "Bridge ambush"), ("acid-age", "Mammoth hunt")];

#[derive(Clone)]
struct Client {
    agent: ureq::Agent,
    origin: String,
    secret: String,
}

#[derive(Deserialize)]
struct State {
    version: u64,
    prompt: Value,
}

impl Client {
    fn new(server: &Server, secret: &str) -> Self {
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        Self { agent, origin: server.origin(), secret: format!("Bearer {secret}") }
    }

    fn open(&self, path: &str) -> ureq::Body {
        let request = self.agent.get(format!("{}/api{path}", self.origin));
        request.header("authorization", &self.secret).call().expect(path).into_body()
    }

    fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> T {
        serde_json::from_str(&self.open(path).read_to_string().expect(path)).expect(path)
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = self.agent.post(format!("{}/api{path}", self.origin));
        let reply = request.header("authorization", &self.secret).send_json(body);
        reply.expect(path).body_mut().read_json().expect(path)
    }
}

struct Table {
    campaign: String,
    fight: String,
    /// The GM, and then the players.
    clients: Vec<Client>,
    /// When each command was sent, and the version that it led to.
    sent: Mutex<Vec<(Instant, u64)>>,
    /// For each client, when it had each version in hand.
    seen: Vec<Mutex<Vec<(Instant, u64)>>>,
}

impl Table {
    fn set(server: &Server, number: usize) -> Self {
        let gm = Client::new(server, server.gm_secret());
        let (game, example) = EXAMPLES[number % EXAMPLES.len()];
        let made = gm.post("/campaigns", json!({ "game": game, "name": "Load", "sample": true }));
        let campaign = format!("/campaigns/{}", made["id"]);
        let documents: Value = gm.get(&format!("{campaign}/documents"));
        let documents = documents["documents"].as_array().expect("a list");
        let mut characters = documents.iter().filter(|it| it["kind"] == "character");
        let links: Value = gm.get(&format!("{campaign}/links"));
        let mut clients = vec![gm.clone()];
        for name in 1..CLIENTS {
            let who =
                json!({ "invitation": links["invitation"]["secret"], "name": name.to_string() });
            let player =
                Client::new(server, gm.post("/join", who)["secret"].as_str().expect("a link"));
            if let Some(character) = characters.next() {
                player.post(&format!("{campaign}/documents/{}/claim", character["id"]), json!({}));
            }
            clients.push(player);
        }
        let encounter = &documents.iter().find(|it| it["name"] == example).expect(example)["id"];
        let start = json!({ "encounter": encounter, "seed": number });
        let fight =
            format!("{campaign}/fights/{}", gm.post(&format!("{campaign}/fights"), start)["id"]);
        let seen = clients.iter().map(|_| Mutex::default()).collect();
        Self { campaign, fight, clients, sent: Mutex::default(), seen }
    }

    /// Plays one choice by tactics. When the fight is over, it goes back a few actions.
    fn command(&self, to_undo: &mut u32) -> Duration {
        let gm = &self.clients[0];
        let State { version, prompt } = gm.get(&format!("{}?lines=0", self.fight));
        if prompt["kind"] == "over" {
            *to_undo = 4;
        }
        let command = json!({ "do": if *to_undo > 0 { "undo" } else { "auto" } });
        *to_undo = to_undo.saturating_sub(1);
        self.send(version, command)
    }

    fn send(&self, version: u64, command: Value) -> Duration {
        let request = json!({ "id": version.to_string(), "version": version, "command": command });
        let started = Instant::now();
        let reply = self.clients[0].post(&format!("{}/commands", self.fight), request);
        self.sent.lock().unwrap().push((started, reply["version"].as_u64().expect("a version")));
        started.elapsed()
    }

    /// Runs until the server stops.
    fn follow(&self, place: usize, changed: Option<SyncSender<()>>) {
        let client = &self.clients[place];
        let stream = client.open(&format!("{}/notices", self.campaign)).into_reader();
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            if line.contains("fight-changed") {
                let State { version, .. } = client.get(&self.fight);
                self.seen[place].lock().unwrap().push((Instant::now(), version));
                // As on a page, changes that come during a forecast share the next one.
                let _ = changed.as_ref().map(|changed| changed.try_send(()));
            }
        }
    }

    fn connect<'a>(&'a self, scope: &'a Scope<'a, '_>, forecasts: &'a AtomicU64) {
        let (changed, changes) = mpsc::sync_channel(1);
        scope.spawn(move || {
            for () in changes {
                // The server may stop under the last one.
                let gm = &self.clients[0];
                let request = gm.agent.get(format!("{}/api{}/forecast", gm.origin, self.fight));
                let reply = request.header("authorization", &gm.secret).call();
                let reply = reply.and_then(|mut reply| reply.body_mut().read_json::<Value>());
                let made = reply.is_ok_and(|reply| !reply["forecast"].is_null());
                forecasts.fetch_add(made.into(), Ordering::Relaxed);
            }
        });
        scope.spawn(move || self.follow(0, Some(changed)));
        for place in 1..CLIENTS {
            scope.spawn(move || self.follow(place, None));
        }
    }

    /// For each command, the time until the last client had it.
    fn delays(&self) -> Vec<Duration> {
        let arrival = |seen: &Mutex<Vec<(Instant, u64)>>, version| {
            let seen = seen.lock().unwrap();
            seen.iter().find(|(_, had)| *had >= version).expect("every update arrives").0
        };
        let sent = self.sent.lock().unwrap();
        let last = |version| self.seen.iter().map(|seen| arrival(seen, version)).max().unwrap();
        sent.iter().map(|&(at, version)| last(version) - at).collect()
    }
}

fn start(folder: &Path) -> Server {
    let mut config = Config::new(folder);
    config.port = Some(0);
    // Every client here has the same address.
    config.requests_per_second = 1_000_000;
    Server::start(&config).expect("a server")
}

fn report(what: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    let [median, p99, most] = [0.5, 0.99, 1.0].map(at);
    println!("{what:<46}{:>6}{median:>9.2}{p99:>9.2}{most:>9.2}", times.len());
    median
}

fn bare_commits(folder: &Path) -> rusqlite::Result<Vec<Duration>> {
    let db = rusqlite::Connection::open(folder.join("bare.db"))?;
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         CREATE TABLE rows (body BLOB)",
    )?;
    let commit = |_| {
        thread::sleep(PACE / TABLES as u32);
        let started = Instant::now();
        db.execute("INSERT INTO rows VALUES (randomblob(2000))", []).map(|_| started.elapsed())
    };
    (0..500).map(commit).collect()
}

fn many_tables(folder: &Path, seconds: u32) -> (Vec<Duration>, u64) {
    let server = start(folder);
    let tables: Vec<_> = (0..TABLES).map(|number| Table::set(&server, number)).collect();
    let forecasts = AtomicU64::new(0);
    thread::scope(|scope| {
        tables.iter().for_each(|table| table.connect(scope, &forecasts));
        let first = Instant::now() + Duration::from_secs(2);
        thread::scope(|scope| {
            for (number, table) in (0..).zip(&tables) {
                scope.spawn(move || {
                    let mut to_undo = 0;
                    for beat in 0..seconds * 2 {
                        let due = first + PACE * beat + PACE * number / TABLES as u32;
                        thread::sleep(due.saturating_duration_since(Instant::now()));
                        table.command(&mut to_undo);
                    }
                });
            }
        });
        thread::sleep(Duration::from_secs(2));
        drop(server);
    });
    (tables.iter().flat_map(Table::delays).collect(), forecasts.into_inner())
}

/// The time of each command with the fetch that follows it, in one fight that only grows.
fn long_fight(folder: &Path) -> Vec<Duration> {
    let server = start(folder);
    let table = Table::set(&server, 0);
    let mut state: State = table.clients[0].get(&table.fight);
    let skip = |_| {
        let started = Instant::now();
        table.send(state.version, json!({ "do": "skip" }));
        state = table.clients[0].get(&table.fight);
        started.elapsed()
    };
    (0..LONG_FIGHT).map(skip).collect()
}

fn main() {
    // `cargo test --all-targets` runs it too, without this flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let seconds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(60).clamp(1, 600);
    // The system's own folder for temporary files may be in memory, where nothing is durable.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder");
    let folder = folder.path();
    println!("{:<46}{:>6}{:>9}{:>9}{:>9}", "milliseconds", "n", "median", "p99", "most");
    let bare = report("bare durable SQLite commit", bare_commits(folder).expect("a database"));
    let (delays, forecasts) = many_tables(&folder.join("many"), seconds);
    let loaded = report(&format!("command to last client, {TABLES} tables of {CLIENTS}"), delays);
    let long = long_fight(&folder.join("long"));
    let early = report("long fight, commands 101 to 600", long[100..600].to_vec());
    let late = report("long fight, last 500 of 5,000", long[LONG_FIGHT - 500..].to_vec());
    println!("\n{forecasts} forecasts were delivered during the load");
    println!("medians: load ÷ bare commit {:.1}; late ÷ early {:.2}", loaded / bare, late / early);
}
