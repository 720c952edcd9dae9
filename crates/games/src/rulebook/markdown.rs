//! The rulebook as a page of the manual.

use super::{CREDITS, Rule, rules};

/// The text of `docs/rules.md`.
pub fn markdown() -> String {
    let mut blocks = vec![
        "# The rules".to_owned(),
        "<!-- Made from each rulebook.toml by `fracas rules --markdown`. -->".to_owned(),
        CREDITS.to_owned(),
        "`fracas rules ID` shows one rule, and `fracas rules WORDS` searches them. A switch is a \
         key of the encounter file: `rules.morale` is `morale` under `[rules]`, or `--rule \
         morale=false` for one run."
            .to_owned(),
    ];
    for chapter in rules().chunk_by(|a, b| a.game == b.game) {
        blocks.push(format!("## {}", chapter[0].chapter()));
        for section in chapter.chunk_by(|a, b| a.section == b.section) {
            blocks.push(format!("### {}", section[0].section));
            blocks.extend(section.iter().flat_map(entry));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn entry(rule: &Rule) -> Vec<String> {
    let mut blocks = vec![format!("#### {} (`{}`)", rule.title, rule.id)];
    blocks.extend(rule.parts.iter().map(|part| format!("*({})* {}", part.origin, part.text)));
    blocks.extend(rule.switches.iter().map(|switch| format!("Switch: {switch}")));
    blocks
}
