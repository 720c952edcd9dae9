//! Telling what was meant from how it was spelled.

/// Characters in a name.
pub const LONGEST_NAME: usize = 100;

/// East Asian keyboards type letters and digits at full width: `３` is `3`.
pub fn narrow(c: char) -> char {
    let narrowed = ('！'..='～').contains(&c).then(|| char::from_u32(u32::from(c) - 0xfee0));
    narrowed.flatten().unwrap_or(c)
}

/// A key or a choice, without the differences that do not matter.
pub fn fold(word: &str) -> String {
    let letters = word.chars().map(narrow).filter(|&c| !c.is_whitespace() && !"-_“”‘’".contains(c));
    let folded: String = letters.take(2 * LONGEST_NAME).flat_map(char::to_lowercase).collect();
    if folded.contains("defence") { folded.replace("defence", "defense") } else { folded }
}

/// The id of a name: "Hunter's Bow" is `hunters-bow`.
pub fn slug(name: &str) -> String {
    let lower =
        name.chars().map(narrow).collect::<String>().replace(['\'', '’'], "").to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    if slug.is_empty() { name.trim().to_owned() } else { slug }
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and the start of a word tells enough.
    let start = |word: &str| fold(word).chars().take(32).collect::<String>();
    let word = start(word);
    let most = (word.chars().count() / 3).max(1);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let known = start(candidate);
        let is_part =
            word.len().min(known.len()) >= 3 && (known.contains(&word) || word.contains(&known));
        let slips = (word.len().abs_diff(known.len()) <= most)
            .then(|| strsim::osa_distance(&word, &known))
            .filter(|&slips| slips <= most);
        Some((slips.or(is_part.then(|| most + 1 + word.len().abs_diff(known.len())))?, candidate))
    });
    distances.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// The mend for a word that is none of `known`.
pub fn suggest(word: &str, known: &[&str]) -> String {
    const MAX_LISTED: usize = 32;
    match (nearest(word, known.iter().copied()), known) {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (None, []) => "remove it".to_owned(),
        (None, [only]) => format!("write `{only}`"),
        (None, _) if known.len() > MAX_LISTED => {
            format!("choose from {} and others", known[..MAX_LISTED].join(", "))
        }
        (None, [most @ .., last]) => format!("choose from {} and {last}", most.join(", ")),
    }
}

/// Users' text, short enough to quote.
pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A name without the number that tells it from its namesakes.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end()
}
