//! Who must hear of what a command did.

use fracas_campaign::{Actor, Campaign, Change, Kind, Outcome};
use fracas_engine::fight::Audience;

use crate::app::App;
use crate::notices::Notice;
use crate::store::Id;

/// Those of the documents that it saved.
pub(crate) fn kinds_saved(outcome: &Outcome) -> impl Iterator<Item = Kind> {
    outcome.changes.iter().filter_map(|change| match change {
        Change::Saved(document) => Some(document.kind()),
        Change::Configured { .. } | Change::Erased(_) | Change::Travelled => None,
    })
}

/// Tells the open pages that documents of these kinds have changed.
pub(crate) fn tell_of_kinds(app: &App, campaign: Id, kinds: impl Iterator<Item = Kind>) {
    let kinds = Vec::from_iter(kinds);
    for (in_party, notice) in [(true, Notice::Party), (false, Notice::Preparation)] {
        if kinds.iter().any(|kind| kind.in_party() == in_party) {
            app.notices.send(campaign, notice);
        }
    }
}

/// A notice would tell players that the GM is up to something, so they hear only of what they can see.
pub(super) fn audience_of_travel(before: &Campaign, after: &Campaign) -> Audience {
    let is_seen_by = |actor| {
        let view = |it: &Campaign| serde_json::to_string(&it.travel_view(actor).ok()).ok();
        !before.journal(actor).eq(after.journal(actor)) || view(before) != view(after)
    };
    let is_seen = after.players.iter().copied().map(Actor::Player).any(is_seen_by);
    if is_seen { Audience::Players } else { Audience::Gm }
}
