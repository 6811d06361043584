//! Valuing every move of a position, on the precise odds.

use serde::Serialize;

use super::beside_experts::BesideExperts;
use super::course::Course;
use super::exact::Exact;
use super::rivals::{Rivals, order};
use super::shoe::Shoe;
use super::tree::{Holding, Prospects, Stakes, Tree};
use super::{plan, playouts};
use crate::table::{Bet, Move, Position};

/// For a standard error of at most 0.001 in a chance of winning.
const PLAYOUTS: f32 = 250_000.0;
/// Enough when the mover's own chance is exact, for bets, whose trees have more to play out, and
/// beside experts, where sampling is not the main error.
const FEWER_PLAYOUTS: f32 = 120_000.0;

/// A move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    choice: Move,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<f64>,
    #[serde(skip)]
    course: Course,
}

impl RatedMove {
    /// The bet, or hit or hold.
    pub const fn choice(&self) -> Move {
        self.choice
    }

    /// In chips: this round's expected result, plus what the move does to later rounds.
    pub const fn value(&self) -> f64 {
        self.value
    }

    /// For hit and hold, the chance of winning this round by that move and playing on to win it.
    pub const fn win(&self) -> Option<f64> {
        self.win
    }

    pub(crate) const fn course(&self) -> Course {
        self.course
    }
}

/// What the coach makes of a position. It serialises as `analyze --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    moves: Vec<RatedMove>,
    exact: bool,
    #[serde(skip)]
    target_chances: [f64; 3],
    #[serde(skip)]
    best_chance: f64,
    #[serde(skip)]
    cost_of_winning: f64,
    #[serde(skip)]
    playing_to_win: (Course, f64),
}

impl Analysis {
    /// Every legal move, best first. Of equal moves the lower bet, or holding, comes first.
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }

    /// The first of [`Self::moves`].
    pub fn best(&self) -> RatedMove {
        self.moves[0]
    }

    /// How `choice` is rated; `None` if it is not legal.
    pub fn rating_of(&self, choice: Move) -> Option<RatedMove> {
        self.moves.iter().find(|rated| rated.choice == choice).copied()
    }

    /// Whether there are chances of winning, and both were computed with no approximation.
    pub const fn is_exact(&self) -> bool {
        self.exact
    }

    /// Each seat's chance of being the dealer's target, after the bet made or the best one.
    pub const fn target_chances(&self) -> [f64; 3] {
        self.target_chances
    }

    /// The chance of winning this round by playing only to win it, after the bet made or the best one.
    pub const fn best_chance(&self) -> f64 {
        self.best_chance
    }

    /// How many chips worse a win is than a loss for later rounds. When that is more than twice the
    /// bet, it pays to lose on purpose.
    pub const fn cost_of_winning(&self) -> f64 {
        self.cost_of_winning
    }

    /// The course of the round that [`Self::best_chance`] is about, and its value.
    pub(crate) const fn playing_to_win(&self) -> (Course, f64) {
        self.playing_to_win
    }
}

/// Values every move. Chances of winning are exact when the mover is sure to be the target and the
/// deck is sure to last the round, as one of 30 cards is. Otherwise they are within 0.005,
/// unless an expert or an unknown strategy is still to play.
pub fn analyze(position: &Position) -> Analysis {
    analyze_with(position, 1.0)
}

/// For tests that need thousands of analyses, and no precision.
#[cfg(test)]
pub(crate) fn analyze_roughly(position: &Position) -> Analysis {
    analyze_with(position, 0.03)
}

/// `effort` is the share of the usual playouts to make.
fn analyze_with(position: &Position, effort: f32) -> Analysis {
    let (rivals, later, mover) = (Rivals::of(position), plan::later(position), position.player(position.seat()));
    let root = Holding::new(mover.hand(), Shoe::of(position));
    let mut exact = mover.bet().and_then(|bet| Exact::if_possible(&root, &rivals, bet));
    let tree = Tree::exact(root);
    let mut experts = BesideExperts::of(position, root);
    let mut prospects = if let Some(experts) = &mut experts {
        playouts::prospects(&tree, effort * FEWER_PLAYOUTS, |dealing, holding| experts.play(dealing, holding))
    } else {
        let count = if exact.is_some() || mover.bet().is_none() { FEWER_PLAYOUTS } else { PLAYOUTS };
        let targets = rivals.possible_targets(mover.bet());
        playouts::prospects(&tree, effort * count, |dealing, holding| {
            playouts::by_habit(dealing, holding.finish(), &rivals, targets)
        })
    };
    if let Some(exact) = &mut exact {
        for (node, prospects) in tree.nodes.iter().zip(&mut prospects) {
            set_win_chance(prospects, exact.hold(&node.holding) as f32);
        }
    }

    let rated = |choice, value: f32, win, course| RatedMove {
        choice,
        value: (f64::from(value) * 1e4).round() / 1e4 + 0.0,
        win,
        course,
    };
    let winning = |bet| tree.solve(&prospects, &Stakes::winning([bet], &rivals));
    let chance = |win: f32| (f64::from(win).clamp(0.0, 1.0) * 1e6).round() / 1e6;
    let mut moves = if let Some(bet) = mover.bet() {
        let stakes = Stakes::chips([bet], &rivals, later);
        let (values, wins) = (tree.solve(&prospects, &stakes), winning(bet));
        let course = |first| Course::of(&tree, &prospects, &stakes, first)[0];
        let [hold, hit] = match &mut exact {
            Some(exact) => [exact.hold(&root), exact.hit(&root)],
            None => [chance(wins.hold[0]), chance(wins.hit[0])],
        };
        vec![
            rated(Move::Hold, values.hold[0], Some(hold), course(Move::Hold)),
            rated(Move::Hit, values.hit[0], Some(hit), course(Move::Hit)),
        ]
    } else {
        let bets: [Bet; 100] = std::array::from_fn(|lane| Bet::clamped(lane as i64 + 1));
        let stakes = Stakes::chips(bets, &rivals, later);
        let (values, courses) =
            (tree.solve(&prospects, &stakes).hit, Course::of(&tree, &prospects, &stakes, Move::Hit));
        (0..bets.len()).map(|lane| rated(Move::Bet(bets[lane]), values[lane], None, courses[lane])).collect()
    };
    moves.sort_by(|a, b| b.value.total_cmp(&a.value));

    let (bet, best_chance) = match moves[0].choice {
        Move::Bet(bet) => (bet, chance(winning(bet).hit[0])),
        _ => (mover.bet().unwrap_or(Bet::MIN), moves.iter().filter_map(RatedMove::win).fold(0.0, f64::max)),
    };
    let mut target_chances = [0.0; 3];
    for (seat, chance) in order(position.seat()).into_iter().zip(rivals.target_chances(bet)) {
        target_chances[seat.index()] = chance.into();
    }
    let target_chances = experts.map_or(target_chances, |experts| experts.target_chances(moves[0].choice));
    let cost_of_winning = f64::from((0..4).map(|rivals| later[rivals] - later[4 + rivals]).sum::<f32>() / 4.0);
    let surest = moves.iter().find(|rated| rated.win == Some(best_chance)).map_or(Move::Hit, RatedMove::choice);
    let [to_win] = Course::of(&tree, &prospects, &Stakes::winning([bet], &rivals), surest);
    let playing_to_win = (to_win, to_win.chips(bet) + to_win.expect(later));
    Analysis { moves, exact: exact.is_some(), target_chances, best_chance, cost_of_winning, playing_to_win }
}

/// Gives a targeted mover's sampled results the exact chance of winning, keeping the rivals' shares.
fn set_win_chance([results, ..]: &mut Prospects, win: f32) {
    let either: [f32; 4] = std::array::from_fn(|rivals| results[rivals] + results[4 + rivals]);
    for (half, wanted) in results.as_chunks_mut::<4>().0.iter_mut().zip([1.0 - win, win]) {
        let sampled: f32 = half.iter().sum();
        *half = if sampled > 0.0 {
            half.map(|chance| chance * wanted / sampled)
        } else {
            either.map(|chance| chance * wanted)
        };
    }
}
