//! What a fight costs as it grows: `cargo bench -p fracas-table --bench size [-- FIGHTERS...]`.
//!
//! A whole fight on a map is played by tactics, one command at a time, and after each a player's
//! phone fetches it as the page does. The fight is then reopened. Each of the two is a process of
//! its own, whose peak memory is read from `/proc`, and so is known only on Linux.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use fracas_table::{Config, Server};
use serde_json::{Value, json};

/// Each game, with the creatures of its two sides.
const ARMIES: [[&str; 3]; 2] =
    [["pwc", "raider", "raider"], ["acid-age", "tribal-warrior", "gnoll"]];
const MAP: (usize, usize) = (40, 30);
const MAX_COMMANDS: usize = 20_000;
/// A whole fight of up to 200 fighters fails the run if it takes more: on disk, and to reopen.
const MAX_MEGABYTES: [f64; 2] = [8.0, 120.0];

struct Client {
    agent: ureq::Agent,
    origin: String,
    secret: String,
}

impl Client {
    fn new(server: &Server, secret: &str) -> Self {
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        Self { agent, origin: server.origin(), secret: format!("Bearer {secret}") }
    }

    /// A reply's body as it travels.
    fn fetch(&self, path: &str, encoding: &str) -> Vec<u8> {
        let request = self.agent.get(format!("{}/api{path}", self.origin));
        let request = request.header("authorization", &self.secret);
        let mut reply = request.header("accept-encoding", encoding).call().expect(path);
        reply.body_mut().read_to_vec().expect(path)
    }

    fn get(&self, path: &str) -> Value {
        serde_json::from_slice(&self.fetch(path, "identity")).expect(path)
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = self.agent.post(format!("{}/api{path}", self.origin));
        let reply = request.header("authorization", &self.secret).send_json(body);
        reply.expect(path).body_mut().read_json().expect(path)
    }
}

fn start(folder: &Path) -> Server {
    let mut config = Config::new(folder);
    config.port = Some(0);
    config.requests_per_second = 1_000_000;
    Server::start(&config).expect("a server")
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.trim_end_matches("kB").trim().parse().ok().map(|kibibytes: f64| kibibytes * 1024e-6)
}

/// Starts a fight, and gives its route and the phone of the player of one of its heroes.
fn muster(server: &Server, [game, ally, foe]: [&str; 3], fighters: usize) -> (String, Client) {
    let gm = Client::new(server, server.gm_secret());
    let made = gm.post("/campaigns", json!({ "game": game, "name": "Size" }));
    let campaign = format!("/campaigns/{}", made["id"]);
    let add = |kind, body| {
        gm.post(&format!("{campaign}/documents"), json!({ "kind": kind, "body": body }))["id"]
            .take()
    };
    let hero = add("character", json!({ "name": "Tarn" }));
    let encounter = json!({
        "name": "Battle",
        "map": (".".repeat(MAP.0) + "\n").repeat(MAP.1),
        "heroes": [{ "use": ally, "count": fighters / 2 - 1 }],
        "foes": [{ "use": foe, "count": fighters / 2 }],
    });
    let start = json!({ "encounter": add("encounter", encounter), "seed": 1 });
    let invitation = &gm.get(&format!("{campaign}/links"))["invitation"]["secret"];
    let joined = gm.post("/join", json!({ "invitation": invitation, "name": "Pat" }));
    let phone = Client::new(server, joined["secret"].as_str().expect("a link"));
    phone.post(&format!("{campaign}/documents/{hero}/claim"), json!({}));
    (format!("{campaign}/fights/{}", gm.post(&format!("{campaign}/fights"), start)["id"]), phone)
}

fn play(folder: &Path, army: [&str; 3], fighters: usize) -> Value {
    let server = start(folder);
    let (gm, (fight, phone)) =
        (Client::new(&server, server.gm_secret()), muster(&server, army, fighters));
    let (mut state, mut sent) = (gm.get(&fight), Vec::new());
    let whole = phone.fetch(&fight, "identity").len();
    while state["prompt"]["kind"] != "over" {
        assert!(sent.len() < MAX_COMMANDS, "the fight does not end");
        let (id, version) = (sent.len().to_string(), &state["version"]);
        let request = json!({ "id": id, "version": version, "command": { "do": "auto" } });
        let reached = &gm.post(&format!("{fight}/commands"), request)["version"];
        sent.push(phone.fetch(&format!("{fight}?since={version}"), "gzip").len());
        state = gm.get(&format!("{fight}?since={reached}"));
    }
    json!({ "fight": fight, "whole": whole, "sent": sent, "peak": peak_megabytes() })
}

fn reopen(folder: &Path, fight: &str) -> Value {
    let server = start(folder);
    let (gm, started) = (Client::new(&server, server.gm_secret()), Instant::now());
    gm.fetch(fight, "identity");
    json!({ "milliseconds": started.elapsed().as_secs_f64() * 1e3, "peak": peak_megabytes() })
}

fn in_a_process(job: &str, folder: &Path, words: &[&str]) -> Value {
    let mut program = Command::new(env::current_exe().expect("this program"));
    let output = program.arg(job).arg(folder).args(words).output().expect("a process");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("its figures")
}

fn record_bytes(folder: &Path) -> rusqlite::Result<f64> {
    let later = "SELECT total(octet_length(record)) FROM records WHERE position > 0";
    rusqlite::Connection::open(folder.join("fracas.sqlite"))?.query_row(later, [], |row| row.get(0))
}

fn measure([game, ally, foe]: [&str; 3], fighters: usize) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder");
    let folder = folder.path();
    let played = in_a_process("play", folder, &[game, ally, foe, &fighters.to_string()]);
    let files = fs::read_dir(folder).expect("a folder").flatten();
    let disk: u64 = files.filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum();
    let reopened = in_a_process("reopen", folder, &[played["fight"].as_str().expect("a route")]);
    let sent: Vec<f64> = serde_json::from_value(played["sent"].clone()).expect("sizes");
    let (commands, number) = (sent.len(), |value: &Value| value.as_f64().unwrap_or(f64::NAN));
    let figures = [
        record_bytes(folder).expect("a database") / commands as f64 / 1e3,
        sent.iter().sum::<f64>() / commands as f64 / 1e3,
        sent.iter().copied().fold(0.0, f64::max) / 1e3,
        number(&played["whole"]) / 1e3,
        disk as f64 / 1e6,
        number(&played["peak"]),
        number(&reopened["peak"]),
        number(&reopened["milliseconds"]),
    ];
    println!(
        "{game:<9}{fighters:>9}{commands:>9}{}",
        figures.map(|it| format!("{it:>9.1}")).concat()
    );
    for (megabytes, most) in
        [disk as f64 / 1e6, number(&reopened["peak"])].into_iter().zip(MAX_MEGABYTES)
    {
        assert!(fighters > 200 || megabytes.is_nan() || megabytes < most, "over {most} MB");
    }
}

fn main() {
    let words: Vec<_> = env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", folder, game, ally, foe, fighters] => {
            let fighters = fighters.parse().expect("a number");
            println!("{}", play(folder.as_ref(), [game, ally, foe], fighters));
        }
        ["reopen", folder, fight] => println!("{}", reopen(folder.as_ref(), fight)),
        // `cargo test --all-targets` runs it too, without this flag.
        ref words if words.contains(&"--bench") => {
            let asked: Vec<_> = words.iter().filter_map(|word| word.parse().ok()).collect();
            let row = |words: [&str; 10]| words.map(|word| format!("{word:>9}")).concat();
            let what = [
                "", "", "stored", "sent", "sent", "whole", "on disk", "to play", "reopen", "reopen",
            ];
            let units = [
                "fighters", "commands", "KB each", "KB each", "KB most", "state KB", "MB", "MB",
                "MB", "ms",
            ];
            println!("{:9}{}\n{:9}{}", "", row(what), "", row(units));
            for army in ARMIES {
                let sizes = if asked.is_empty() { &[20, 160, 200][..] } else { &asked };
                sizes.iter().for_each(|&fighters| measure(army, fighters));
            }
        }
        _ => {}
    }
}
