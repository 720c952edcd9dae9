//! Filling in the views.

use super::record::fields;
use super::run::Paused;
use super::view::{FighterView, Offer, Prompt, View};
use super::{Audience, Survivor};
use crate::fray::{Ending, FighterId, Fray, Stage, Status};
use crate::game::Ask;
use crate::host::{Host, Names};
use crate::setup::{Entry, Side};

pub(super) fn view<G: Host>(game: &G, name: &str, paused: Paused<G>, audience: Audience) -> View {
    let Paused { fray, round, prompt, .. } = paused;
    let shown = |id: &FighterId| match fray[*id].status {
        Status::Absent => false,
        Status::Hidden => audience == Audience::Gm,
        _ => true,
    };
    let fighter = |id| {
        let (member, status) = (game.roster().member(id), fray[id].status);
        let mut squares: Vec<_> =
            fray.board.iter().flat_map(|it| it.squares(id)).copied().collect();
        let mut lying: Vec<_> = fray.board.iter().flat_map(|board| board.lying_of(id)).collect();
        if status == Status::Hidden {
            lying = std::mem::take(&mut squares);
        }
        FighterView {
            id,
            name: game.name(&fray, id),
            description: member.description.clone(),
            side: fray[id].side,
            status,
            tactics: game.roster().tactics(id),
            size: member.size,
            squares,
            lying,
            card: game.card(&fray, id),
        }
    };
    let in_turn =
        matches!(fray.stage, Stage::Turn | Stage::TurnStart) && prompt.fighter().is_some();
    View {
        name: name.to_owned(),
        round,
        map: fray.board.as_ref().map(|board| board.terrain().rows()),
        fighters: fray.ids().filter(shown).map(fighter).collect(),
        order: fray.order.iter().copied().filter(shown).collect(),
        turn: in_turn.then(|| fray.actor()).filter(shown),
        tracks: game.tracks(&fray),
        prompt: if prompt.fighter().is_none_or(|id| shown(&id)) { prompt } else { Prompt::Idle },
    }
}

pub(super) fn offers<G: Host>(game: &G, fray: &Fray<G>, ask: Ask<G>) -> Vec<Offer> {
    let mut actions = Vec::new();
    game.candidates(fray, ask, &mut actions);
    let offer = |action| {
        let label = game.label(fray, ask.who, action);
        let refusal = game.check(fray, ask, action).err();
        Offer {
            id: label.id(),
            action: label.action,
            target: label.target,
            using: label.using.map(|using| using.1),
            using_short: label.using_short,
            sides: label.sides,
            gloss: label.gloss,
            ends_turn: label.ends_turn,
            rule: label.rule.unwrap_or(G::rule(action)),
            squares: if refusal.is_none() { game.squares(fray, ask, action) } else { Vec::new() },
            in_range: label.in_range,
            refused: refusal.map(|refusal| game.tell_refusal(refusal, &Names::new(game, fray))),
        }
    };
    actions.into_iter().map(offer).collect()
}

pub(super) fn aftermath<G: Host>(
    game: &G,
    paused: &Paused<G>,
    setup: &serde_json::Value,
) -> Vec<Survivor> {
    let entries: Vec<Entry<G::Sheet>> =
        serde_json::from_value(setup["fighters"].clone()).unwrap_or_default();
    let (fray, won) = (&paused.fray, paused.prompt == Prompt::Over { ending: Ending::Heroes });
    let survivor = |fighter: FighterId| {
        let listed = game.roster().member(fighter).side == Side::Heroes;
        let ours = (listed || fray[fighter].side == Side::Heroes)
            && fray[fighter].status != Status::Absent;
        let (entry, follows) = ours.then(|| game.survivor(fray, fighter, &entries, won))??;
        let entry = Entry { side: Side::Heroes, at: None, hidden: false, ..entry };
        Some(Survivor { fighter, sheet: fields(entry), follows })
    };
    fray.ids().take(entries.len()).filter_map(survivor).collect()
}
