//! Lines from a person at a terminal, or from a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::terminal::{self, Failure, plain};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) enum Input {
    Terminal(Box<DefaultEditor>),
    Pipe,
}

impl Input {
    pub(super) fn new() -> Self {
        let editor = io::stdin().is_terminal().then(DefaultEditor::new).and_then(Result::ok);
        editor.map_or(Self::Pipe, |editor| Self::Terminal(Box::new(editor)))
    }

    /// The next line, trimmed, until the input ends.
    pub(super) fn line(&mut self, asked: &str) -> Result<Option<String>, Failure> {
        let prompt = format!("{}> ", plain(asked));
        let line = match self {
            Self::Terminal(editor) => match editor.readline(&prompt) {
                Ok(line) => {
                    editor.add_history_entry(&line).map_err(Failure::other)?;
                    line
                }
                Err(ReadlineError::Eof) => return Ok(None),
                // Ctrl-C is too easy a way to lose a fight that has not been saved.
                Err(ReadlineError::Interrupted) => {
                    writeln!(terminal::out(), "  `save FILE` keeps the fight; `quit` leaves it.")?;
                    return self.line(asked);
                }
                Err(error) => return Err(Failure::other(error)),
            },
            Self::Pipe => {
                let mut bytes = Vec::new();
                if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
                    return Ok(None);
                }
                let line = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
                // A terminal echoes what is typed; this makes a piped game read the same.
                writeln!(terminal::out(), "{prompt}{}", plain(line.trim()))?;
                line
            }
        };
        Ok(Some(line.trim().to_owned()))
    }
}
