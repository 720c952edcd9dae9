//! The rulebook as it is written.

use fracas_engine::Origin;
use serde::Deserialize;

use super::{Part, Rule, Switch};
use crate::any::GameId;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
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

/// A game's chapter, or with no game, the chapter that all share.
pub fn chapter(game: Option<GameId>) -> Vec<Rule> {
    let text = game.map_or(fracas_engine::RULEBOOK, |game| game.content().rulebook);
    let Chapter { prefix, sections } = toml::from_str(text).expect("a test reads the rulebook");
    let mut rules = Vec::new();
    for section in sections {
        for written in section.rules {
            let id = prefix.clone() + &written.id;
            rules.push(written.into_rule(id, game, &section.title));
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
