//! Stopping the table from outside.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const FRACAS: &str = env!("CARGO_BIN_EXE_fracas");

/// The table, once it has printed its link. `wrapper` is the program that starts it.
fn serve(wrapper: &str, data: &Path) -> (Child, String) {
    let mut command = Command::new(wrapper);
    command.args([FRACAS, "serve", "--no-open", "--port", "0", "--data"]).arg(data);
    let mut table = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let link = BufReader::new(table.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (table, link)
}

fn signal(table: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", table.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Whether these tests are themselves run under `nohup`, which the table would inherit.
fn hangups_are_ignored() -> bool {
    Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success()
}

#[test]
fn every_signal_to_stop_leaves_the_data_in_one_file() {
    for name in ["INT", "TERM"].into_iter().chain((!hangups_are_ignored()).then_some("HUP")) {
        let data = tempfile::tempdir().unwrap();
        let (mut table, _) = serve("env", data.path());
        assert!(data.path().join("fracas.sqlite-wal").exists());
        signal(&table, name);
        assert!(table.wait().unwrap().success(), "{name}");
        let files = fs::read_dir(data.path()).unwrap().map(|file| file.unwrap().file_name());
        let mut files: Vec<_> = files.collect();
        files.sort();
        assert_eq!(files, ["fracas.lock", "fracas.sqlite"], "{name}");
    }
}

#[test]
fn under_nohup_the_table_outlives_its_terminal() {
    let data = tempfile::tempdir().unwrap();
    let (mut table, link) = serve("nohup", data.path());
    signal(&table, "HUP");
    let agent: ureq::Agent =
        ureq::Agent::config_builder().proxy(None).max_redirects(0).build().into();
    let replies = [(); 20].map(|()| agent.get(&link).call().map(|reply| reply.status()).ok());
    signal(&table, "TERM");
    table.wait().unwrap();
    assert_eq!(replies, [Some(ureq::http::StatusCode::SEE_OTHER); 20]);
}
