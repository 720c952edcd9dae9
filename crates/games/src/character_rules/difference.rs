//! How one sheet differs from another, in words.

use super::sheet::{Carried, Rating, SheetView, Track};

impl SheetView {
    /// A phrase for each thing that has changed: "Hearts: 4 of 9 (was 3 of 3)", "Gains Sword".
    pub fn changes_since(&self, earlier: &Self) -> Vec<String> {
        let (was, is) = (earlier.facts(), self.facts());
        let gone = was.iter().filter(|(label, _)| value_of(&is, label).is_none());
        let gone = gone.map(|(label, value)| format!("{label}: none (was {value})"));
        let changed = is.iter().filter_map(|(label, value)| {
            let was = value_of(&was, label).unwrap_or("none");
            (was != value).then(|| format!("{label}: {value} (was {was})"))
        });
        let mut changes: Vec<_> = changed.chain(gone).collect();
        let gear = earlier.gear.iter().zip(&self.gear).map(|(had, has)| (&had.1, &has.1));
        for (had, has) in
            gear.chain([(&earlier.traits, &self.traits), (&earlier.conditions, &self.conditions)])
        {
            let mut names = Vec::new();
            for piece in had.iter().chain(has) {
                if !names.contains(&&piece.name) {
                    names.push(&piece.name);
                    changes.extend(gear_changes(&piece.name, had, has));
                }
            }
        }
        changes
    }

    /// All but its gear, each under its label.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let tracks = self.tracks.iter().map(|track| (track.label, left(track)));
        let stats = self.stats.iter().map(|stat| match stat.rating {
            Rating::Die(sides) => (stat.label, format!("d{sides}")),
            Rating::Dots(dots) => (stat.label, dots.to_string()),
        });
        let numbers = self.numbers.iter().map(|number| (number.label, number.value.to_string()));
        let rest = [
            ("Ancestry", self.ancestry.clone()),
            ("Points", self.points.map(|points| points.to_string())),
        ];
        let rest = rest.into_iter().filter_map(|(label, value)| Some((label, value?)));
        tracks.chain(stats).chain(numbers).chain(self.notes.clone()).chain(rest).collect()
    }
}

fn value_of<'a>(facts: &'a [(&str, String)], label: &str) -> Option<&'a str> {
    facts.iter().find(|fact| fact.0 == label).map(|fact| fact.1.as_str())
}

fn left(track: &Track) -> String {
    format!("{} of {}", track.now, track.full)
}

fn gear_changes(name: &str, had: &[Carried], has: &[Carried]) -> Vec<String> {
    let [had, has] =
        [had, has].map(|list| list.iter().filter(|it| it.name == name).collect::<Vec<_>>());
    let [before, after] = [&had, &has]
        .map(|pieces| pieces.iter().map(|it| u32::from(it.quantity.unwrap_or(1))).sum::<u32>());
    let mut changes = Vec::from_iter((before != after).then(|| match (before, after) {
        (0, 1) => format!("Gains {name}"),
        (1, 0) => format!("Loses {name}"),
        _ => format!("{name}: {after} (was {before})"),
    }));
    for (was, is) in had.iter().zip(&has) {
        let details = [was, is].map(|piece| {
            [
                ("Uses of ", piece.uses.as_ref().map(left)),
                ("Level of ", piece.level.map(|level| level.to_string())),
                ("Bonus of ", piece.wear.map(|wear| wear.to_string())),
                ("", Some(piece.summary.clone())),
            ]
        });
        for ((label, was), (_, is)) in details[0].iter().zip(&details[1]) {
            let changed = was.as_ref().zip(is.as_ref()).filter(|(was, is)| was != is);
            changes.extend(changed.map(|(was, is)| format!("{label}{name}: {is} (was {was})")));
        }
    }
    changes
}
