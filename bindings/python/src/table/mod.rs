//! The table game as an [`Episode`], in which the agent has the first seat.

pub mod observation;

use std::fmt;

use blackjack::cards::{DealNumber, Dice, Hand};
use blackjack::coach;
use blackjack::roster::{self, TablePlayer};
use blackjack::table::{Actor, Bet, Bot, Game, Move, Position, Seat, Waiting};
use pyo3::PyResult;

use crate::arguments::value_error;
use crate::episode::{Accuracy, ActionNumber, AnalysisDepth, Episode, Picture};

/// The longest game allowed. An observation's `f32` holds every count up to this one exactly.
pub const MAX_ROUNDS: u32 = 1_000_000;

const AGENT_SEAT: Seat = Seat::Player1;
const HOLD_ACTION: ActionNumber = 0;
const HIT_ACTION: ActionNumber = 1;

/// The action number of a move: 0 holds, 1 hits, and n + 1 bets n chips.
const fn action_for_move(choice: Move) -> ActionNumber {
    match choice {
        Move::Hold => HOLD_ACTION,
        Move::Hit => HIT_ACTION,
        Move::Bet(bet) => HIT_ACTION + bet.chips(),
    }
}

/// The move that an action number means, or `None` if the number is above that of the highest bet.
pub fn move_for_action(action: ActionNumber) -> Option<Move> {
    match action {
        HOLD_ACTION => Some(Move::Hold),
        HIT_ACTION => Some(Move::Hit),
        _ => Bet::new(action - HIT_ACTION).map(Move::Bet),
    }
}

/// A table game with a fixed number of rounds, which an agent plays beside two bots of one strategy.
#[derive(Clone)]
pub struct TableEpisode {
    game: Game,
    bots: Bot,
    rounds: u32,
    /// Everyone's cards in the previous round, for `Display`. This is `None` unless display details are being recorded.
    previous_hands: Option<[Hand; 4]>,
}

impl TableEpisode {
    pub fn new(deal: DealNumber, bots: Bot, rounds: u32) -> Self {
        let game = Game::new(&deal.into(), [None, Some(bots), Some(bots)]).with_length(rounds.into());
        Self { game, bots, rounds, previous_hands: None }
    }

    /// Makes a game that has reached `position` and has `rounds` to go, the current one included. The seed orders the
    /// unseen cards. Raises `ValueError` for a position that the environment could not show.
    pub fn from_position(position: &Position, rounds: u32, seed: DealNumber) -> PyResult<Self> {
        let first_bot = position.player(Seat::Bot1).strategy();
        let second_bot = position.player(Seat::Bot2).strategy();
        let bots = match first_bot {
            Some(bots) if position.seat() == AGENT_SEAT && first_bot == second_bot => bots,
            _ => return Err(value_error("seat 0 must be to move, beside two bots of one strategy")),
        };
        let game = Game::from_position(position, seed).with_length(rounds.into());
        let episode = Self { game, bots, rounds, previous_hands: None };
        observation::check_representable(&episode)?;
        Ok(episode)
    }

    /// How many rounds are still to be finished, counting the round in play.
    fn rounds_left(&self) -> u32 {
        self.rounds + 1 - self.game.round() as u32
    }

    /// The position in which the agent has to move, or `None` after the episode's last round. The engine has no limit
    /// on rounds, so it would go on to ask for another bet.
    fn agent_position(&self) -> Option<Position> {
        if self.is_over() { None } else { self.game.position() }
    }

    /// Writes a line with everyone's cards in the previous round, if those were recorded.
    fn write_previous_round(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(hands) = self.previous_hands else { return Ok(()) };
        if hands[0].cards().is_empty() {
            return Ok(());
        }
        let descriptions: Vec<_> =
            Actor::ALL.iter().zip(hands).map(|(actor, hand)| format!("{actor} {hand} ({})", hand.total())).collect();
        writeln!(f, "Round {}: {}", self.game.round() - 1, descriptions.join(", "))
    }

    /// Writes a line for each seat, with its balance, its result in the last round and its net wins.
    fn write_standings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for seat in Seat::ALL {
            let standing = self.game.standing(seat);
            let chips = standing.chips();
            let last_round = standing.last_round();
            let net_wins = standing.net_wins();
            writeln!(f, "{seat:<8} balance {chips:>6}   last round {last_round:>+4}   net wins {net_wins:>+3}")?;
        }
        Ok(())
    }

    /// Writes which round is in play, whom the dealer hunts, and what the agent has to decide.
    fn write_current_round(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Round {} of {}, beside {} bots. ", self.game.round(), self.rounds, self.bots)?;
        match self.game.target_before_bets() {
            Some(seat) => writeln!(f, "The dealer hunts {seat}, the {}.", self.game.hunt())?,
            None => writeln!(f, "The dealer hunts the {}.", self.game.hunt())?,
        }
        let hand = self.game.hand(AGENT_SEAT.into());
        match self.game.bet(AGENT_SEAT) {
            Some(bet) => write!(f, "{AGENT_SEAT} bet {bet} and has {hand} ({}): hit or hold?", hand.total()),
            None => write!(f, "{AGENT_SEAT} is to bet."),
        }
    }
}

impl Episode for TableEpisode {
    fn restart(&mut self, deal: DealNumber) {
        let previous_hands = self.previous_hands.map(|_| Default::default());
        *self = Self { previous_hands, ..Self::new(deal, self.bots, self.rounds) };
    }

    /// Makes the agent's move, or returns `None` if it is illegal. If the move ends the agent's turn, the round is
    /// played out, the next one starts, and the reward is the chips won or lost. Otherwise the reward is 0.
    fn play(&mut self, action: ActionNumber) -> Option<i64> {
        if self.is_over() {
            return None;
        }
        self.game.apply_without_events(move_for_action(action)?).ok()?;
        if self.game.waiting() == Waiting::Action(AGENT_SEAT) {
            return Some(0);
        }
        roster::play_bots(&mut self.game, self.bots);
        if let Some(hands) = &mut self.previous_hands {
            *hands = Actor::ALL.map(|actor| self.game.hand(actor));
        }
        self.game.next_round().ok()?;
        Some(self.game.standing(AGENT_SEAT).last_round())
    }

    fn is_over(&self) -> bool {
        self.rounds_left() == 0
    }

    fn score(&self) -> i64 {
        self.game.standing(AGENT_SEAT).chips()
    }

    fn wins(&self) -> u64 {
        self.game.standing(AGENT_SEAT).won()
    }

    /// The bet that is on the table, and the highest bet for each round that has no bet yet.
    fn greatest_possible_loss(&self) -> i64 {
        let highest_bet = i64::from(Bet::MAX.chips());
        let this_round = self.game.bet(AGENT_SEAT).map_or(highest_bet, |bet| bet.chips().into());
        this_round + (i64::from(self.rounds_left()) - 1) * highest_bet
    }

    fn picture(&self) -> Picture {
        let cells = |hand: Hand| hand.cards().iter().map(ToString::to_string).collect();
        let mut rows = Vec::new();
        for (actor, hand) in Actor::ALL.iter().zip(self.previous_hands.unwrap_or_default()) {
            let label =
                if hand.cards().is_empty() { String::new() } else { format!("Last round\n{actor}: {}", hand.total()) };
            rows.push((label, cells(hand)));
        }
        if let Some(bet) = self.game.bet(AGENT_SEAT) {
            let hand = self.game.hand(AGENT_SEAT.into());
            rows.push((format!("Bet {bet}\n{AGENT_SEAT}: {}", hand.total()), cells(hand)));
        } else if !self.is_over() {
            rows.push((format!("{AGENT_SEAT} is to bet"), Vec::new()));
        }
        (rows, format!("Balance: {}. Rounds left: {}", self.score(), self.rounds_left()))
    }

    fn observe(&self, observation: &mut [f32], mask: &mut [bool]) {
        observation::write(self, observation);
        if self.is_over() {
            return;
        }
        let (hold_and_hit, bets) = mask.split_at_mut(usize::from(HIT_ACTION) + 1);
        match self.game.waiting() {
            Waiting::Action(_) => hold_and_hit.fill(true),
            _ => bets.fill(true),
        }
    }

    fn position_json(&self) -> serde_json::Value {
        serde_json::json!(self.agent_position())
    }

    fn boxed_clone(&self) -> Box<dyn Episode> {
        Box::new(self.clone())
    }

    fn reshuffled(&self, seed: DealNumber) -> Box<dyn Episode> {
        Box::new(Self { game: self.game.reshuffled(seed), ..*self })
    }

    fn write_action_values(&self, depth: AnalysisDepth, values: &mut [f64]) -> Accuracy {
        let Some(position) = self.agent_position() else { return Accuracy::Estimated };
        match depth {
            AnalysisDepth::Quick => {
                for (choice, value) in coach::table::quick_values(&position) {
                    values[usize::from(action_for_move(choice))] = value;
                }
            }
            AnalysisDepth::Thorough => {
                for rated in coach::table::analyze(&position).moves() {
                    values[usize::from(action_for_move(rated.choice()))] = rated.value();
                }
            }
        }
        // At the table the chance of winning can be exact, but a move's value never is.
        Accuracy::Estimated
    }

    fn built_in_player_action(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber> {
        let position = self.agent_position()?;
        let mut strategy = TablePlayer::from_name(player)?.strategy();
        Some(action_for_move(position.consult(&mut *strategy, dice)))
    }

    /// Starts to record everyone's cards at the end of each round, so that `Display` can show the previous round.
    fn record_display_details(&mut self) {
        if self.previous_hands.is_none() {
            self.previous_hands = Some(Default::default());
        }
    }
}

impl fmt::Display for TableEpisode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_previous_round(f)?;
        self.write_standings(f)?;
        if self.is_over() { write!(f, "Final balance: {}", self.score()) } else { self.write_current_round(f) }
    }
}
