//! Making one change on top of another.
//!
//! Each function makes the change from `before` to `after` to something that may have changed in its
//! own way since `before`. Counts add up. Anything else that both have changed keeps its own value.

use std::ops::RangeInclusive;

use crate::spelling::slug;

pub fn value<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
    if own == before {
        own.clone_from(after);
    }
}

pub fn count<T>(own: &mut T, before: T, after: T, bounds: RangeInclusive<T>)
where
    T: Copy + Into<i64> + TryFrom<i64>,
{
    let change = after.into() - before.into();
    if change != 0 {
        let (least, most) = bounds.into_inner();
        let sum = ((*own).into() + change).clamp(least.into(), most.into());
        *own = T::try_from(sum).unwrap_or(most);
    }
}

/// A count that a sheet may leave unstated. `effective` is what the three come to, in this order.
pub fn stated_count<T>(
    own: &mut Option<T>,
    [before, after]: [Option<T>; 2],
    effective: [T; 3],
    bounds: RangeInclusive<T>,
) where
    T: Copy + PartialEq + Into<i64> + TryFrom<i64>,
{
    if *own == before {
        *own = after;
    } else if before != after {
        let [mut sum, before, after] = effective;
        count(&mut sum, before, after, bounds);
        *own = Some(sum);
    }
}

/// An entry of a list on a sheet, which is known by its name.
pub trait Named: Clone + PartialEq {
    /// The most that one entry can stand for.
    const MOST: u32 = 1;
    /// It is known and not carried, so a second is no gain.
    const UNIQUE: bool = false;

    fn name(&self) -> &str;

    fn set_name(&mut self, name: String);

    fn count(&self) -> u32 {
        1
    }

    fn set_count(&mut self, _count: u32) {}

    /// For all but its count.
    fn carry_over(&mut self, before: &Self, after: &Self) {
        value(self, before, after);
    }
}

pub fn list<T: Named>(own: &mut Vec<T>, before: &[T], after: &[T]) {
    if own == before {
        *own = after.to_vec();
        return;
    }
    let (mut before, mut after) = (before.to_vec(), after.to_vec());
    follow_renames(&mut before, own, &mut after);
    follow_renames(&mut before, &after, own);
    for at in 0..own.len() {
        let [was, is] = [&before, &after]
            .map(|list| counterpart(own, at, list, T::name).map(|at| with_count(&list[at], 1)));
        if let Some((was, is)) = was.zip(is) {
            let mut entry = with_count(&own[at], 1);
            entry.carry_over(&was, &is);
            own[at] = with_count(&entry, own[at].count());
        }
    }
    let mut names = Vec::new();
    for name in after.iter().chain(&before).map(T::name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    for name in names {
        let [had, has] = [&before, &after].map(|list| total(list, name));
        remove(own, name, had.saturating_sub(has));
        if let Some(at) = after.iter().rposition(|it| it.name() == name) {
            add(own, &after[at], at, has.saturating_sub(had));
        }
    }
}

/// An entry of `changed` that stands where one of `before` did, and differs only in having a new name,
/// is that entry. This gives it the same name in the other two lists.
fn follow_renames<T: Named>(before: &mut [T], changed: &[T], other: &mut [T]) {
    for (at, entry) in changed.iter().enumerate().take(before.len()) {
        let (old, new) = (before[at].name().to_owned(), entry.name());
        let mut renamed = with_count(&before[at], entry.count());
        renamed.set_name(new.to_owned());
        if renamed == *entry && total(changed, &old) == 0 && total(before, new) == 0 {
            let namesakes = before.iter_mut().chain(&mut *other).filter(|it| it.name() == old);
            namesakes.for_each(|it| it.set_name(new.to_owned()));
        }
    }
}

/// Where the entry at `at` is in another version of its list. Namesakes pair off in order.
pub fn counterpart<T>(
    list: &[T],
    at: usize,
    other: &[T],
    name: impl Fn(&T) -> &str,
) -> Option<usize> {
    let wanted = name(list.get(at)?);
    let earlier = list[..at].iter().filter(|it| name(it) == wanted).count();
    (0..other.len()).filter(|&at| name(&other[at]) == wanted).nth(earlier)
}

/// Makes a list have so many of an entry, or of one that it has already by that name.
pub fn set_count<T: Named>(list: &mut Vec<T>, entry: &T, count: u32) {
    let entry =
        list.iter().find(|it| slug(it.name()) == slug(entry.name())).unwrap_or(entry).clone();
    // A fight counts no further.
    let had = total(list, entry.name()).min(u16::MAX.into());
    remove(list, entry.name(), had.saturating_sub(count));
    add(list, &entry, list.len(), count.saturating_sub(had));
}

fn with_count<T: Named>(entry: &T, count: u32) -> T {
    let mut entry = entry.clone();
    entry.set_count(count);
    entry
}

fn total<T: Named>(list: &[T], name: &str) -> u32 {
    list.iter().filter(|it| it.name() == name).map(T::count).sum()
}

fn remove<T: Named>(list: &mut Vec<T>, name: &str, mut owed: u32) {
    list.retain_mut(|entry| {
        if owed == 0 || entry.name() != name {
            return true;
        }
        let left = entry.count().saturating_sub(owed);
        owed -= entry.count() - left;
        entry.set_count(left);
        left > 0
    });
}

fn add<T: Named>(list: &mut Vec<T>, entry: &T, at: usize, mut gained: u32) {
    for held in list.iter_mut().filter(|it| it.name() == entry.name()) {
        if T::UNIQUE {
            return;
        }
        let more = gained.min(T::MOST.saturating_sub(held.count()));
        held.set_count(held.count() + more);
        gained -= more;
    }
    while gained > 0 {
        let count = gained.min(T::MOST);
        list.insert(at.min(list.len()), with_count(entry, count));
        gained -= count;
    }
}

#[cfg(test)]
mod tests {
    use super::{Named, list};

    /// A name, what it does, and how many there are.
    impl Named for (String, char, u32) {
        const MOST: u32 = 9;

        fn name(&self) -> &str {
            &self.0
        }

        fn set_name(&mut self, name: String) {
            self.0 = name;
        }

        fn count(&self) -> u32 {
            self.2
        }

        fn set_count(&mut self, count: u32) {
            self.2 = count;
        }
    }

    /// What a thing does goes by its last letter.
    fn carried([own, before, after]: [&str; 3]) -> String {
        let entry = |text: &str| {
            let (count, name) = text.split_once(' ').unwrap();
            (name.to_owned(), name.chars().last().unwrap(), count.parse().unwrap())
        };
        let [mut own, before, after] =
            [own, before, after].map(|text| text.split(", ").map(entry).collect::<Vec<_>>());
        list(&mut own, &before, &after);
        Vec::from_iter(own.iter().map(|(name, _, count)| format!("{count} {name}"))).join(", ")
    }

    #[test]
    fn namesakes_are_counted_together_and_a_full_entry_spills_into_another() {
        let lists = ["1 bomb, 8 apple, 1 oil", "1 bomb, 1 bomb, 1 apple", "1 bomb, 4 apple"];
        assert_eq!(carried(lists), "9 apple, 2 apple, 1 oil");
    }

    #[test]
    fn a_new_name_restores_nothing_and_a_new_thing_is_not_spent() {
        assert_eq!(carried(["3 big bomb", "3 bomb", "1 bomb"]), "1 big bomb");
        assert_eq!(carried(["4 bomb", "3 bomb", "1 big bomb"]), "2 big bomb");
        assert_eq!(carried(["3 flask", "3 bomb", "1 bomb"]), "3 flask");
    }
}
