//! Filling in the views.

use fracas_grid::{FighterId, Footprint, Gait};

use super::Audience;
use super::run::Paused;
use crate::encounter::Encounter;
use crate::game::{Aim, Ask};
use crate::narrate::{Names, whole_card};
use crate::save::Playable;
use crate::setup::Side;
use crate::state::{Stage, State, Status};
use crate::view::{Area, FighterView, Offer, Prompt, View};
use crate::words::{counted, listed};

impl Audience {
    pub(super) fn sees(self, status: Status) -> bool {
        match status {
            Status::Absent => false,
            Status::Hidden => self == Self::Gm,
            Status::Standing | Status::Down | Status::Dead | Status::Fled => true,
        }
    }

    /// A foe's description is the GM's own note, and its traits are for players to find out.
    pub(super) fn reads_description(self, side: Side) -> bool {
        self == Self::Gm || side == Side::Heroes
    }
}

pub(super) fn view<G: Playable>(
    encounter: &Encounter<G>,
    Paused { state, round, prompt, .. }: &Paused<G>,
    audience: Audience,
) -> View {
    let game = encounter.game();
    let shown = |id: &FighterId| audience.sees(state[*id].status);
    let in_turn = !matches!(state.stage, Stage::Opening | Stage::RoundStart | Stage::RoundEnd)
        && prompt.fighter().is_some();
    let is_shown = prompt.fighter().is_none_or(|id| shown(&id));
    View {
        name: encounter.setup().name.clone(),
        round: *round,
        map: state.board.as_ref().map(|board| board.terrain().rows()),
        fighters: state.ids().filter(shown).map(|id| fighter(game, state, id, audience)).collect(),
        order: state.order.iter().copied().filter(shown).collect(),
        turn: in_turn.then(|| state.actor()).filter(shown),
        tracks: game.tracks(state),
        prompt: if is_shown { prompt.clone() } else { Prompt::Idle },
    }
}

pub(super) fn fighter<G: Playable>(
    game: &G,
    state: &State<G>,
    id: FighterId,
    audience: Audience,
) -> FighterView {
    let (member, status) = (game.roster().member(id), state[id].status);
    let mut squares: Vec<_> = state.board.iter().flat_map(|it| it.squares(id)).copied().collect();
    let mut lying: Vec<_> = state.board.iter().flat_map(|board| board.lying_of(id)).collect();
    if status == Status::Hidden {
        lying = std::mem::take(&mut squares);
    }
    let description = audience.reads_description(member.side).then(|| member.description.clone());
    let mut card = whole_card(game, state, id);
    card.traits.retain(|_| audience.reads_description(member.side));
    FighterView {
        id,
        name: game.name(state, id),
        description: description.unwrap_or_default(),
        side: state[id].side,
        status,
        tactics: game.roster().tactics(id),
        size: member.size,
        squares,
        lying,
        card,
    }
}

/// Each with its action.
pub(super) fn offers<'a, G: Playable>(
    game: &'a G,
    Paused { state, ask, .. }: &'a Paused<G>,
) -> impl Iterator<Item = (G::Action, Offer)> {
    ask.iter().flat_map(move |&ask| {
        let mut actions = Vec::new();
        game.candidates(state, ask, &mut actions);
        actions.into_iter().map(move |action| (action, offer(game, state, ask, action)))
    })
}

fn offer<G: Playable>(game: &G, state: &State<G>, ask: Ask<G>, action: G::Action) -> Offer {
    let label = game.label(state, ask.who, action);
    let refusal = game.check(state, ask, action).err();
    let refused = refusal.map(|refusal| game.narrate_refusal(refusal, &Names::new(game, state)));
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
        area: label.area,
        refused,
        refused_short,
    }
}

pub(super) fn area<G: Playable>(game: &G, state: &State<G>, aim: Aim) -> Area {
    let squares = state.board.as_ref().zip(aim.square).map(|(board, at)| {
        let around = board
            .terrain()
            .around(Footprint { at, size: 1 }, aim.area)
            .map(|at| Footprint { at, size: 1 });
        let open = around.filter(|&it| {
            board.terrain().crossed_by(Gait::Flying).fits(it) && aim.catches(board, it)
        });
        open.map(|it| it.at).collect()
    });
    let names = aim.caught(game, state).map(|it| match game.is_mob(it.id) {
        true => format!("{} ({})", game.name(state, it.id), counted(it.figures, "figure")),
        false => game.name(state, it.id),
    });
    let names: Vec<_> = names.collect();
    Area {
        squares: squares.unwrap_or_default(),
        caught: aim.caught(game, state).map(|it| it.id).collect(),
        text: format!(
            "Catches {}",
            if names.is_empty() { "nobody".to_owned() } else { listed(&names) }
        ),
    }
}
