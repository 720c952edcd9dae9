//! The rulebook as it is written.

use serde::Deserialize;

use super::{Part, Rule, Switch};
use crate::{GameId, Origin};

const CHAPTERS: [&str; 3] =
    [include_str!("pwc.toml"), include_str!("acid-age.toml"), include_str!("fights.toml")];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    game: Option<GameId>,
    prefix: String,
    sections: Vec<Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    title: String,
    rules: Vec<Written>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: String,
    title: String,
    origin: Option<Origin>,
    core: Option<String>,
    published: Option<String>,
    ruling: Option<String>,
    #[serde(default)]
    switches: Vec<Switch>,
}

pub(super) fn read() -> Vec<Rule> {
    let mut rules = Vec::new();
    for text in CHAPTERS {
        let chapter: Chapter = toml::from_str(text).expect("the built-in rulebook is well formed");
        for section in chapter.sections {
            for written in section.rules {
                let id = chapter.prefix.clone() + &written.id;
                rules.push(written.into_rule(id, chapter.game, &section.title));
            }
        }
    }
    rules
}

impl Written {
    fn into_rule(self, id: String, game: Option<GameId>, section: &str) -> Rule {
        let mut parts: Vec<_> = [Origin::Core, Origin::Published, Origin::Ruling]
            .into_iter()
            .zip([self.core, self.published, self.ruling])
            .filter_map(|(origin, text)| Some(Part { origin, text: text? }))
            .collect();
        parts.sort_by_key(|part| Some(part.origin) != self.origin);
        Rule {
            id,
            game,
            section: section.to_owned(),
            title: self.title,
            origin: parts[0].origin,
            provenance: provenance(&parts),
            parts,
            switches: self.switches,
        }
    }
}

/// "core", or "core, in part published and ruling".
fn provenance(parts: &[Part]) -> String {
    let lesser: Vec<_> = parts[1..].iter().map(|part| part.origin.to_string()).collect();
    match lesser[..] {
        [] => parts[0].origin.to_string(),
        _ => format!("{}, in part {}", parts[0].origin, lesser.join(" and ")),
    }
}
