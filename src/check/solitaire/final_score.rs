//! Finding the final score among the numbers that end a game.
//!
//! Wording varies freely, so the games are read together. A number is known by the words beside it, and the score is
//! the one that says so, or else the one that is most often right.

use std::cmp::Reverse;
use std::collections::HashMap;

use regex_lite::Regex;

use super::Finished;
use crate::check::text::{has_any, last_found};
use crate::notation::words::{Meaning, Word, lines, words};

const SCORE_WORDS: [&str; 8] = ["score", "scored", "scores", "points", "point", "pts", "total", "result"];
const FILLERS: [&str; 7] = ["is", "was", "of", "a", "an", "the", "your"];
/// With fewer games, a number that changes may do so by chance.
const GAMES_TO_SEE_CHANGE: usize = 3;
/// More captions that name a score are those of the hands.
const MOST_WHOLE_SCORES: usize = 3;

/// A score, and the text that gave it.
#[derive(Clone, Copy)]
pub(super) struct Said<'a> {
    pub(super) score: u64,
    pub(super) line: &'a str,
}

/// The words beside a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Caption {
    /// The nearest first.
    before: Vec<String>,
    /// Whether a word for the score follows. Any other may be a remark that varies with it.
    has_unit: bool,
}

impl Caption {
    fn names_a_score(&self) -> bool {
        self.has_unit || has_any(&self.before, &SCORE_WORDS)
    }

    fn names_the_final_score(&self) -> bool {
        matches!(&self.before[..], [score, last] if last == "final" && score != "scores" && SCORE_WORDS.contains(&score.as_str()))
    }
}

/// What the games show of the numbers with one caption.
#[derive(Default)]
struct Evidence {
    /// The last such number in each game that has one, with the right score.
    said_and_right: Vec<(u64, u64)>,
    /// Whether some game has two, as it has for the points of each hand.
    repeats: bool,
}

impl Evidence {
    fn agreements(&self) -> usize {
        self.said_and_right.iter().filter(|(said, right)| said == right).count()
    }

    fn varies(&self) -> bool {
        self.said_and_right.windows(2).any(|pair| pair[0].0 != pair[1].0)
    }

    fn changes_from_game_to_game(&self) -> bool {
        !self.repeats && self.varies() && self.said_and_right.len() >= GAMES_TO_SEE_CHANGE
    }

    fn mean_distance(&self) -> u64 {
        let distances = self.said_and_right.iter().map(|&(said, right)| said.abs_diff(right));
        distances.fold(0, u64::saturating_add) / self.said_and_right.len().max(1) as u64
    }
}

/// How likely a caption is to be the final score's. Earlier fields outweigh later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_called_final: bool,
    agreements: usize,
    varies: bool,
    is_named: bool,
    closeness: Reverse<u64>,
}

pub(super) fn is_named_in(text: &str) -> bool {
    numbers_in(text).iter().any(|(caption, _)| caption.names_a_score())
}

pub(super) fn in_each<'a>(games: &'a [Finished], pattern: Option<&Regex>) -> Vec<Option<Said<'a>>> {
    if let Some(pattern) = pattern {
        let found = |game: &'a Finished| numbers_in(last_found(pattern, &game.ending)?).first().map(|&(_, said)| said);
        return games.iter().map(found).collect();
    }
    let numbers: Vec<_> = games.iter().map(|game| numbers_in(&game.ending)).collect();
    let merits = merits(games, &numbers);
    let best = |numbers: &Vec<(Caption, Said<'a>)>| {
        let candidates = numbers.iter().filter_map(|(caption, said)| Some((merits.get(caption)?, *said)));
        candidates.max_by_key(|&(merit, _)| merit).map(|(_, said)| said)
    };
    numbers.iter().map(best).collect()
}

/// Of the captions that may be the final score's.
fn merits<'c>(games: &[Finished], numbers: &'c [Vec<(Caption, Said<'_>)>]) -> HashMap<&'c Caption, Merit> {
    let (mut evidence, mut names_its_hands) = (HashMap::<_, Evidence>::new(), false);
    for (game, numbers) in games.iter().zip(numbers) {
        let mut last = HashMap::new();
        for (caption, said) in numbers {
            evidence.entry(caption).or_default().repeats |= last.insert(caption, said.score).is_some();
        }
        names_its_hands |= last.keys().filter(|caption| caption.names_a_score()).count() > MOST_WHOLE_SCORES;
        for (caption, score) in last {
            evidence.entry(caption).or_default().said_and_right.push((score, game.board.score().into()));
        }
    }

    // In any language, the one number that changes from game to game is the score.
    let has_one_that_changes = evidence.values().filter(|each| each.changes_from_game_to_game()).count() == 1;
    let merit = |(&caption, each): (&&'c Caption, &Evidence)| {
        let (is_called_final, agreements) = (caption.names_the_final_score() && !each.repeats, each.agreements());
        let may_be_a_hands = each.repeats || (names_its_hands && !has_any(&caption.before, &["total"]));
        let is_named = is_called_final || (caption.names_a_score() && !may_be_a_hands);
        let is_candidate = is_named
            || 2 * agreements > each.said_and_right.len()
            || (has_one_that_changes && each.changes_from_game_to_game());
        is_candidate.then(|| {
            (
                caption,
                Merit {
                    is_called_final,
                    agreements,
                    varies: each.varies(),
                    is_named,
                    closeness: Reverse(each.mean_distance()),
                },
            )
        })
    };
    evidence.iter().filter_map(merit).collect()
}

fn numbers_in(text: &str) -> Vec<(Caption, Said<'_>)> {
    let (mut numbers, mut line_above) = (Vec::new(), Vec::new());
    for (line, words) in lines(text).map(|line| (line, words(line))).filter(|(_, words)| !words.is_empty()) {
        let mut sum_caption = None;
        for (index, word) in words.iter().enumerate() {
            let Some((score, has_unit)) = number_and_unit(word, words.get(index + 1)) else { continue };
            let before = words_before(if words.len() == 1 { &line_above[..] } else { &words[..index] });
            let rest = line[word.place.end..].trim_start();
            let has_unit = has_unit || ["/67", "/ 67", "out of 67"].iter().any(|best| rest.starts_with(best));
            // The words before `7 + 5 = 12` are about its result.
            if rest.starts_with(['+', '=']) {
                sum_caption.get_or_insert(before);
            } else {
                numbers
                    .push((Caption { before: sum_caption.take().unwrap_or(before), has_unit }, Said { score, line }));
            }
        }
        line_above = words;
    }
    numbers
}

/// Reads `12`, `12 points` and `12pts`.
fn number_and_unit(word: &Word<'_>, next: Option<&Word<'_>>) -> Option<(u64, bool)> {
    let is_unit = |text: &str| SCORE_WORDS.iter().any(|unit| text.eq_ignore_ascii_case(unit));
    if let Meaning::Number(number) = word.meaning {
        return Some((number, next.is_some_and(|next| is_unit(next.text))));
    }
    let (digits, unit) = word.text.split_at(word.text.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok().filter(|_| is_unit(unit))?, true))
}

fn words_before(before: &[Word<'_>]) -> Vec<String> {
    let plain = before.iter().rev().take_while(|word| word.meaning == Meaning::Other);
    plain.map(|word| word.text.to_lowercase()).filter(|word| !FILLERS.contains(&word.as_str())).take(2).collect()
}
