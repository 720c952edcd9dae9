//! Which of some dice, or of a group's totals, are kept.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(super) enum Keep {
    Only(End, i64),
    AllBut(End, i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Highest,
    Lowest,
}

/// The ranks that are left of so many, where 0 is the highest. Each keep acts on what the last left.
pub(super) fn ranks(keeps: &[Keep], among: usize) -> Range<usize> {
    keeps.iter().fold(0..among, |Range { start, end }, keep| {
        let up_to = |number: i64| number.min((end - start) as i64) as usize;
        match *keep {
            Keep::Only(End::Highest, number) => start..start + up_to(number),
            Keep::Only(End::Lowest, number) => end - up_to(number)..end,
            Keep::AllBut(End::Highest, number) => start + up_to(number)..end,
            Keep::AllBut(End::Lowest, number) => start..end - up_to(number),
        }
    })
}

/// The places of the values that are not kept. Among equals, the earlier are kept.
pub(super) fn dropped(keeps: &[Keep], values: &[i64]) -> Vec<usize> {
    let kept = ranks(keeps, values.len());
    let mut places: Vec<_> = (0..values.len()).collect();
    if kept.end < places.len() {
        places.select_nth_unstable_by_key(kept.end, |&place| (Reverse(values[place]), place));
    }
    if kept.len() < kept.end {
        places[..kept.end].select_nth_unstable_by_key(kept.len(), |&place| (values[place], place));
    }
    places.split_off(kept.len())
}
