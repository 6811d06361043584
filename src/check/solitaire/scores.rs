//! Finding the final score among the numbers that end a game, and judging it.
//!
//! Wording varies freely, so the games are read together. A number is known by the words beside it, and the score is
//! the one that says so, or else the one that is most often right.

use std::collections::HashMap;

use super::{Finished, causes, picture};
use crate::cards::words::{Meaning, Word, lines, words};
use crate::check::findings::{Breach, Demand, Findings};
use crate::check::text::{excerpt, has_any, last_found};
use crate::check::{Options, Rule, Unread};
use crate::play::wording::{capitalized, count, line_total};
use crate::solitaire::Line;

const SCORE: Demand = Demand::new(
    Rule::Score,
    "game",
    "Each of the four rows and five columns scores 10 for a blackjack, 7 for any other 21, \
     5, 4, 3 and 2 for 20 to 17, 1 for less and 0 for more.",
);
pub(super) const MISMATCH_ADVICE: &str = "Check that the program numbers its spots as the rules do, and puts each card where it \
     is told. If it does, point at the card to play with --card-pattern.";

const SCORE_WORDS: [&str; 8] = ["score", "scored", "scores", "points", "point", "pts", "total", "result"];
const FILLERS: [&str; 7] = ["is", "was", "of", "a", "an", "the", "your"];
/// With fewer games, a number that changes may do so by chance.
const GAMES_TO_SEE_CHANGE: usize = 3;

/// The words beside a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Caption {
    /// The nearest first.
    before: Vec<String>,
    /// Only a word for the score, since the rest may be a remark that varies with it.
    after: Option<String>,
}

impl Caption {
    fn names_a_score(&self) -> bool {
        self.after.is_some() || has_any(&self.before, &SCORE_WORDS)
    }

    fn names_the_final_score(&self) -> bool {
        matches!(&self.before[..], [score, last] if last == "final" && SCORE_WORDS.contains(&score.as_str()))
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

    fn distance(&self) -> u64 {
        let distances = self.said_and_right.iter().map(|&(said, right)| said.abs_diff(right));
        distances.fold(0, u64::saturating_add) / self.said_and_right.len().max(1) as u64
    }
}

pub(super) fn is_named_in(text: &str) -> bool {
    numbers_in(text).iter().any(|(caption, _)| caption.names_a_score())
}

/// Returns how many of the games could be judged.
pub(super) fn judge(games: &[Finished], options: &Options, findings: &mut Findings) -> usize {
    let scores = match &options.score_pattern {
        Some(pattern) => games.iter().map(|game| last_found(pattern, &game.ending).and_then(first_number)).collect(),
        None => scores_said(games),
    };
    let mut judged = Vec::new();
    for (game, said) in games.iter().zip(scores) {
        let give_up = |message: &str, advice: &str| Unread {
            message: message.into(),
            text: excerpt(&game.ending),
            advice: advice.into(),
        };
        match (said, &game.mismatch) {
            (None, _) => findings.give_up(give_up(
                "The game ended, but no number was found that is surely the final score.",
                "Point at it with --score-pattern, as in --score-pattern \"You made (\\d+)\".",
            )),
            (Some(said), Some(mismatch)) if said != u64::from(game.board.score()) => {
                findings.give_up(give_up(mismatch, MISMATCH_ADVICE))
            }
            (Some(said), mismatch) => {
                if mismatch.is_some() {
                    findings
                        .note("The board that the program prints does not seem to have the cards where they were put.");
                }
                findings.judge(&SCORE, breach(game, said));
                judged.push((game.board, said));
            }
        }
    }
    findings.explain(&SCORE, causes::explaining(&judged));
    judged.len()
}

fn breach(Finished { board, .. }: &Finished, said: u64) -> Option<Breach> {
    let right = u64::from(board.score());
    let hand = |line| {
        let score = board.line(line);
        format!(
            "{:<9} {:<19} {:>9}: {}",
            capitalized(line),
            score.hand(),
            line_total(&score),
            count(score.points(), "point")
        )
    };
    (said != right).then(|| Breach {
        message: format!("The program scored this board {said}, but it scores {right}."),
        example: picture(board).into_iter().chain([String::new()]).chain(Line::ALL.map(hand)).collect(),
        size: said.abs_diff(right).try_into().unwrap_or(usize::MAX),
    })
}

fn first_number(text: &str) -> Option<u64> {
    words(text).iter().find_map(|word| if let Meaning::Number(number) = word.meaning { Some(number) } else { None })
}

fn scores_said(games: &[Finished]) -> Vec<Option<u64>> {
    let numbers: Vec<_> = games.iter().map(|game| numbers_in(&game.ending)).collect();
    let mut evidence = HashMap::<_, Evidence>::new();
    for (game, numbers) in games.iter().zip(&numbers) {
        let mut last = HashMap::new();
        for (caption, number) in numbers {
            evidence.entry(caption).or_default().repeats |= last.insert(caption, *number).is_some();
        }
        for (caption, number) in last {
            evidence.entry(caption).or_default().said_and_right.push((number, game.board.score().into()));
        }
    }

    // In any language, the one number that changes from game to game is the score.
    let changes = |each: &Evidence| !each.repeats && each.varies() && each.said_and_right.len() >= GAMES_TO_SEE_CHANGE;
    let has_one_that_changes = evidence.values().filter(|each| changes(each)).count() == 1;
    let merit = |caption: &Caption| {
        let each = &evidence[caption];
        let is_mostly_right = 2 * each.agreements() > each.said_and_right.len();
        let is_named = caption.names_the_final_score() || (caption.names_a_score() && !each.repeats);
        let merit = (
            caption.names_the_final_score(),
            each.agreements(),
            each.varies(),
            is_named,
            std::cmp::Reverse(each.distance()),
        );
        (is_mostly_right || is_named || (has_one_that_changes && changes(each))).then_some(merit)
    };
    let best = |numbers: &Vec<(Caption, u64)>| {
        let merits = numbers.iter().filter_map(|(caption, number)| Some((merit(caption)?, *number)));
        merits.max_by_key(|&(merit, _)| merit).map(|(_, number)| number)
    };
    numbers.iter().map(best).collect()
}

fn numbers_in(text: &str) -> Vec<(Caption, u64)> {
    let (mut numbers, mut line_above) = (Vec::new(), Vec::new());
    for words in lines(text).map(words).filter(|words| !words.is_empty()) {
        for (index, word) in words.iter().enumerate() {
            let Meaning::Number(number) = word.meaning else { continue };
            let before = if words.len() == 1 { &line_above[..] } else { &words[..index] };
            let after = words.get(index + 1).map(|word| word.text.to_lowercase());
            let after = after.filter(|word| SCORE_WORDS.contains(&word.as_str()));
            numbers.push((Caption { before: nearest_words(before), after }, number));
        }
        line_above = words;
    }
    numbers
}

fn nearest_words(before: &[Word<'_>]) -> Vec<String> {
    let plain = before.iter().rev().take_while(|word| word.meaning == Meaning::Other);
    plain.map(|word| word.text.to_lowercase()).filter(|word| !FILLERS.contains(&word.as_str())).take(2).collect()
}
