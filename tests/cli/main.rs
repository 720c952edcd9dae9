//! The program, run as a user runs it.
#![cfg(feature = "cli")]

mod characters;
mod designer;
mod dice;
mod dungeons;
mod fights;
mod files;
mod hostile;
mod import;
mod manual;
mod maps;
mod rulebook;
mod serve;
mod solve;
mod trek;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// Standard output, from a run that must have succeeded.
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Standard error, from a run that must have been refused as bad input.
    fn refused(self) -> String {
        assert_eq!(self.status, 2, "{}{}", self.out, self.err);
        self.err
    }
}

fn fracas(args: &[&str]) -> Run {
    fracas_in(Path::new(env!("CARGO_MANIFEST_DIR")), args, "")
}

fn fracas_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_fracas"))
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may finish without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}
