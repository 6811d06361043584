//! Finding out why a program's scores are wrong.
//!
//! The checker scores the same boards with each usual mistake, and with a few of them together, until it gets the
//! program's scores. If it never does, it looks for the hand that differs.

mod elimination;
mod mistake;
mod scorer;

use self::mistake::Mistake;
use self::scorer::Scorer;
use crate::solitaire::Board;

/// Some mistake or other fits a game or two by chance.
const MIN_GAMES: usize = 3;
/// With this many games, several mistakes that all fit are near enough alike to name the most usual one.
const MIN_GAMES_TO_PICK_AMONG_EQUALS: usize = 30;
const MIN_WRONG_SCORES_TO_PICK: usize = 3;
/// Each of several mistakes must be needed to explain this many games, or else it may fit by chance.
const MIN_GAMES_PER_MISTAKE: usize = 4;
const MAX_MISTAKES_TOGETHER: usize = 4;
/// How many of the best sets of mistakes are tried with one mistake more.
const SETS_KEPT: usize = 8;

/// A full board, and the score that the program gave it.
pub(super) struct ScoredBoard {
    pub(super) board: Board,
    pub(super) score: f64,
}

impl ScoredBoard {
    /// How much higher the program's score is than the right one.
    fn error(&self) -> f64 {
        self.score - f64::from(self.board.score())
    }
}

/// Describes what makes the wrong scores among `games` wrong. Returns `None` if the games do not tell.
pub(super) fn find_cause(games: &[ScoredBoard]) -> Option<String> {
    let wrong_scores = games.iter().filter(|game| game.error() != 0.0).count();
    if wrong_scores == 0 || games.len() < MIN_GAMES {
        return None;
    }
    describe_wrong_total(games)
        .or_else(|| describe_one_mistake(games, wrong_scores))
        .or_else(|| describe_several_mistakes(games, wrong_scores))
        .or_else(|| elimination::describe_differing_hand(games))
}

/// Describes a score that is wrong in the same way whatever the hands are.
fn describe_wrong_total(games: &[ScoredBoard]) -> Option<String> {
    let first = &games[0];
    if games.iter().all(|game| game.score == first.score) {
        Some(format!("The program prints {} for every board.", first.score))
    } else if games.iter().all(|game| game.error() == first.error()) {
        let direction = if first.error() > 0.0 { "high" } else { "low" };
        Some(format!("Every score is {} too {direction}.", first.error().abs()))
    } else if games.iter().all(|game| game.score == -f64::from(game.board.score())) {
        Some("Every score has a minus sign.".into())
    } else {
        None
    }
}

/// How far the program's score is from that of a scorer with these `mistakes`, in each game.
fn misses<'a>(games: &'a [ScoredBoard], mistakes: &[Mistake]) -> impl Iterator<Item = f64> + use<'a> {
    let scorer = Scorer::with(mistakes);
    games.iter().map(move |game| (f64::from(scorer.score(&game.board)) - game.score).abs())
}

fn unexplained_games(games: &[ScoredBoard], mistakes: &[Mistake]) -> usize {
    misses(games, mistakes).filter(|&miss| miss != 0.0).count()
}

/// Describes the one mistake that gives every board the program's score.
fn describe_one_mistake(games: &[ScoredBoard], wrong_scores: usize) -> Option<String> {
    let mut fitting = Mistake::all();
    fitting.retain(|&mistake| misses(games, &[mistake]).all(|miss| miss == 0.0));
    let can_pick = games.len() >= MIN_GAMES_TO_PICK_AMONG_EQUALS && wrong_scores >= MIN_WRONG_SCORES_TO_PICK;
    fitting.first().filter(|_| fitting.len() == 1 || can_pick).map(Mistake::to_string)
}

/// Describes a few mistakes that together explain every game, or at least most of the wrong ones.
fn describe_several_mistakes(games: &[ScoredBoard], wrong_scores: usize) -> Option<String> {
    let all_mistakes = Mistake::all();
    let is_needed = |mistakes: &[Mistake], unexplained: usize, index: usize| {
        let others = [&mistakes[..index], &mistakes[index + 1..]].concat();
        unexplained_games(games, &others) >= unexplained + MIN_GAMES_PER_MISTAKE
    };
    let mut best = (Vec::new(), wrong_scores);
    let mut sets = vec![Vec::new()];
    for size in 1..=MAX_MISTAKES_TOGETHER {
        sets = best_larger_sets(games, &sets, &all_mistakes);
        // Alone, such a mistake may come no nearer than any other, until the second mistake is added.
        if size == 1 {
            sets.extend(Mistake::IN_MANY_HANDS.map(|mistake| vec![mistake]));
        }
        for set in &sets {
            let unexplained = unexplained_games(games, set);
            if unexplained < best.1 && (0..set.len()).all(|index| is_needed(set, unexplained, index)) {
                best = (set.clone(), unexplained);
            }
        }
        if best.1 == 0 {
            break;
        }
    }
    let (mistakes, unexplained) = best;
    let explained = wrong_scores - unexplained;
    // A part of the games is easier to fit by chance than all of them, so that takes more games.
    let games_needed = if unexplained == 0 { 0 } else { 2 * unexplained + 2 * MIN_GAMES_PER_MISTAKE * mistakes.len() };
    let mut sentences: Vec<_> = mistakes.iter().map(Mistake::to_string).collect();
    if unexplained > 0 {
        sentences.push(format!("That leaves {unexplained} of {} games with another cause.", games.len()));
    }
    (!mistakes.is_empty() && explained >= games_needed).then(|| sentences.join(" "))
}

/// Adds each of `all_mistakes` to each of the `sets`, and returns the new sets that come nearest to the program's scores.
fn best_larger_sets(games: &[ScoredBoard], sets: &[Vec<Mistake>], all_mistakes: &[Mistake]) -> Vec<Vec<Mistake>> {
    let mut larger = Vec::new();
    for set in sets {
        for mistake in all_mistakes.iter().filter(|mistake| !set.contains(mistake)) {
            let set = [&set[..], &[*mistake]].concat();
            // The square root rewards a game that is explained exactly more than one that is only nearer.
            let distance: f64 = misses(games, &set).map(f64::sqrt).sum();
            larger.push((distance, set));
        }
    }
    larger.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Sets that are just as near are nearly always the same mistakes in another order.
    larger.dedup_by(|a, b| a.0 == b.0);
    larger.into_iter().take(SETS_KEPT).map(|(_, set)| set).collect()
}
