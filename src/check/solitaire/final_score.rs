//! Finding the final score among the numbers that end a game.
//!
//! Every program has its own wording, so all its games are read together. A number is known by its caption: the words
//! beside it. The score is the number whose caption says so, or else the one that is most often right.

use std::cmp::Reverse;
use std::collections::HashMap;

use regex_lite::Regex;

use super::FinishedGame;
use crate::check::text::{contains_any, last_match};
use crate::notation::words::{Meaning, Word, lines, words};

const SCORE_WORDS: [&str; 8] = ["score", "scored", "scores", "points", "point", "pts", "total", "result"];
/// Words that are left out of a caption.
const FILLER_WORDS: [&str; 7] = ["is", "was", "of", "a", "an", "the", "your"];
/// Ways of saying, after a number, that it is out of the best possible score.
const OUT_OF_BEST_SCORE: [&str; 3] = ["/67", "/ 67", "out of 67"];
const MAX_CAPTION_WORDS: usize = 2;
/// With fewer games than this, a number that changes from game to game may do so by chance.
const MIN_GAMES_TO_SEE_CHANGE: usize = 3;
/// If one game has more captions than this that name a score, they are the scores of the single hands.
const MAX_WHOLE_GAME_SCORES: usize = 3;

/// A number that a program printed and that may be its score, with the line that it is on.
#[derive(Clone, Copy)]
pub(super) struct PrintedScore<'a> {
    pub(super) score: u64,
    pub(super) line: &'a str,
}

/// The words beside a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Caption {
    /// The words before the number, the nearest first.
    words_before: Vec<String>,
    /// Whether a word such as `points` follows the number. Other words after it are ignored, since they may be a remark
    /// that varies with the score.
    has_unit: bool,
}

impl Caption {
    /// Whether the caption has a word such as `score` or `points`.
    fn names_a_score(&self) -> bool {
        self.has_unit || contains_any(&self.words_before, &SCORE_WORDS)
    }

    /// Whether the caption reads like `final score`. The plural `final scores` is about the single hands.
    fn names_the_final_score(&self) -> bool {
        let [noun, adjective] = &self.words_before[..] else { return false };
        adjective == "final" && noun != "scores" && SCORE_WORDS.contains(&noun.as_str())
    }
}

/// A number in a game's ending, with the words beside it.
struct CaptionedNumber<'a> {
    caption: Caption,
    printed: PrintedScore<'a>,
}

/// What all the games show of the numbers with one caption.
#[derive(Default)]
struct CaptionEvidence {
    /// For each game that has the caption, its last number with that caption and the game's right score.
    printed_and_right: Vec<(u64, u64)>,
    /// Whether some game has the caption twice, as a caption for the points of each hand would be.
    repeats_in_a_game: bool,
}

impl CaptionEvidence {
    /// In how many games the number is the right score.
    fn times_right(&self) -> usize {
        self.printed_and_right.iter().filter(|(printed, right)| printed == right).count()
    }

    /// Whether the number is not the same in every game.
    fn varies(&self) -> bool {
        let mut printed = self.printed_and_right.iter().map(|&(printed, _)| printed);
        let first = printed.next();
        printed.any(|number| Some(number) != first)
    }

    /// Whether the number behaves as a final score does: it comes once in a game, and varies over enough games.
    fn changes_like_a_score(&self) -> bool {
        !self.repeats_in_a_game && self.varies() && self.printed_and_right.len() >= MIN_GAMES_TO_SEE_CHANGE
    }

    /// How far the number is from the right score, on average.
    fn mean_error(&self) -> u64 {
        let errors = self.printed_and_right.iter().map(|&(printed, right)| printed.abs_diff(right));
        errors.fold(0, u64::saturating_add) / self.printed_and_right.len().max(1) as u64
    }
}

/// How likely a caption is to be the final score's. Greater is likelier, and earlier fields outweigh later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CaptionRank {
    is_called_final: bool,
    times_right: usize,
    varies: bool,
    names_the_games_score: bool,
    mean_error: Reverse<u64>,
}

/// Whether `text` has a number with a word such as `score` or `points` beside it.
pub(super) fn mentions_a_score(text: &str) -> bool {
    numbers_in(text).iter().any(|number| number.caption.names_a_score())
}

/// The final score that the program printed in each of the `games`, or `None` for a game where none is found. With the
/// user's `pattern`, the score is the first number in what the pattern matches.
pub(super) fn find_final_scores<'a>(
    games: &'a [FinishedGame],
    pattern: Option<&Regex>,
) -> Vec<Option<PrintedScore<'a>>> {
    if let Some(pattern) = pattern {
        let matched_score = |game: &'a FinishedGame| {
            let matched = last_match(pattern, &game.ending)?;
            numbers_in(matched).first().map(|number| number.printed)
        };
        return games.iter().map(matched_score).collect();
    }
    let numbers_by_game: Vec<_> = games.iter().map(|game| numbers_in(&game.ending)).collect();
    let ranks = rank_captions(games, &numbers_by_game);
    let likeliest_score = |numbers: &Vec<CaptionedNumber<'a>>| {
        let candidates = numbers.iter().filter_map(|number| Some((ranks.get(&number.caption)?, number.printed)));
        candidates.max_by_key(|&(rank, _)| rank).map(|(_, printed)| printed)
    };
    numbers_by_game.iter().map(likeliest_score).collect()
}

/// Ranks the captions that may be the final score's. A caption that cannot be is left out of the map.
fn rank_captions<'c>(
    games: &[FinishedGame],
    numbers_by_game: &'c [Vec<CaptionedNumber<'_>>],
) -> HashMap<&'c Caption, CaptionRank> {
    let mut evidence_by_caption: HashMap<&Caption, CaptionEvidence> = HashMap::new();
    let mut prints_scores_of_hands = false;
    for (game, numbers) in games.iter().zip(numbers_by_game) {
        let mut last_numbers = HashMap::new();
        for CaptionedNumber { caption, printed } in numbers {
            let earlier_number = last_numbers.insert(caption, printed.score);
            evidence_by_caption.entry(caption).or_default().repeats_in_a_game |= earlier_number.is_some();
        }
        let score_captions = last_numbers.keys().filter(|caption| caption.names_a_score()).count();
        prints_scores_of_hands |= score_captions > MAX_WHOLE_GAME_SCORES;
        let right_score = u64::from(game.board.score());
        for (caption, number) in last_numbers {
            evidence_by_caption.entry(caption).or_default().printed_and_right.push((number, right_score));
        }
    }

    // In any language, if just one number changes from game to game, that number is the score.
    let changing_captions = evidence_by_caption.values().filter(|evidence| evidence.changes_like_a_score()).count();
    let mut ranks = HashMap::new();
    for (caption, evidence) in evidence_by_caption {
        let is_called_final = caption.names_the_final_score() && !evidence.repeats_in_a_game;
        let may_be_for_a_hand =
            evidence.repeats_in_a_game || (prints_scores_of_hands && !contains_any(&caption.words_before, &["total"]));
        let names_the_games_score = is_called_final || (caption.names_a_score() && !may_be_for_a_hand);
        let times_right = evidence.times_right();
        let is_mostly_right = 2 * times_right > evidence.printed_and_right.len();
        let is_alone_in_changing = changing_captions == 1 && evidence.changes_like_a_score();
        if names_the_games_score || is_mostly_right || is_alone_in_changing {
            let rank = CaptionRank {
                is_called_final,
                times_right,
                varies: evidence.varies(),
                names_the_games_score,
                mean_error: Reverse(evidence.mean_error()),
            };
            ranks.insert(caption, rank);
        }
    }
    ranks
}

/// The numbers in `text`, each with its caption. A number alone on its line takes its caption from the line above. Of a
/// sum such as `Score: 7 + 5 = 12`, only the result is returned, with the words that stand before the sum.
fn numbers_in(text: &str) -> Vec<CaptionedNumber<'_>> {
    let mut numbers = Vec::new();
    let mut words_above = Vec::new();
    for line in lines(text) {
        let words = words(line);
        if words.is_empty() {
            continue;
        }
        let mut words_before_sum = None;
        for (index, word) in words.iter().enumerate() {
            let Some(number) = read_number(word, words.get(index + 1)) else { continue };
            let own_words = caption_words(if words.len() == 1 { &words_above[..] } else { &words[..index] });
            let words_before = words_before_sum.take().unwrap_or(own_words);
            let rest_of_line = line[word.span.end..].trim_start();
            if rest_of_line.starts_with(['+', '=']) {
                words_before_sum = Some(words_before);
                continue;
            }
            let has_unit = number.has_unit || OUT_OF_BEST_SCORE.iter().any(|ending| rest_of_line.starts_with(ending));
            let printed = PrintedScore { score: number.value, line };
            numbers.push(CaptionedNumber { caption: Caption { words_before, has_unit }, printed });
        }
        words_above = words;
    }
    numbers
}

/// A number that was read from one word.
struct NumberWord {
    value: u64,
    /// Whether a word such as `points` follows the number.
    has_unit: bool,
}

/// Reads `word` as a number in the forms `12`, `12pts`, and with the `next` word `12 points`.
fn read_number(word: &Word<'_>, next: Option<&Word<'_>>) -> Option<NumberWord> {
    let is_unit = |text: &str| SCORE_WORDS.iter().any(|unit| text.eq_ignore_ascii_case(unit));
    if let Meaning::Number(value) = word.meaning {
        return Some(NumberWord { value, has_unit: next.is_some_and(|next| is_unit(next.text)) });
    }
    let digits_end = word.text.find(|c: char| !c.is_ascii_digit())?;
    let (digits, suffix) = word.text.split_at(digits_end);
    let value = digits.parse().ok()?;
    is_unit(suffix).then_some(NumberWord { value, has_unit: true })
}

/// The last two ordinary words of those that stand `before` a number, in lower case and the nearest first. Filler words
/// are skipped, and the search stops at a card or another number.
fn caption_words(before: &[Word<'_>]) -> Vec<String> {
    before
        .iter()
        .rev()
        .take_while(|word| word.meaning == Meaning::Other)
        .map(|word| word.text.to_lowercase())
        .filter(|word| !FILLER_WORDS.contains(&word.as_str()))
        .take(MAX_CAPTION_WORDS)
        .collect()
}
