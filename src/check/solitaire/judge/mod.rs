//! Judging the games of one solitaire program, and deciding what the next game should try.

mod board;
mod causes;
mod deck;
mod game;
mod messages;
pub(super) mod scoring;
mod taken_spots;

use self::board::BoardJudge;
pub(super) use self::deck::NO_REPEATED_CARDS;
use self::deck::SeenDeals;
pub(super) use self::game::ENDS_WHEN_GRID_IS_FULL;
use self::messages::UsualLines;
use self::scoring::FinishedGames;
pub(super) use self::taken_spots::TAKEN_SPOT_IS_REFUSED;
use self::taken_spots::TakenSpotJudge;
use super::coverage::Coverage;
use super::play::game::GamePlan;
use super::play::wording::Wording;
use crate::check::CheckOptions;
use crate::check::report::{CheckReport, Rule};
use crate::check::stopping::{NO_CRASH, require_enough_games};
use crate::check::tally::{Tally, Violation};
use crate::notation::printed_board::Grid;
use crate::solitaire::{Board, GRID_SPOTS, ROWS, Spot};
use crate::wording::GameName;

/// Every program is played this often, so that a bug outside the needed cases has a chance to show.
const MIN_GAMES: usize = 60;
/// After that the checker plays on while it helps. The rarest needed hand comes in about one game in ten.
const MAX_GAMES: usize = 300;
/// A program that never finishes a game is played at least this often.
const MIN_GAMES_WITH_NO_END: usize = 10;

const DISCARD_SPOTS: usize = 4;
/// How many cards each game discards. Most use all four, because more cards give the checker more choice.
const DISCARDS_BY_GAME: [usize; 10] = [0, 4, 4, 0, 2, 4, 4, 4, 4, 4];
/// A number of discards is given up after it has spoilt this many games, and finished none.
const MAX_SPOILT_GAMES: usize = 3;

/// How the games with one number of discards have gone.
#[derive(Clone, Copy, Default)]
struct GameCounts {
    finished: usize,
    unfinished: usize,
}

/// Collects the evidence about one program.
pub(super) struct SolitaireJudge {
    wording: Wording,
    pub(super) tally: Tally,
    pub(super) deals: SeenDeals,
    boards: BoardJudge,
    taken_spots: TakenSpotJudge,
    finished: FinishedGames,
    games: usize,
    games_by_discards: [GameCounts; DISCARD_SPOTS + 1],
    usual_lines: UsualLines,
    /// These crashes come from counting discards as moves, unless the program ever plays past its 16th card.
    crashes_after_16th_card: Vec<Violation>,
    has_played_past_16th_card: bool,
    /// The legal moves that seemed to be refused. A card that is dealt twice in a row looks the same.
    refusals: Vec<Violation>,
    /// The conversations in which the program showed its board, but no card.
    cardless_runs: Vec<String>,
}

impl SolitaireJudge {
    pub(super) fn new(options: &CheckOptions, wording: Wording) -> Self {
        Self {
            wording,
            tally: Tally::default(),
            deals: SeenDeals::default(),
            boards: BoardJudge::default(),
            taken_spots: TakenSpotJudge::default(),
            finished: FinishedGames::new(options.score_pattern.clone()),
            games: 0,
            games_by_discards: Default::default(),
            usual_lines: UsualLines::default(),
            crashes_after_16th_card: Vec::new(),
            has_played_past_16th_card: false,
            refusals: Vec::new(),
            cardless_runs: Vec::new(),
        }
    }

    pub(super) fn has_finished_a_game(&self) -> bool {
        !self.finished.is_empty()
    }

    pub(super) fn would_more_games_help(&self) -> bool {
        if !self.has_finished_a_game() {
            let gets_far = 2 * self.deals.games() > self.games;
            return self.games < MIN_GAMES_WITH_NO_END || (gets_far && self.games < MIN_GAMES);
        }
        let lacks_new_cards = self.deals.repeats.has_stopped_changing();
        let wants_more = self.deals.wants_more() || (self.finished.wants_more() && !lacks_new_cards);
        self.games < MIN_GAMES || (wants_more && self.games < MAX_GAMES)
    }

    /// What the next game should try. Only every other game tries taken spots, so that a fault there hides no other.
    pub(super) fn next_plan(&self) -> GamePlan {
        let is_worth_trying = |&discards: &usize| {
            let GameCounts { finished, unfinished } = self.games_by_discards[discards];
            finished > 0 || unfinished < MAX_SPOILT_GAMES
        };
        let planned = DISCARDS_BY_GAME[self.games % DISCARDS_BY_GAME.len()];
        let discards = [planned, DISCARD_SPOTS, 0].into_iter().find(is_worth_trying).unwrap_or(planned);
        let taken_spots = self.taken_spots.spots_to_try(&self.tally).filter(|_| self.games % 2 == 1);
        // The same cards would otherwise lead to the same board.
        let first_spot = self.deals.repeats.is_repeating().then(|| Spot::from_index(self.games % GRID_SPOTS));
        GamePlan { discards, taken_spots, first_spot }
    }

    /// The hands that the program has scored rightly. The checker aims at all others, and so repeats a rare bug.
    pub(super) fn rightly_scored_hands(&self) -> Coverage {
        self.finished.rightly_scored_hands()
    }

    /// Judges what only all the games together can show, and makes the report.
    pub(super) fn into_report(mut self) -> CheckReport {
        let tally = &mut self.tally;
        let broken = if self.has_played_past_16th_card { NO_CRASH } else { ENDS_WHEN_GRID_IS_FULL };
        for violation in self.crashes_after_16th_card {
            tally.record_violation(&broken, violation);
        }
        self.deals.judge(tally);
        if tally.violation_count(Rule::Deck) == 0 {
            for refusal in self.refusals {
                tally.record_violation(&taken_spots::FREE_SPOT_IS_ACCEPTED, refusal);
            }
        }
        self.boards.add_limit_if_unreadable(tally);
        messages::judge(&self.finished, &self.usual_lines, tally);
        let mut record = |tally: &mut Tally, requirement, violation, is_after_try| {
            self.taken_spots.record(requirement, violation, is_after_try, tally);
        };
        let judged_games = self.finished.judge(tally, &mut record);
        self.taken_spots.finish(self.games, tally);

        for (discards, case) in [(0, "a game with no discard"), (DISCARD_SPOTS, "a game with all four discards")] {
            if self.games_by_discards[discards].finished == 0 {
                tally.add_unseen(Rule::End, case);
            }
        }
        require_enough_games(self.deals.games(), tally);
        let report = self.tally.into_report(GameName::Solitaire, judged_games);
        CheckReport { decks: Some(self.deals.distinct_count()), ..report }
    }
}

fn grid_of(board: &Board) -> Grid {
    std::array::from_fn(|index| board.card(Spot::from_index(index)))
}

/// The four rows of the board's grid as lines of text, for an example in a report.
pub(super) fn grid_lines(board: &Board) -> Vec<String> {
    board.to_string().lines().take(ROWS).map(Into::into).collect()
}
