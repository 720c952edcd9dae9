//! Filling in the views.

use fracas_grid::{FighterId, Footprint, Gait, Square, Terrain};

use super::Audience;
use super::fog::Sight;
use super::run::Paused;
use super::scene::Viewer;
use crate::encounter::Encounter;
use crate::game::{Aim, Ask, EffectRules, Situation};
use crate::narrate::{Names, whole_card};
use crate::save::Playable;
use crate::setup::{Side, is_default};
use crate::state::{Stage, State, Status};
use crate::view::{Area, FighterView, Offer, Prompt, View};
use crate::words::{counted, listed};

impl Audience {
    pub(super) fn sees(self, status: Status) -> bool {
        match status {
            Status::Absent => false,
            Status::Hidden | Status::Awaited => self == Self::Gm,
            Status::Unaware | Status::Standing | Status::Down | Status::Dead | Status::Fled => true,
        }
    }

    /// A foe's description is the GM's own note, and its traits are for players to find out.
    pub(super) fn reads_description(self, side: Side) -> bool {
        self == Self::Gm || side == Side::Heroes
    }
}

pub(super) fn view<G: Playable>(
    encounter: &Encounter<G>,
    Paused { state, round, prompt, known, .. }: &Paused<G>,
    audience: Audience,
) -> View {
    let (game, sight) = (encounter.game(), Sight::new(state, audience));
    let viewer = Situation::of(game, state).map(|it| Viewer::new(it, known, audience));
    let seen: Vec<_> = state.ids().map(|id| sight.sees(id)).collect();
    let shown = |id: &FighterId| seen[id.index()];
    let rows =
        |terrain: &Terrain| viewer.as_ref().map_or_else(|| terrain.rows(), |it| it.rows(terrain));
    let is_decided = state.ending().is_some_and(|ending| *prompt == Prompt::Over { ending });
    let in_turn = !matches!(
        state.stage,
        Stage::Opening | Stage::RoundStart | Stage::RoundEnd | Stage::Exploring
    ) && prompt.fighter().is_some();
    let is_shown = prompt.fighter().is_none_or(|id| shown(&id));
    View {
        name: encounter.setup().name.clone(),
        round: *round,
        map: state.board.as_ref().map(|board| rows(board.terrain())),
        ground: encounter.setup().ground,
        fighters: state.ids().filter(shown).map(|id| fighter(game, state, id, &sight)).collect(),
        order: state.order.iter().copied().filter(shown).collect(),
        turn: in_turn.then(|| state.actor()).filter(shown),
        tracks: viewer.as_ref().map_or_else(Vec::new, Viewer::tracks),
        scene: viewer.as_ref().map(|it| it.scene(known, is_decided)).filter(|it| !is_default(it)),
        prompt: if is_shown { prompt.clone() } else { Prompt::Idle },
    }
}

pub(super) fn fighter<G: Playable>(
    game: &G,
    state: &State<G>,
    id: FighterId,
    sight: &Sight<G>,
) -> FighterView {
    let (member, status, audience) = (game.roster().member(id), state[id].status, sight.audience);
    let mut squares: Vec<_> = state.board.iter().flat_map(|it| it.squares(id)).copied().collect();
    let mut lying: Vec<_> = state.board.iter().flat_map(|board| board.lying_of(id)).collect();
    if status.is_secret() {
        lying = std::mem::take(&mut squares);
    }
    [&mut squares, &mut lying]
        .into_iter()
        .for_each(|it| it.retain(|&at| sight.sees_figure(id, at)));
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
    paused @ Paused { state, ask, .. }: &'a Paused<G>,
) -> impl Iterator<Item = (G::Action, Offer)> {
    ask.iter().flat_map(move |&ask| {
        let (mut actions, sight) = (Vec::new(), Sight::of(state, ask.who));
        game.candidates(state, ask, &mut actions);
        actions.retain(|&action| !G::interaction(action).is_some_and(|it| it.is_idle()));
        actions.into_iter().filter_map(move |action| {
            let mut offer = offer(game, state, ask, action);
            if sight.has_fog() {
                offer.target.is_none_or(|id| sight.sees(id)).then_some(())?;
                keep_known(&mut offer, game, paused, ask.who);
            }
            Some((action, offer))
        })
    })
}

/// `fog`: leaves out the squares that players do not know, or know no way to.
fn keep_known<G: Playable>(offer: &mut Offer, game: &G, paused: &Paused<G>, who: FighterId) {
    let Paused { state, known, .. } = paused;
    let Some(board) = state.board.as_ref().filter(|_| !offer.squares.is_empty()) else { return };
    let kept = match offer.area {
        Some(_) => known.on(board.terrain()),
        None => known.within_reach(board, who, game.gait(state, who)),
    };
    offer.squares.retain(|&at| kept.contains(at));
    if offer.squares.is_empty() {
        offer.refused = Some("There is no known square for that".to_owned());
    }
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
        object: label.object,
        refused,
        refused_short,
    }
}

pub(super) fn area<G: Playable>(game: &G, paused: &Paused<G>, who: FighterId, aim: Aim) -> Area {
    let (state, sight) = (&paused.state, Sight::of(&paused.state, who));
    let squares = state.board.as_ref().zip(aim.square).map(|(board, at)| {
        let around = board
            .terrain()
            .around(Footprint { at, size: 1 }, aim.area)
            .map(|at| Footprint { at, size: 1 });
        let open = around.filter(|&it| {
            board.terrain().crossed_by(Gait::Flying).fits(it) && aim.catches(board, it)
        });
        let known = sight.has_fog().then(|| paused.known.on(board.terrain()));
        let is_known = |&at: &Square| known.as_ref().is_none_or(|it| it.contains(at));
        open.map(|it| it.at).filter(is_known).collect()
    });
    let caught: Vec<_> = aim.caught(game, state).filter(|it| sight.sees(it.id)).collect();
    let names = caught.iter().map(|it| match game.is_mob(it.id) {
        true => format!("{} ({})", game.name(state, it.id), counted(it.figures, "figure")),
        false => game.name(state, it.id),
    });
    let names: Vec<_> = names.collect();
    Area {
        squares: squares.unwrap_or_default(),
        caught: caught.iter().map(|it| it.id).collect(),
        text: format!(
            "Catches {}",
            if names.is_empty() { "nobody".to_owned() } else { listed(&names) }
        ),
    }
}
