//! The same walk with several fights open, in which gear is conserved.

use fracas_campaign::{Aftermath, Command, DocumentId, Kind};
use fracas_engine::FighterId;
use fracas_engine::fight::{self, Audience};
use fracas_engine::view::Prompt;
use fracas_games::GameId;
use serde_json::{Value, json};

use super::ledger::{self, Counts, Gear, Ledger};
use super::{Walk, commands, seeds};
use crate::playing::Played;
use crate::support::patch;

const STEPS: usize = 120;
const MOST_FIGHTS: usize = 3;

struct Booked {
    played: Played,
    /// What the fight has given and spent, as of each head.
    pending: Vec<(usize, Counts)>,
    /// What it spent that was then taken off the sheet too.
    forgiven: Counts,
    /// What Finish came to.
    written: Counts,
    /// What undoing it found to be gone already.
    used_up: Vec<Counts>,
}

impl Booked {
    fn pending(&self) -> Counts {
        let mut in_force =
            self.pending.iter().filter(|(head, _)| *head <= self.played.fight.head());
        in_force.next_back().map(|(_, counts)| counts.clone()).unwrap_or_default()
    }

    /// For a fight that was at `from`, and has moved on.
    fn book(&mut self, from: usize, change: impl FnOnce(&mut Counts)) {
        self.pending.retain(|(head, _)| *head <= from);
        let mut pending = self.pending();
        change(&mut pending);
        self.pending.push((self.played.fight.head(), pending));
    }

    /// Those of the party who are in it, with their names there.
    fn members(&self) -> Vec<(FighterId, DocumentId, String)> {
        let fighters = self.played.fight.view(Audience::Gm).fighters.into_iter();
        fighters
            .filter_map(|it| Some((it.id, self.played.seating.document(it.id)?, it.name)))
            .collect()
    }

    fn sheet(&self, fighter: FighterId) -> Value {
        json!(self.played.fight.encounter().character(fighter))
    }

    fn holds(&self, fighter: FighterId, gear: Gear) -> i64 {
        let fighters = self.played.fight.view(Audience::Gm).fighters;
        let supplies = &fighters.iter().find(|it| it.id == fighter).unwrap().card.supplies;
        match gear {
            ("items", name) => {
                supplies.iter().filter(|it| it.label == name).map(|it| i64::from(it.now)).sum()
            }
            _ => ledger::count(&self.sheet(fighter), gear),
        }
    }
}

struct Evening {
    walk: Walk,
    ledger: Ledger,
    fights: Vec<Booked>,
    /// What has happened, to show that the walk is not idle.
    seen: Vec<&'static str>,
}

impl Evening {
    fn step(&mut self) {
        let at = self.walk.chance.below(MOST_FIGHTS);
        let done = match self.walk.chance.below(20) {
            0..=2 => self.walk.step().map(|(command, outcome)| {
                self.ledger.note(self.walk.campaign.game, &command, &outcome);
                commands::kind(&command)
            }),
            3..=5 => self.edit_sheet(),
            _ if at >= self.fights.len() => self.start(),
            6..=12 if self.fights[at].played.seating.finished => self.undo_finish(at),
            _ if self.fights[at].played.seating.finished => {
                self.fights.remove(at);
                self.start()
            }
            6..=10 => self.play(at),
            11..=13 => self.overrule(at),
            14 => self.fights[at].played.fight.undo().then_some("undo"),
            15 | 16 => self.come_or_go(at),
            _ => self.finish(at),
        };
        println!("fight {at}: {done:?}");
        self.seen.extend(done);
        let open = self.fights.iter().filter(|it| !it.played.seating.finished);
        self.seen.extend((open.count() > 1).then_some("overlap"));
        self.ledger.check(&self.walk.campaign);
        (0..self.fights.len()).for_each(|at| self.catch_up(at));
    }

    fn gear(&mut self) -> Gear {
        self.walk.chance.pick(ledger::tracked(self.walk.campaign.game)).unwrap()
    }

    fn start(&mut self) -> Option<&'static str> {
        let Walk { campaign, chance, .. } = &mut self.walk;
        let encounter = chance.pick(campaign.documents.of_kind(Kind::Encounter))?.id;
        let played = Played::from(campaign.start(encounter).ok()?);
        let (pending, forgiven, written, used_up) = Default::default();
        self.fights.push(Booked { played, pending, forgiven, written, used_up });
        Some("start")
    }

    fn edit_sheet(&mut self) -> Option<&'static str> {
        let gear = self.gear();
        let Walk { campaign, chance, .. } = &mut self.walk;
        let id = chance.pick(campaign.documents.party())?.id;
        let (list, owed) =
            (&campaign.body(id)[gear.0], self.ledger.0.entry((id, gear)).or_default());
        let (body, count) = match chance.one_in(4) {
            true => (ledger::take_all(list, gear), 0),
            false => (ledger::add_one(campaign.game, list, gear, chance.one_in(2)), *owed + 1),
        };
        *owed = count;
        self.walk.apply(&patch(id, body)).unwrap();
        Some("sheet")
    }

    /// The GM gives or takes some gear. A mob that is wiped out would take it to the grave.
    fn overrule(&mut self, at: usize) -> Option<&'static str> {
        let (game, gear) = (self.walk.campaign.game, self.gear());
        let (booked, chance) = (&mut self.fights[at], &mut self.walk.chance);
        let members = booked.members().into_iter();
        let (fighter, id, _) =
            chance.pick(members.filter(|it| booked.sheet(it.0)["mob"].is_null()))?;
        let (list, from) = (&booked.sheet(fighter)[gear.0], booked.played.fight.head());
        let (sheet, change) = match chance.one_in(4) {
            true => (ledger::take_all(list, gear), -booked.holds(fighter, gear)),
            false => (ledger::add_one(game, list, gear, chance.one_in(2)), 1),
        };
        booked.played.gm(json!({ "change": "edit", "fighter": fighter, "sheet": sheet }));
        booked.book(from, |pending| *pending.entry((id, gear)).or_default() += change);
        Some("gift")
    }

    /// A few actions, with the tracked gear if that can be used.
    fn play(&mut self, at: usize) -> Option<&'static str> {
        let (booked, gear) = (&mut self.fights[at], ledger::tracked(self.walk.campaign.game));
        let mut done = None;
        for _ in 0..4 {
            let (members, fight) = (booked.members(), &mut booked.played.fight);
            let from = fight.head();
            let uses = |action: &str| gear.iter().any(|(_, name)| action == format!("Use {name}"));
            let offer =
                fight.offers().into_iter().find(|it| it.refused.is_none() && uses(&it.action));
            let choose = offer.map(|it| fight::Command::Choose { offer: it.id, square: None });
            if fight.apply(choose.unwrap_or(fight::Command::Auto)).is_err() {
                break;
            }
            while matches!(fight.prompt(), Prompt::Answer { .. }) {
                fight.apply(fight::Command::Auto).unwrap();
            }
            let lines = (from..fight.head()).flat_map(|record| fight.lines(record));
            let lines: Vec<_> = lines.map(|line| line.text.clone()).collect();
            done = done.or(Some("play"));
            booked.book(from, |pending| {
                for ((_, id, name), &gear) in
                    members.iter().flat_map(|it| gear.iter().map(move |gear| (it, gear)))
                {
                    if lines.iter().any(|line| line.starts_with(&format!("{name} uses {}", gear.1)))
                    {
                        *pending.entry((*id, gear)).or_default() -= 1;
                        done = Some("spend");
                    }
                }
            });
        }
        done
    }

    fn come_or_go(&mut self, at: usize) -> Option<&'static str> {
        let (booked, Walk { campaign, chance, .. }) = (&mut self.fights[at], &mut self.walk);
        let (from, members) = (booked.played.fight.head(), booked.members());
        let Played { fight, seating } = &mut booked.played;
        let done = match chance.pick(seating.absentees(fight, &campaign.documents)) {
            Some(late) => {
                seating.bring_in(fight, &campaign.documents, late.id).ok().map(|()| "arrival")?
            }
            None => {
                booked.played.gm(json!({ "change": "remove", "fighter": chance.pick(members)?.0 }));
                "removal"
            }
        };
        booked.book(from, |_| {});
        Some(done)
    }

    fn finish(&mut self, at: usize) -> Option<&'static str> {
        let booked = &mut self.fights[at];
        let from = booked.played.fight.head();
        booked.played.gm(json!({ "change": "end", "ending": "heroes" }));
        booked.book(from, |_| {});
        let Played { fight, seating } = &mut booked.played;
        let outcome = self.walk.apply(&Command::Finish(Aftermath::of(fight, seating))).unwrap();
        (seating.finished, seating.write_back) = (true, outcome.write_back);
        booked.written = self.ledger.add(&booked.pending(), 1);
        for (gear, change) in booked.used_up.iter().flat_map(|it| self.ledger.add(it, -1)) {
            *booked.written.entry(gear).or_default() += change;
        }
        Some("finish")
    }

    fn undo_finish(&mut self, at: usize) -> Option<&'static str> {
        let Booked { played: Played { fight, seating }, written, used_up, .. } =
            &mut self.fights[at];
        let outcome = self.walk.apply(&Command::UndoFinish(seating.write_back.take()?)).unwrap();
        (seating.finished, seating.write_back) = (false, outcome.write_back);
        assert!(fight.undo());
        let taken_back = self.ledger.add(written, -1);
        used_up
            .push(taken_back.into_iter().map(|(gear, it)| (gear, written[&gear] + it)).collect());
        Some("undo-finish")
    }

    /// A fighter has what its sheet has, with what the fight has given and spent.
    fn catch_up(&mut self, at: usize) {
        let (booked, campaign) = (&mut self.fights[at], &self.walk.campaign);
        let Played { fight, seating } = &mut booked.played;
        let (from, is_over) = (fight.head(), matches!(fight.prompt(), Prompt::Over { .. }));
        if seating.finished {
            return;
        }
        booked.pending.retain(|(head, _)| *head <= from);
        seating.forget_undone(fight);
        seating.catch_up(fight, &campaign.documents).unwrap();
        if is_over && fight.head() == from {
            return;
        }
        let (mut pending, has_moved) = (booked.pending(), booked.played.fight.head() != from);
        for (fighter, id, name) in booked.members() {
            for gear in ledger::tracked(campaign.game)
                .into_iter()
                .filter(|_| campaign.documents.get(id).is_ok())
            {
                let (owned, change) =
                    (self.ledger.0[&(id, gear)], pending.entry((id, gear)).or_default());
                // What has been taken off the sheet is not spent a second time, unless it is put
                // straight back.
                let (held, most) = (booked.holds(fighter, gear), (owned + *change).max(0));
                let forgiven = booked.forgiven.entry((id, gear)).or_default();
                *forgiven += most - owned - *change;
                assert!(
                    (most - *forgiven..=most).contains(&held),
                    "{name}: {held} {gear:?} in {at}"
                );
                *change = held - owned;
            }
        }
        if has_moved {
            booked.book(from, |counts| *counts = pending);
        }
    }
}

#[test]
fn gear_is_conserved_through_random_commands_and_fights() {
    let mut seen = Vec::new();
    for (&game, seed) in GameId::ALL.iter().flat_map(|game| seeds().map(move |seed| (game, seed))) {
        println!("\n{}, seed {seed}", game.key());
        let (ledger, fights) = Default::default();
        let mut evening = Evening { walk: Walk::new(game, seed), ledger, fights, seen };
        evening.ledger.check(&evening.walk.campaign);
        (0..STEPS).for_each(|_| evening.step());
        seen = evening.seen;
    }
    let in_fights =
        ["sheet", "gift", "spend", "undo", "arrival", "removal", "finish", "undo-finish"];
    for kind in commands::KINDS.into_iter().chain(in_fights).chain(["overlap"]) {
        assert!(seen.contains(&kind), "no {kind}");
    }
}
