//! What is true of every fight at every prompt.

use std::collections::HashSet;

use fracas_engine::Status;
use fracas_engine::fight::Audience;
use fracas_engine::view::{LineKind, Prompt};
use fracas_games::{AnyFight, GameId, rulebook};

pub(crate) fn hold(fight: &AnyFight) {
    let (view, game) = (fight.view(Audience::Gm), fight.encounter().game());
    let cited = |id: &str| assert!(is_in_rulebook(game, id), "{id} is not in the rulebook");
    assert_eq!(&view.prompt, fight.prompt());
    let anyone_swims =
        || serde_json::to_string(fight.encounter().setup()).unwrap().contains("swimming");
    let mut taken = HashSet::new();
    for fighter in &view.fighters {
        let card = &fighter.card;
        assert!(card.life.now <= card.life.full, "{fighter:?}");
        let figures =
            if card.figures.is_empty() { 1 } else { card.figures.iter().map(|it| it.now).sum() };
        let stands = matches!(fighter.status, Status::Standing | Status::Unaware);
        assert!(!stands || (figures > 0 && card.life.now > 0), "{fighter:?}");
        card.conditions.iter().for_each(|condition| cited(condition.rule));
        let Some(map) = &view.map else { continue };
        assert_eq!(fighter.squares.len() as u32, if stands { figures } else { 0 }, "{fighter:?}");
        let size = usize::from(fighter.size);
        for at in &fighter.squares {
            for nth in 0..size * size {
                let (x, y) = (usize::from(at.x) + nth % size, usize::from(at.y) + nth / size);
                assert!(
                    matches!(map[y].as_bytes()[x], b'.' | b',')
                        || (map[y].as_bytes()[x] == b'~' && anyone_swims()),
                    "{} is on a wall",
                    fighter.name
                );
                assert!(taken.insert((x, y)), "{} is on another", fighter.name);
            }
        }
    }
    let listed: HashSet<_> = view.fighters.iter().map(|fighter| fighter.id).collect();
    assert_eq!(view.order.len(), listed.len());
    assert_eq!(view.order.iter().copied().collect::<HashSet<_>>(), listed);
    if let Prompt::Turn { fighter, .. } | Prompt::Answer { fighter, .. } = fight.prompt() {
        let asked = view.fighters.iter().find(|it| it.id == *fighter).unwrap();
        assert_eq!(asked.status, Status::Standing, "the dead take no turns");
        fight.offers().iter().for_each(|offer| cited(offer.rule));
    }
    if *fight.prompt() == Prompt::Idle {
        assert!(view.fighters.iter().all(|it| it.status != Status::Standing));
    }
    fight.lines(fight.head() - 1).iter().for_each(|line| cited(&line.rule));
    nothing_hidden_leaks(fight);
}

/// The game's own chapter is read apart, since the whole rulebook has only the registry's.
fn is_in_rulebook(game: GameId, id: &str) -> bool {
    rulebook::rule(id).is_some() || rulebook::chapter(Some(game)).iter().any(|rule| rule.id == id)
}

fn nothing_hidden_leaks(fight: &AnyFight) {
    let (fighters, encounter) = (fight.view(Audience::Gm).fighters, fight.encounter());
    // What was said of a fighter before it was hidden is no secret.
    let log: Vec<_> = fight
        .lines(fight.head() - 1)
        .iter()
        .filter(|line| !line.secret && line.kind != LineKind::Ending)
        .collect();
    let mut view = fight.view(Audience::Players);
    // An objective may name whom it likes, and so may the ending that it decides.
    view.scene.iter_mut().for_each(|it| (it.objectives, it.decided_by) = Default::default());
    let seen = serde_json::to_string(&(view, log, fight.offers())).unwrap();
    // Only the encounter's own fighters have names that cannot be part of anything else.
    for hidden in fighters.iter().filter(|it| it.status.is_secret() && it.name.ends_with('>')) {
        let mentions = seen.matches(&hidden.name).count();
        let in_others_names = (0..)
            .zip(encounter.roster().members())
            .any(|(id, it)| id != hidden.id.0 && it.name.contains(&hidden.name));
        assert!(mentions == 0 || in_others_names, "{} leaks: {seen}", hidden.name);
    }
}
