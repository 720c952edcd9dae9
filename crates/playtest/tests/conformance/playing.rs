//! What holds of a fight that people play.

use fracas_engine::FighterId;
use fracas_engine::fight::{Audience, Command};
use fracas_files::vocabulary;
use fracas_games::{AnyFight, GameId, Ruleset};

use crate::commands::{start, wander};
use crate::encounters::Size;
use crate::random::Random;
use crate::{each_encounter, invariants};

pub(crate) fn nothing_breaks_whatever_the_players_and_the_gm_do<G: Ruleset>() {
    each_encounter::<G>(150, Size::Any, |encounter, random| {
        let mut fight = start(encounter, random);
        invariants::hold(&fight);
        wander(&mut fight, random, true, |_, _| {});
        fight.aftermath();
    });
}

pub(crate) fn the_options_offered_are_exactly_the_legal_ones<G: Ruleset>() {
    each_encounter::<G>(25, Size::Any, |encounter, random| {
        let (mut fight, mut second) = (start(encounter, random), Random::new(1));
        let mut seen_elsewhere = std::collections::BTreeSet::new();
        wander(&mut fight, random, false, |fight, _| {
            let (offers, mut trial) = (fight.offers(), fight.clone());
            let mut accepts = |offer: &str, square| {
                let applied =
                    trial.apply(Command::Choose { offer: offer.to_owned(), square }).is_ok();
                trial.rewind(fight.head()).unwrap();
                // Tactics know the whole map, so under fog the table checks what people choose.
                applied && (!fight.has_fog() || fight.check_offered(offer, square).is_ok())
            };
            for _ in 0..offers.len().min(6) {
                let offer = second.one_of(&offers);
                assert_eq!(accepts(&offer.id, None), offer.refused.is_none(), "{offer:?}");
                let square = [second.below(12) as u8, second.below(10) as u8].into();
                assert_eq!(
                    accepts(&offer.id, Some(square)),
                    offer.squares.contains(&square),
                    "{offer:?}"
                );
            }
            let stale =
                seen_elsewhere.iter().filter(|&id| offers.iter().all(|offer| &offer.id != id));
            stale.take(3).for_each(|id: &String| assert!(!accepts(id, None), "{id}"));
            seen_elsewhere.extend(offers.into_iter().map(|offer| offer.id));
        });
    });
}

pub(crate) fn every_legal_option_has_odds_that_sum_to_one<G: Ruleset>() {
    let (mut options, mut too_many_ends) = (0, 0);
    each_encounter::<G>(25, Size::Any, |encounter, random| {
        wander(&mut start(encounter, random), random, false, |fight, command| {
            if let Command::Choose { offer, square } = command {
                options += 1;
                let Some(odds) = fight.odds(offer, *square) else { return too_many_ends += 1 };
                let sum: f64 = odds.outcomes.iter().map(|outcome| outcome.probability).sum();
                assert!((sum - 1.0).abs() < 1e-9, "{offer}: {odds:?}");
            }
        });
    });
    assert!(too_many_ends * 200 < options, "{too_many_ends} of {options} had no odds");
}

/// Whatever a fight can be asked.
fn looks(fight: &AnyFight) -> impl PartialEq + std::fmt::Debug + use<> {
    let log: Vec<_> = fight.log(Audience::Gm).map(|(_, line)| line.clone()).collect();
    let states: Vec<_> = (0..20).map(|id| fight.state_of(FighterId(id))).collect();
    (fight.view(Audience::Gm), fight.offers(), fight.suggestion(), log, states)
}

pub(crate) fn undo_restores_the_state_and_redo_returns<G: Ruleset>() {
    each_encounter::<G>(40, Size::Any, |encounter, random| {
        let mut fight = start(encounter, random);
        let mut at_head = std::collections::BTreeMap::new();
        wander(&mut fight, random, true, |fight, _| _ = at_head.insert(fight.head(), looks(fight)));
        let end = fight.head();
        at_head.insert(end, looks(&fight));
        while fight.undo() {
            assert_eq!(looks(&fight), at_head[&fight.head()]);
        }
        assert_eq!(fight.head(), 1);
        while fight.redo() {
            assert_eq!(looks(&fight), at_head[&fight.head()]);
        }
        assert_eq!(fight.head(), end);
    });
}

pub(crate) fn saving_and_resuming_changes_nothing<G: Ruleset>() {
    each_encounter::<G>(40, Size::Any, |encounter, random| {
        let mut fight = start(encounter, random);
        let (mut twin, mut second, game) = (fight.clone(), Random::new(2), GameId::of::<G>());
        wander(&mut fight, random, true, |fight, command| {
            if second.chance(15) {
                twin = game.load_fight(&twin.save(), vocabulary(game)).unwrap();
            }
            assert_eq!(twin.view(Audience::Gm), fight.view(Audience::Gm));
            let _ = twin.apply(command.clone());
        });
        assert_eq!(twin.save(), fight.save());
    });
}
