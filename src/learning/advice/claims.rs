//! For tests: reads a coach's sentences as a set of claims, so that none goes unchecked.

use std::sync::atomic::{AtomicBool, Ordering};

use regex_lite::{Captures, Regex};

pub struct Reader {
    /// Each kind of claim as written, as compiled, and whether it has been met.
    kinds: Vec<(&'static str, Regex, AtomicBool)>,
    joining_words: &'static str,
}

impl Reader {
    /// A kind of claim is a regular expression, in which `<line>` stands for a row or a column, `<total>` for a hand's
    /// total, and any other `<name>` for a number.
    pub fn new(kinds: impl Iterator<Item = &'static str>, joining_words: &'static str) -> Self {
        let blank = Regex::new(r"(\(\?)?<(\w+)>").unwrap();
        let fill = |parts: &Captures<'_>| match &parts[2] {
            _ if parts.get(1).is_some() => parts[0].to_owned(),
            "line" => r"(?<line>(?i:row|column) \d)".to_owned(),
            "total" => r"(?<total>(soft )?\d+)".to_owned(),
            name => format!(r"(?<{name}>-?\d+(\.\d+)?)"),
        };
        let compile = |kind| Regex::new(&blank.replace_all(kind, fill)).unwrap();
        Self { kinds: kinds.map(|kind| (kind, compile(kind), AtomicBool::new(false))).collect(), joining_words }
    }

    /// Fails if `is_true` denies a claim, given the place of its kind, or if any word belongs to no claim.
    pub fn check<'a>(&self, text: &'a str, is_true: impl Fn(usize, Captures<'a>) -> bool) -> Result<(), String> {
        let mut unread = text.to_owned();
        for (place, (kind, regex, is_met)) in self.kinds.iter().enumerate() {
            for parts in regex.captures_iter(text) {
                unread.replace_range(parts.get(0).unwrap().range(), &" ".repeat(parts[0].len()));
                is_met.store(true, Ordering::Relaxed);
                if !is_true(place, parts) {
                    return Err(format!("false: {kind}"));
                }
            }
        }
        let is_joining = |word: &&str| self.joining_words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let mut words = unread.split([' ', ',', ':', '.']).filter(|word| !word.is_empty());
        words.find(|word| !is_joining(word)).map_or(Ok(()), |word| Err(format!("unread: {word}")))
    }

    pub fn never_met(&self) -> Vec<&'static str> {
        self.kinds.iter().filter(|kind| !kind.2.load(Ordering::Relaxed)).map(|kind| kind.0).collect()
    }
}

/// Whether `text` is `figure`, to as many places as it has.
pub fn shows(text: &str, figure: f64) -> bool {
    let places = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    (text.parse::<f64>().unwrap() - figure).abs() <= 0.5001 / 10f64.powi(places as i32)
}
