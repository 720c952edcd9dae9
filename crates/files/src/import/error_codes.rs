//! What a spreadsheet shows in a cell that has no usable value.

/// For a cell that its program has made a date of, as it does of `1-2`.
pub(super) const DATE: &str = "#DATE!";
/// For a formula that a program wrote, and left for a spreadsheet to work out.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";

/// The codes that end in no mark: `#N/A` in several languages, and a value that has yet to arrive.
const UNMARKED: [&str; 7] = ["#N/A", "#N/B", "#N/D", "#NV", "#Н/Д", "#SAKNAS", "#GETTING_DATA"];

/// `#REF!`, `#¿NOMBRE?`, LibreOffice's `Err:502`, and the `###` of a column that is too narrow.
pub(super) fn is_error(text: &str) -> bool {
    if let Some(code) = text.strip_prefix('#') {
        let word = code.trim_start_matches(['¡', '¿']).strip_suffix(['!', '?']);
        let is_code = |word: &str| {
            word.len() > 2 && word.chars().all(|c| c.is_uppercase() || "/0_.".contains(c))
        };
        let is_cut_off = code.len() > 1 && code.chars().all(|c| c == '#');
        return word.is_some_and(is_code) || is_cut_off || UNMARKED.contains(&text);
    }
    let number = ["Err:", "Err :", "Fehler:"].iter().find_map(|start| text.strip_prefix(start));
    number.is_some_and(|number| number.len() == 3 && number.parse::<u16>().is_ok())
}

/// A code for a cell that its workbook marks as an error: its own, if `is_error` knows that.
pub(super) fn known(code: String) -> String {
    if is_error(&code) { code } else { "#ERROR!".to_owned() }
}

/// What is wrong with the key's cell, and the mend.
pub(super) fn explain(key: &str, code: &str) -> (String, &'static str) {
    match code {
        DATE => (
            format!("`{key}` has become a date or a time"),
            "format the cell as text, and type the value again",
        ),
        UNCALCULATED => (
            format!("`{key}` is a formula that was never worked out"),
            "open the file in a spreadsheet program, and save it",
        ),
        _ => (
            format!("`{key}` has no usable value, but {code}"),
            "mend the formula, or type the value itself",
        ),
    }
}
