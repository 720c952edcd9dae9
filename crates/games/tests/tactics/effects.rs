//! Traits, conditions, areas and switches, of which `smart` has been told nothing.

use crate::{Scene, field};

const BRUTE: &str = "{ name = 'Brute', power = 'd8', hearts = 9 }";

/// The torch does twice the damage, and stops the troll from healing.
#[test]
fn the_weapon_that_finds_a_weak_point_is_drawn() {
    let against = |foe: &str| {
        Scene::acid_age(&format!(
            "heroes = [{{ name = 'Hero', fierce = 2, weapons = ['club', {{ name = 'Brand', tags = ['fire'] }}] }}]
            foes = [{{ fierce = 2, health = 9, traits = [{foe}] }}]"
        ))
    };
    against("'weak-to-fire'").takes("draw/1");
    against("'fireproof'").takes("attack");
}

/// One success is six hearts in time, where a blow is one. It is nothing to the immune.
#[test]
fn a_poison_is_used_on_whoever_it_can_harm() {
    let against = |traits: &str| {
        Scene::pwc(&format!(
            "spells = [{{ name = 'Blight', effect = 'apply', effects = [{{ when = 'lands', on = 'other', inflict = 'poisoned', severity = 6 }}] }}]
            heroes = [{{ name = 'Hero', hearts = 9, spells = ['blight'] }}]
            foes = [{{ name = 'Brute', hearts = 9, traits = [{traits}] }}]"
        ))
    };
    against("").takes("cast-magic");
    against("{ name = 'Clean', effects = [{ immune = 'poisoned' }] }").takes("attack");
}

/// The first shrugs off every blow that one die can deal.
#[test]
fn the_foe_without_armour_is_attacked() {
    Scene::pwc(&format!(
        "heroes = [{{ name = 'Hero' }}]
        foes = [{{ name = 'Plated', power = 'd8', hearts = 9, traits = ['armoured'] }}, {BRUTE}]"
    ))
    .takes("attack/2");
}

/// One die cannot hurt the beetle, but the second attack has two. The jelly buds, but only twice.
#[test]
fn a_foe_that_one_blow_gains_nothing_against_is_attacked_all_the_same() {
    for foe in ["iron-beetle", "quivering-jelly"] {
        let fighters = format!(
            "heroes = [{{ name = 'Hero', at = [1, 2] }}]\nfoes = [{{ use = '{foe}', at = [2, 2] }}]"
        );
        Scene::pwc(&(field() + &fighters)).takes("attack");
    }
}

/// Only that square catches all three.
#[test]
fn a_bomb_is_thrown_into_the_middle_of_a_crowd() {
    let fighters = "heroes = [{ name = 'Hero', items = ['blast-bomb'], at = [1, 2] }]
        foes = [{ use = 'raider', count = 3, at = [[4, 1], [6, 3], [6, 1]] }]";
    assert_eq!(Scene::pwc(&(field() + fighters)).goes("use-item"), Some([5, 2].into()));
}

/// Without one way to shoot, or with no swap, it still attacks as it can.
#[test]
fn an_action_that_is_taken_away_takes_no_other_with_it() {
    let fighters =
        "heroes = [{ name = 'Hero', fierce = 3, weapons = ['club', 'spear'], at = [1, 2] }]
        foes = [{ use = 'club-tail', at = [0, 0], size = 1 }, { use = 'raptor', at = [2, 2] }]";
    let without = |id| Scene::acid_age(&format!("{}rules.without = ['{id}']\n{fighters}", field()));
    without("shoot-on-the-move").takes("draw/1").takes("attack/2");
    without("draw").takes("attack/2");
}
