//! Playouts beside bots that have no habit, such as the expert. They answer the bets and hands before them, so they
//! are asked for each move, about the real cards of the playout.

use rustc_hash::FxHashMap;

use super::dealing::Dealing;
use super::outcome::Role;
use super::players::strategy_of;
use super::playouts::{RestOfRound, Tally, play_dealer};
use super::rivals::STAND_IN;
use super::shoe::{CardValue, Pile, Shoe};
use super::turn::Stage;
use crate::cards::{Card, Dice, Hand, Total};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Move, Player, Position, Seat, Strategy, dealer};

/// With fewer cards left than this, the round may meet the end of the deck, so which they are changes a bot's answer.
const DECK_END_IN_SIGHT: usize = 12;
/// Fewer would be slower, and in `lab odds --bots expert` no closer.
const FEWEST_REUSES: u32 = 2;

/// The table in outline: enough to tell when a bot is asked much the same again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Outline {
    /// Each seat's bet, once it is made.
    bets: [Option<Bet>; 3],
    /// Each seat's hand, once its turn is over.
    finishes: [Option<Finish>; 3],
    /// The hand in play.
    total: Total,
}

/// Asking takes as long as a hundred playouts, so an answer is used again. The more often a bot has
/// given it in a row, the longer it is kept.
#[derive(Clone, Copy)]
struct Answer {
    choice: Move,
    given_in_a_row: u32,
    uses_left: u32,
}

/// Whether a bot with no habit is still to play.
pub(super) fn is_needed(position: &Position) -> bool {
    seats_to_come(position).filter_map(|seat| position.player(seat).strategy()).any(|bot| !bot.has_habit())
}

fn seats_to_come(position: &Position) -> impl Iterator<Item = Seat> + use<> {
    Seat::ALL.into_iter().skip(position.seat().index() + 1)
}

pub(super) struct ByAsking {
    position: Position,
    shoe: Shoe,
    /// The mover's.
    bet: Bet,
    strategies: [Box<dyn Strategy>; 3],
    dice: Dice,
    /// By outline and, near the end of the deck, by its last cards.
    answers: FxHashMap<(Outline, Option<Pile>), Answer>,
}

/// A playout under way.
struct Round<'a> {
    outline: Outline,
    stage: &'a Stage,
    /// How many of the playout's cards had been dealt when each seat's turn began.
    first_cards: [usize; 3],
}

impl ByAsking {
    pub(super) fn new(position: &Position, bet: Bet) -> Self {
        let strategies = Seat::ALL.map(|seat| strategy_of(position.player(seat).strategy().unwrap_or(STAND_IN)));
        let (shoe, dice) = (Shoe::of(position), Dice::from_seed(0));
        Self { position: *position, shoe, bet, strategies, dice, answers: FxHashMap::default() }
    }

    fn play_turn(&mut self, seat: Seat, round: &mut Round<'_>, dealing: &mut Dealing) {
        (round.first_cards[seat.index()], round.outline.total) = (dealing.dealt, Total::default());
        let bet = if let Move::Bet(bet) = self.ask(seat, round, dealing) { bet } else { Bet::MIN };
        round.outline.bets[seat.index()] = Some(bet);
        let finish = dealing.hand_while(|dealing, total, _| {
            round.outline.total = total;
            total.value() < TURN_ENDS_AT && self.ask(seat, round, dealing) == Move::Hit
        });
        round.outline.finishes[seat.index()] = Some(finish);
    }

    fn ask(&mut self, seat: Seat, round: &Round<'_>, dealing: &Dealing) -> Move {
        let is_near_end = round.stage.shoe.deck.len() < dealing.dealt + DECK_END_IN_SIGHT;
        let question = (round.outline, is_near_end.then(|| dealing.left_in_deck()));
        let last = match self.answers.get_mut(&question) {
            Some(answer) if answer.uses_left > 0 => {
                answer.uses_left -= 1;
                return answer.choice;
            }
            stale => stale.copied(),
        };
        let position = self.position_for(seat, round, dealing);
        let choice = position.consult(&mut *self.strategies[seat.index()], &mut self.dice);
        let given_in_a_row = last.filter(|last| last.choice == choice).map_or(1, |last| last.given_in_a_row + 1);
        self.answers.insert(question, Answer { choice, given_in_a_row, uses_left: FEWEST_REUSES + given_in_a_row });
        choice
    }

    /// The playout so far as `asked` would see it.
    fn position_for(&self, asked: Seat, round: &Round<'_>, dealing: &Dealing) -> Position {
        let hand_before = |seat| self.position.player(seat).hand().cards();
        let mut shown: Vec<_> = Seat::ALL.into_iter().flat_map(hand_before).copied().collect();
        let players = Seat::ALL.map(|seat| {
            let known = shown.len();
            for value in self.new_cards(seat, asked, round, dealing) {
                // Suits are made up. A card that shows twice would be missed from the refill only once.
                let of_value = Card::all().filter(|card| card.value() == value.points());
                shown.extend(of_value.min_by_key(|card| shown.contains(card)));
            }
            let (player, hand) = (self.position.player(seat), hand_before(seat).iter().chain(&shown[known..]));
            Player::new(player.strategy(), player.net_wins(), round.outline.bets[seat.index()], Hand::of(hand.copied()))
        });
        // The mover's cards may be in an order that no turn allows, but only their total is read.
        Position::unchecked(asked, players, dealing.unseen().into())
    }

    /// What `seat` has drawn since the position.
    fn new_cards(&self, seat: Seat, asked: Seat, round: &Round<'_>, dealing: &Dealing) -> Vec<CardValue> {
        if seat == self.position.seat() {
            return self.shoe.drawn_to_leave(&round.stage.shoe).collect();
        }
        if seat < self.position.seat() || seat > asked {
            return Vec::new();
        }
        let end = if seat == asked { dealing.dealt } else { round.first_cards[seat.index() + 1] };
        dealing.dealt_cards()[round.first_cards[seat.index()]..end].to_vec()
    }
}

impl RestOfRound for ByAsking {
    /// The bets are played too, so a playout has one target, and is tallied under that one alone.
    fn play(&mut self, stage: &Stage, dealing: &mut Dealing, tally: &mut Tally) {
        // Trials of different bets are best compared on the same cards.
        dealing.shuffle_ahead();
        let (mover, players) = (self.position.seat(), Seat::ALL.map(|seat| *self.position.player(seat)));
        let mut outline = Outline {
            bets: players.map(|player| player.bet()),
            finishes: players.map(|player| player.bet().map(|_| Finish::of(player.hand()))),
            total: Total::default(),
        };
        (outline.bets[mover.index()], outline.finishes[mover.index()]) = (Some(self.bet), Some(stage.finish()));
        let mut round = Round { outline, stage, first_cards: [0; 3] };
        for seat in seats_to_come(&self.position) {
            self.play_turn(seat, &mut round, dealing);
        }

        let (Outline { bets, finishes, .. }, seats) = (round.outline, Role::seats(mover));
        let net_wins = players.map(|player| player.net_wins());
        let hunted = dealer::strategy_for(net_wins).sure_target(bets, net_wins);
        let target = Role::RIVALS.into_iter().find(|&role| Some(seats[role]) == hunted).unwrap_or(Role::Mover);
        let hands = seats.map(|_, seat| finishes[seat.index()].unwrap_or(Finish::BUST));
        tally[target][play_dealer(dealing, hands, target)] += 1;
    }
}
