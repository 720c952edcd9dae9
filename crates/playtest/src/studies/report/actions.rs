//! Which actions are used, and what comes of them.

use std::collections::BTreeMap;

use fracas_engine::{Ask, Choice, FighterId, Game, Impact, ImpactKind, Side, State};
use schemars::JsonSchema;
use serde::Serialize;

use crate::sim::{Finish, Observer};

/// The actions by which a fighter leaves. Any other flight of its own, as from morale, only comes
/// after its last action.
const WAYS_OUT: [&str; 2] = ["Flee", "Leave"];

/// One action of one side, with its means over all the fights.
#[derive(Debug, Serialize, JsonSchema)]
pub(in crate::studies) struct ActionReport {
    pub(in crate::studies) side: Side,
    pub(in crate::studies) name: String,
    rule: &'static str,
    /// In a fight.
    pub(in crate::studies) uses: f64,
    /// The share of its uses that hurt, healed or otherwise changed someone.
    pub(in crate::studies) achieves: f64,
    /// The share of its uses in which its user was hurt.
    pub(in crate::studies) hurt: f64,
    /// For each use.
    pub(in crate::studies) damage: f64,
    pub(in crate::studies) felled: f64,
    healing: f64,
    /// What it does other than damage, in verbs.
    pub(in crate::studies) feats: Vec<&'static str>,
}

#[derive(Clone, Default)]
struct Counts {
    is_way_out: bool,
    uses: u64,
    achieved: u64,
    hurt: u64,
    damage: u64,
    felled: u64,
    healing: u64,
    feats: Vec<&'static str>,
}

impl Counts {
    fn note_feat(&mut self, verb: &'static str) {
        if let Err(place) = self.feats.binary_search(&verb) {
            self.feats.insert(place, verb);
        }
    }
}

/// Whether it is the foes', the action's name, and its rule.
type Key = (bool, String, &'static str);

/// A choice whose results are still coming in.
struct Pending {
    who: FighterId,
    slot: usize,
    achieved: bool,
    hurt: bool,
}

pub(super) struct Actions<G: Game> {
    slots: BTreeMap<Key, usize>,
    counts: Vec<Counts>,
    /// Each fighter's choices so far with their slots, since naming one is slow.
    known: Vec<Vec<(G::Action, Side, usize)>>,
    /// The action in hand, and the answers to it.
    pending: Vec<Pending>,
}

impl<G: Game> Actions<G> {
    pub(super) fn new(state: &State<G>) -> Self {
        let known = state.ids().map(|_| Vec::new()).collect();
        Self { slots: BTreeMap::new(), counts: Vec::new(), known, pending: Vec::new() }
    }

    fn slot(&mut self, key: Key) -> usize {
        let fresh = Counts { is_way_out: WAYS_OUT.contains(&key.1.as_str()), ..Counts::default() };
        let slot = *self.slots.entry(key).or_insert(self.counts.len());
        self.counts.resize(self.slots.len(), fresh);
        slot
    }

    fn settle(&mut self) {
        for Pending { slot, achieved, hurt, .. } in self.pending.drain(..) {
            self.counts[slot].achieved += u64::from(achieved);
            self.counts[slot].hurt += u64::from(hurt);
        }
    }

    /// The heroes' first, and the commonest first.
    pub(super) fn means(self, fights: u64) -> Vec<ActionReport> {
        let mut all: Vec<_> =
            self.slots.into_iter().map(|(key, at)| (key, &self.counts[at])).collect();
        all.sort_by_key(|((foes, ..), counts)| (*foes, std::cmp::Reverse(counts.uses)));
        let action = |((foes, name, rule), counts): (Key, &Counts)| {
            let each = |total: u64| total as f64 / counts.uses as f64;
            ActionReport {
                side: if foes { Side::Foes } else { Side::Heroes },
                name,
                rule,
                uses: counts.uses as f64 / fights as f64,
                achieves: each(counts.achieved),
                hurt: each(counts.hurt),
                damage: each(counts.damage),
                felled: each(counts.felled),
                healing: each(counts.healing),
                feats: counts.feats.clone(),
            }
        };
        all.into_iter().map(action).collect()
    }
}

impl<G: Game> Observer<G> for Actions<G> {
    fn chose(&mut self, game: &G, state: &State<G>, ask: Ask<G>, Choice { action, .. }: Choice<G>) {
        if ask.question == G::TURN {
            self.settle();
        }
        let (who, side) = (ask.who, state[ask.who].side);
        let known = self.known[who.index()].iter().find(|it| (it.0, it.1) == (action, side));
        let slot = known.map(|it| it.2).unwrap_or_else(|| {
            let name = game.action_name(state, who, action);
            let slot = self.slot((side == Side::Foes, name, G::rule(action)));
            self.known[who.index()].push((action, side, slot));
            slot
        });
        self.counts[slot].uses += 1;
        self.pending.push(Pending { who, slot, achieved: false, hurt: false });
    }

    fn note(&mut self, event: G::Event) {
        let Some(Impact { by, on, kind, amount }) = G::impact(event) else { return };
        if kind == ImpactKind::Damage {
            if amount == 0 {
                return;
            }
            self.pending.iter_mut().filter(|it| it.who == on).for_each(|it| it.hurt = true);
        }
        // A mover who defends on the way still does the damage by its move.
        let Some(pending) = self.pending.iter_mut().find(|it| it.who == by) else { return };
        let (counts, amount) = (&mut self.counts[pending.slot], u64::from(amount));
        let is_loss = matches!(kind, ImpactKind::Flight | ImpactKind::Damage | ImpactKind::Fall);
        if is_loss && by == on && !counts.is_way_out {
            return;
        }
        pending.achieved = true;
        match kind {
            ImpactKind::Damage => counts.damage += amount,
            ImpactKind::Fall => counts.felled += amount,
            ImpactKind::Healing => {
                counts.healing += amount;
                counts.note_feat("heal");
            }
            ImpactKind::Flight => counts.note_feat(if by == on { "escape" } else { "rout" }),
            ImpactKind::Inflicting(_) => counts.note_feat("give a condition"),
            ImpactKind::Curing(_) => counts.note_feat("end a condition"),
            ImpactKind::Feat { verb, .. } => counts.note_feat(verb),
        }
    }

    fn begin_round(&mut self, _: u32) {
        self.settle();
    }

    fn finish(&mut self, _: &G, _: &State<G>, _: Finish) {
        self.settle();
    }

    fn merge(&mut self, other: Self) {
        for (key, theirs) in other.slots {
            let (slot, theirs) = (self.slot(key), &other.counts[theirs]);
            let ours = &mut self.counts[slot];
            ours.uses += theirs.uses;
            ours.achieved += theirs.achieved;
            ours.hurt += theirs.hurt;
            ours.damage += theirs.damage;
            ours.felled += theirs.felled;
            ours.healing += theirs.healing;
            theirs.feats.iter().for_each(|verb| ours.note_feat(verb));
        }
    }
}
