//! Filling in the views.

use fracas_grid::FighterId;

use super::Audience;
use super::run::Paused;
use crate::game::Ask;
use crate::narrate::Names;
use crate::save::Playable;
use crate::state::{Stage, State, Status};
use crate::view::{FighterView, Offer, Prompt, View};

pub(super) fn view<G: Playable>(
    game: &G,
    name: &str,
    paused: Paused<G>,
    audience: Audience,
) -> View {
    let Paused { state, round, prompt, .. } = paused;
    let shown = |id: &FighterId| match state[*id].status {
        Status::Absent => false,
        Status::Hidden => audience == Audience::Gm,
        Status::Standing | Status::Down | Status::Dead | Status::Fled => true,
    };
    let fighter = |id| {
        let (member, status) = (game.roster().member(id), state[id].status);
        let mut squares: Vec<_> =
            state.board.iter().flat_map(|it| it.squares(id)).copied().collect();
        let mut lying: Vec<_> = state.board.iter().flat_map(|board| board.lying_of(id)).collect();
        if status == Status::Hidden {
            lying = std::mem::take(&mut squares);
        }
        FighterView {
            id,
            name: game.name(&state, id),
            description: member.description.clone(),
            side: state[id].side,
            status,
            tactics: game.roster().tactics(id),
            size: member.size,
            squares,
            lying,
            card: game.card(&state, id),
        }
    };
    let in_turn =
        matches!(state.stage, Stage::Turn | Stage::TurnStart) && prompt.fighter().is_some();
    View {
        name: name.to_owned(),
        round,
        map: state.board.as_ref().map(|board| board.terrain().rows()),
        fighters: state.ids().filter(shown).map(fighter).collect(),
        order: state.order.iter().copied().filter(shown).collect(),
        turn: in_turn.then(|| state.actor()).filter(shown),
        tracks: game.tracks(&state),
        prompt: if prompt.fighter().is_none_or(|id| shown(&id)) { prompt } else { Prompt::Idle },
    }
}

pub(super) fn offers<G: Playable>(game: &G, state: &State<G>, ask: Ask<G>) -> Vec<Offer> {
    let mut actions = Vec::new();
    game.candidates(state, ask, &mut actions);
    let offer = |action| {
        let label = game.label(state, ask.who, action);
        let refusal = game.check(state, ask, action).err();
        let refused =
            refusal.map(|refusal| game.narrate_refusal(refusal, &Names::new(game, state)));
        let refused_short = label.target.zip(refused.as_ref()).and_then(|(target, refused)| {
            let rest = refused.strip_prefix(&game.name(state, target))?;
            Some(rest.trim_start_matches([':', ' ']).to_owned())
        });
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
            squares: if refusal.is_none() { game.squares(state, ask, action) } else { Vec::new() },
            in_range: label.in_range,
            refused,
            refused_short,
        }
    };
    actions.into_iter().map(offer).collect()
}
