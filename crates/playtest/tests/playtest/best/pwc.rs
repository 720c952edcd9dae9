//! `best` against a search of PWC duels that shares no code with the engine.

use fracas_dice::Sampler;
use rustc_hash::FxHashMap;

use super::{MATCHES, played_by, played_score, score, search, successes};

#[derive(Clone, Copy)]
struct Sheet {
    virtues: [u8; 3],
    hearts: u8,
    free: bool,
}

/// Flight is left out: alone, it either loses the fight or passes the turn at some risk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Attack,
    Rest,
    Wait,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Duellist {
    sheet: usize,
    hearts: u8,
    rested: bool,
    /// The virtue used on its turn. What it answers with is ready again before it could matter.
    spent: Option<usize>,
    repeats: (Deed, u8),
}

const NO_MOMENTUM: (Deed, u8) = (Deed::Wait, 0);

impl Sheet {
    fn chance(&self, virtue: usize) -> f64 {
        1.0 - 3.0 / f64::from(self.virtues[virtue])
    }

    fn choices(&self, spent: Option<usize>) -> Vec<usize> {
        let mut ready: Vec<_> = (0..3).filter(|&virtue| Some(virtue) != spent).collect();
        ready.sort_by_key(|&virtue| std::cmp::Reverse(self.virtues[virtue]));
        ready.truncate(if self.free { 3 } else { 1 });
        ready
    }
}

/// The score of whoever has the turn.
fn turn(
    sheets: &[Sheet; 2],
    [me, foe]: [Duellist; 2],
    next: &mut dyn FnMut([Duellist; 2]) -> f64,
) -> f64 {
    let (mine, theirs) = (&sheets[me.sheet], &sheets[foe.sheet]);
    let mut then = |me: Duellist, foe: Duellist| match (me.hearts, foe.hearts) {
        (0, _) => 0.0,
        (_, 0) => 1.0,
        _ => 1.0 - next([Duellist { spent: None, ..foe }, me]),
    };
    let mut best: f64 = 0.0;
    for virtue in mine.choices(None) {
        let dice = |deed| 1 + if me.repeats.0 == deed { me.repeats.1 } else { 0 };
        let after =
            |deed| Duellist { spent: Some(virtue), repeats: (deed, dice(deed).min(2)), ..me };
        let (missed, strike) = (after(Deed::Attack), dice(Deed::Attack));
        let done = Duellist { repeats: NO_MOMENTUM, ..missed };
        let land = |hits| {
            let foe = Duellist { hearts: foe.hearts.saturating_sub(hits), ..foe };
            then(if hits == 0 { missed } else { done }, foe)
        };
        let landed: Vec<_> = (0..=strike).map(land).collect();
        let mean = |of: &dyn Fn(usize) -> f64| {
            successes(strike, mine.chance(virtue)).map(|(n, it)| it * of(n.into())).sum::<f64>()
        };
        let mut attack: f64 = 1.0;
        for answer in theirs.choices(foe.spent) {
            let p = theirs.chance(answer);
            attack = attack.min(mean(&|n| p * landed[n.saturating_sub(1)] + (1.0 - p) * landed[n]));
            if theirs.free {
                let stung = Duellist { hearts: me.hearts - 1, ..missed };
                let rushed = then(stung, Duellist { repeats: NO_MOMENTUM, ..foe });
                let open = p * rushed + (1.0 - p) * landed[0];
                attack = attack.min(mean(&|n| if n == 0 { open } else { landed[n] }));
            }
        }
        best = best.max(attack);
        if mine.free {
            best = best.max(then(done, foe));
        }
        if mine.free && !me.rested && me.hearts < mine.hearts {
            let tired = after(Deed::Rest);
            let mended = then(Duellist { hearts: me.hearts + 1, rested: true, ..tired }, foe);
            let fails = (1.0 - mine.chance(virtue)).powi(dice(Deed::Rest).into());
            best = best.max(fails * then(tired, foe) + (1.0 - fails) * mended);
        }
    }
    best
}

#[test]
fn duels_match_a_search_of_every_line() {
    fracas_testing::covers!("best");
    for seed in 0..3 {
        let mut dice = Sampler::new(6, seed);
        let mut sheets = [2, 1 + seed as u8 % 2].map(|hearts| Sheet {
            virtues: [(); 3].map(|()| 6 + 2 * dice.pick(4) as u8),
            hearts,
            free: false,
        });
        let [hero, foe] = sheets.map(|Sheet { virtues: [p, w, c], hearts, .. }| {
            format!("power = 'd{p}', wisdom = 'd{w}', courage = 'd{c}', hearts = {hearts}")
        });
        let toml = format!(
            "game = 'pwc'\nsurprised = 'nobody'\n\
             heroes = [{{ name = 'A', {hero} }}]\nfoes = [{{ name = 'B', {foe} }}]"
        );
        for tactics in MATCHES {
            let start = [0, 1].map(|sheet| {
                sheets[sheet].free = tactics[sheet] == "best";
                let hearts = sheets[sheet].hearts;
                Duellist { sheet, hearts, rested: false, spent: None, repeats: NO_MOMENTUM }
            });
            let known = &mut FxHashMap::default();
            let expected = search(start, 60, &|state, next| turn(&sheets, state, next), known);
            let encounter = played_by(&toml, tactics);
            for found in [score(&encounter), played_score(&encounter)] {
                assert!((found - expected).abs() < 1e-8, "{found} {expected} {tactics:?}\n{toml}");
            }
        }
    }
}
