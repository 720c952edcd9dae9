//! `acid.command`: one mob made into two, so that its commander can keep the first.

use crate::acid_age::{Kind, Mob, Sheet};

/// The first `figures` and then the rest, if there are any of each.
pub(in crate::acid_age) fn after(sheet: &Sheet, figures: u32) -> Option<[Sheet; 2]> {
    let mob = sheet.mob.as_ref().filter(|mob| (1..mob.figures()).contains(&figures))?;
    let (first, rest) = match mob {
        Mob::Figures(all) => (Mob::Figures(figures), Mob::Figures(all - figures)),
        Mob::Kinds(kinds) => {
            let (mut first, mut rest, mut room) = (Vec::new(), Vec::new(), figures);
            for kind in kinds {
                let taken = kind.figures.min(room);
                room -= taken;
                let part = |figures| (figures > 0).then(|| Kind { figures, ..kind.clone() });
                first.extend(part(taken));
                rest.extend(part(kind.figures - taken));
            }
            (Mob::Kinds(first), Mob::Kinds(rest))
        }
    };
    // Wounds and spent Willpower are the first figure's, and what the mob carries stays with it.
    let items = Vec::new();
    let fresh = Sheet { commander: None, wounds: 0, willpower_spent: 0, items, ..sheet.clone() };
    Some([Sheet { mob: Some(first), ..sheet.clone() }, Sheet { mob: Some(rest), ..fresh }])
}
