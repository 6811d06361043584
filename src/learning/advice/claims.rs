//! For tests: splits a coach's sentences into claims, so that every claim is checked.

use std::sync::atomic::{AtomicBool, Ordering};

use regex_lite::{Captures, Regex};

/// One kind of statement that the coach can make.
struct ClaimKind {
    /// The regular expression as the test wrote it, with its placeholders.
    template: &'static str,
    regex: Regex,
    /// Whether any text has made this kind of claim so far.
    was_seen: AtomicBool,
}

/// Finds the claims in a text, and notices any word that is part of no claim.
pub struct ClaimReader {
    kinds: Vec<ClaimKind>,
    /// The words that may stand between claims.
    joining_words: &'static [&'static str],
}

impl ClaimReader {
    /// Each template is a regular expression for one kind of claim. In a template, `<line>` stands for a row or a
    /// column, `<total>` for a hand's total, and any other `<name>` for a number.
    pub fn new(templates: impl Iterator<Item = &'static str>, joining_words: &'static [&'static str]) -> Self {
        let kinds = templates.map(|template| ClaimKind { template, regex: compile(template), was_seen: false.into() });
        Self { kinds: kinds.collect(), joining_words }
    }

    /// Calls `is_true` for each claim in `text`, with the index of the claim's template and the matched parts.
    /// Returns an error if a claim is false, or if a word belongs to no claim.
    pub fn check<'a>(&self, text: &'a str, is_true: impl Fn(usize, Captures<'a>) -> bool) -> Result<(), String> {
        let mut unread = text.to_owned();
        for (index, kind) in self.kinds.iter().enumerate() {
            for parts in kind.regex.captures_iter(text) {
                unread.replace_range(parts.get(0).unwrap().range(), &" ".repeat(parts[0].len()));
                kind.was_seen.store(true, Ordering::Relaxed);
                if !is_true(index, parts) {
                    return Err(format!("false: {}", kind.template));
                }
            }
        }
        for word in unread.split([' ', ',', ':', '.']).filter(|word| !word.is_empty()) {
            if !self.joining_words.iter().any(|joining| joining.eq_ignore_ascii_case(word)) {
                return Err(format!("unread: {word}"));
            }
        }
        Ok(())
    }

    /// The templates that no checked text has matched.
    pub fn unused_templates(&self) -> Vec<&'static str> {
        self.kinds.iter().filter(|kind| !kind.was_seen.load(Ordering::Relaxed)).map(|kind| kind.template).collect()
    }
}

/// Compiles a claim's template, with each `<placeholder>` replaced by a capture group of that name.
fn compile(template: &str) -> Regex {
    let placeholder = Regex::new(r"(\(\?)?<(\w+)>").unwrap();
    let expand = |parts: &Captures<'_>| match &parts[2] {
        // `(?<name>` is already a capture group.
        _ if parts.get(1).is_some() => parts[0].to_owned(),
        "line" => r"(?<line>(?i:row|column) \d)".to_owned(),
        "total" => r"(?<total>(soft )?\d+)".to_owned(),
        name => format!(r"(?<{name}>-?\d+(\.\d+)?)"),
    };
    Regex::new(&placeholder.replace_all(template, expand)).unwrap()
}

/// Whether `text` is `number`, rounded to as many decimal places as `text` has.
pub fn is_rounding_of(text: &str, number: f64) -> bool {
    let decimals = text.split_once('.').map_or(0, |(_, digits)| digits.len());
    (text.parse::<f64>().unwrap() - number).abs() <= 0.5001 / 10f64.powi(decimals as i32)
}
