//! The commands that can be typed in the chat.

use crate::error::{Error, Result};
use crate::store::Id;
use crate::store::messages::GM;

const HELP: &str = "Try `/r 2d6`, `/w NAME words`, or `/gmr 2d6` for a roll that only the GM sees. \
                    To start a message with a slash, type two.";

#[derive(Debug, PartialEq)]
pub(super) struct Said<'a> {
    /// It takes the place of whomever the message was sent to.
    pub(super) to: Option<Id>,
    pub(super) text: &'a str,
    pub(super) is_roll: bool,
}

/// A name, and who reads what is whispered to it. A member of the party may have no player.
pub(super) type Name<'a> = (Option<Id>, &'a str);

/// A mistyped command is refused, since it may be a whisper that everyone would read.
pub(super) fn parse<'a>(typed: &'a str, people: &[Name<'_>]) -> Result<Said<'a>> {
    if let Some(text) = fracas_dice::roll_in_chat(typed) {
        return Ok(Said { to: None, text, is_roll: true });
    }
    if typed.starts_with("\\w ") {
        return Err(Error::bad("A whisper starts with `/w`, so nothing was sent."));
    }
    let Some(command) = typed.strip_prefix('/').filter(|rest| !rest.starts_with('/')) else {
        return Ok(Said {
            to: None,
            text: typed.strip_prefix('/').unwrap_or(typed),
            is_roll: false,
        });
    };
    let (name, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let text = rest.trim_start();
    match name.to_lowercase().as_str() {
        "gmr" | "gmroll" | "gr" => Ok(Said { to: Some(GM), text, is_roll: true }),
        "w" | "whisper" => {
            let (to, text) = addressee(text, people)?;
            // What is whispered may be a roll, but not another whisper.
            let said = parse(text, &[])?;
            Ok(Said { to: Some(to), ..said })
        }
        _ => Err(Error::bad(format!("That is no command, so nothing was sent. {HELP}"))),
    }
}

/// The longest name that the text starts with, and what follows it.
fn addressee<'a>(text: &'a str, people: &[Name<'_>]) -> Result<(Id, &'a str)> {
    let spaces = text.match_indices(char::is_whitespace).map(|(at, _)| at);
    let mut splits = spaces.chain([text.len()]).rev().map(|at| text.split_at(at));
    let found = splits.find_map(|(name, rest)| {
        let name = name.trim_matches(['"', '“', '”', '[', ']', '@', ':', ',']).to_lowercase();
        let known = people.iter().find(|(_, known)| known.to_lowercase() == name)?;
        Some((*known, rest.trim_start()))
    });
    let mend = "Start with GM, or the name of a player or of their character, as in `/w GM hello`.";
    let ((reader, name), rest) = found.ok_or_else(|| {
        Error::bad(format!("Nobody here has that name, so nothing was sent. {mend}"))
    })?;
    let unplayed = || Error::bad(format!("Nobody plays {name}, so nothing was sent."));
    Ok((reader.ok_or_else(unplayed)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Option<(Option<Id>, &str, bool)> {
        let people = [
            (Some(GM), "GM"),
            (Some(1), "Ann"),
            (Some(2), "Ann Lee"),
            (Some(3), "Émile"),
            (None, "Ann the Bold"),
        ];
        let said = parse(typed, &people).ok()?;
        Some((said.to, said.text, said.is_roll))
    }

    #[test]
    fn each_command_has_its_hearer_and_its_text() {
        assert_eq!(read("and/or"), Some((None, "and/or", false)));
        assert_eq!(read("//r is a roll"), Some((None, "/r is a roll", false)));
        assert_eq!(read("/R  2d6 + 1"), Some((None, "2d6 + 1", true)));
        assert_eq!(read("/gmr d20"), Some((Some(GM), "d20", true)));
        for (pasted, roll) in [("!r d20", "d20"), ("[[d20]]", "[[d20]]"), ("/r2d6", "2d6")] {
            assert_eq!(read(pasted), Some((None, roll, true)));
        }
        assert_eq!(read("!rolling stone"), Some((None, "!rolling stone", false)));
        assert_eq!(read("/w ann look left"), Some((Some(1), "look left", false)));
        assert_eq!(read("/w Ann Lee look"), Some((Some(2), "look", false)));
        assert_eq!(read("/w \"Ann\" Lee is lying"), Some((Some(1), "Lee is lying", false)));
        assert_eq!(read("/whisper émile /r d6"), Some((Some(3), "d6", true)));
    }

    #[test]
    fn what_may_have_been_meant_as_a_whisper_is_refused() {
        for typed in [
            "/ww Ann psst",
            "\\w Ann psst",
            "/w Anne psst",
            "/w Ann the Bold psst",
            "/w",
            "/",
            "/w Ann /w GM psst",
        ] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}
