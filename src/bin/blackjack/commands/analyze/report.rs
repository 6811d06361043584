//! The text that `analyze` prints for people.

use blackjack::coach;
use blackjack::learning::advice::{self, solitaire::Advice, table::Judgement};
use blackjack::table::{self, Move};

use crate::terminal::{board, move_values};

/// How many of the best table moves are always listed.
const BEST_MOVES_LISTED: usize = 3;
/// The multiples of this bet are listed for comparison.
const SAMPLE_BET_STEP: u8 = 25;

/// The lines that show a solitaire board, the value of every move, and a hint. With `explain`, each move also gets a
/// reason and the points that each hand can expect.
pub fn solitaire_lines(advice: &Advice, explain: bool) -> Vec<String> {
    let mut lines = board::small_grid(advice.position().board());
    lines.push(format!("\nWhere {} can go:", advice.position().card()));
    lines.push(if explain { move_values::heading_with_hands() } else { move_values::heading() });
    for rated in advice.analysis().moves() {
        let spot = rated.spot();
        if explain {
            lines.push(move_values::row_with_hands(advice, spot));
            lines.push(format!("      {}", advice.reason(spot)));
        } else {
            lines.push(move_values::row(advice, spot));
        }
    }
    lines.push(advice.describe_top_moves());
    lines.push(advice.hint().join(" "));
    lines
}

/// Analyses a table position, and returns the lines that show the moves' values and a hint. Of the hundred bets, only
/// the best few and some samples are listed. With `explain`, each move also gets a reason.
pub fn table_lines(position: &table::Position, explain: bool) -> Vec<String> {
    let analysis = coach::table::analyze(position);
    let mut lines = vec![format!("  {:<10}{:>8}{:>8}", "Move", "Chips", "Cost")];
    for (rank, rated) in analysis.moves().iter().enumerate() {
        let choice = rated.choice();
        if rank >= BEST_MOVES_LISTED && !is_sample_bet(choice) {
            continue;
        }
        let name = advice::table::move_name(choice);
        let judgement = Judgement::of(position, &analysis, choice);
        lines.push(format!("  {name:<10}{:>8.1}{:>8.1}", rated.value(), judgement.cost));
        if explain {
            lines.push(format!("      {}", judgement.reason()));
        }
    }
    lines.push("Chips are this round's expected result plus the effect on later rounds. Compare them with one another, not with 0.".into());
    lines.extend(advice::table::hint(position, &analysis).lines());
    lines
}

/// Whether `choice` is one of the bets that are always listed for comparison: 1, 25, 50, 75 or 100 chips.
fn is_sample_bet(choice: Move) -> bool {
    matches!(choice, Move::Bet(bet) if bet.chips() == 1 || bet.chips() % SAMPLE_BET_STEP == 0)
}
