//! Pieces of text about a table game: hands, the deck, the results of a round, and the summary at the end.
//!
//! Scripts look for the lines of the course protocol (`docs/table.md`), so no other line here may look like one.

use blackjack::cards::{Card, Hand, Unseen};
use blackjack::table::{Actor, Game, Position, Seat};
use blackjack::wording::{self, capitalized, count, signed};

use super::look::{Look, NOTE, STRONG, side_by_side};

/// How many drawn cards fit across the screen.
const MAX_CARDS_PER_ROW: usize = 13;
/// The width in characters of the "Hand" column in the table of a round.
const HAND_WIDTH: usize = 23;

/// Three lines about the cards left in the deck: their number, the ten values, and how many are left of each value.
pub fn unseen_cards_lines(unseen: Unseen) -> [String; 3] {
    let title = format!("{} left in the deck, with pictures among the tens:", count(unseen.total(), "card"));
    let mut values = String::new();
    let mut counts = String::new();
    for (value, cards_left) in wording::unseen_counts(unseen) {
        values += &format!("{value:>5}");
        counts += &format!("{cards_left:>5}");
    }
    [title, values, counts]
}

/// The sentence that gives each player's net wins (rounds won less rounds lost) before this round.
pub fn net_wins_sentence(position: &Position) -> String {
    let players = Seat::ALL.map(|seat| format!("{seat} {}", signed(position.player(seat).net_wins())));
    format!("Net wins: {}.", players.join(", "))
}

/// The sentence that gives the user's cards, total and bet. It is `None` before the user has bet.
pub fn user_hand_sentence(position: &Position) -> Option<String> {
    let user = position.player(Seat::Player1);
    let bet = user.bet()?;
    Some(format!("{} is {}, with a bet of {bet}.", user.hand(), wording::hand_total(user.hand())))
}

/// Draws the cards of a hand side by side. A very long hand goes on in a second row.
pub fn drawn_hand(look: Look, hand: &Hand) -> Vec<String> {
    let mut lines = Vec::new();
    for row in hand.cards().chunks(MAX_CARDS_PER_ROW) {
        let pictures: Vec<_> = row.iter().map(|&card| drawn_card(look, card)).collect();
        lines.extend(side_by_side(&pictures));
    }
    lines
}

/// Draws a card as a frame with the rank at the top left and the suit below it.
fn drawn_card(look: Look, card: Card) -> Vec<String> {
    let rank = look.paint_as_suit(card, format!("{:<4}", card.rank()));
    let suit = look.paint_as_suit(card, format!("{:>3} ", look.suit_symbol(card.suit())));
    look.in_card_frame(&[rank, suit])
}

/// The lines that show a finished round: a table with everyone's hand, and then why each player won or lost.
pub fn round_table(look: Look, game: &Game) -> Vec<String> {
    let heading = format!(
        "  {:<8} {:<HAND_WIDTH$} {:<10}{:>5}{:>10}{:>9}",
        "Seat", "Hand", "Total", "Bet", "Net wins", "Balance"
    );
    let mut lines = vec![String::new(), look.paint(STRONG, heading)];
    lines.extend(Actor::ALL.map(|actor| round_table_row(look, game, actor)));
    lines.push(String::new());
    for seat in Seat::ALL {
        let reason = wording::why_settled(&game.hand(seat.into()), &game.hand(Actor::Dealer));
        lines.push(format!("  {:<9}{}.", format!("{seat}:"), capitalized(reason)));
    }
    lines.push(String::new());
    lines
}

/// The line of a finished round's table for one player or the dealer, with their cards and total. A player also gets
/// their bet, net wins and balance, and a mark if they were the dealer's target.
fn round_table_row(look: Look, game: &Game, actor: Actor) -> String {
    let hand = game.hand(actor);
    let cards = look.padded_cards(hand.cards(), HAND_WIDTH);
    let mut row = format!("  {:<8} {cards} {:<10}", actor.to_string(), wording::hand_total(&hand));
    if let Actor::Player(seat) = actor {
        let standing = game.standing(seat);
        // A player wins or loses exactly their bet.
        let bet = standing.last_round().abs();
        row += &format!("{bet:>5}{:>10}{:>9}", signed(standing.net_wins()), signed(standing.chips()));
        if game.target() == Some(seat) {
            row += &format!("  {}", look.paint(NOTE, "< target"));
        }
    }
    row
}

/// The lines that end a game: the number of rounds, everyone's balance, and how often each player won and lost.
pub fn game_summary(look: Look, game: &Game) -> Vec<String> {
    let user = game.standing(Seat::Player1);
    let rounds = count(user.won() + user.lost(), "round");
    let balances = Seat::ALL.map(|seat| format!("{seat} {}", signed(game.standing(seat).chips())));
    let mut lines = vec![String::new(), look.paint(STRONG, format!("Summary after {rounds}"))];
    lines.push(format!("Balances: {}", balances.join(", ")));
    for seat in Seat::ALL {
        let standing = game.standing(seat);
        lines.push(format!("{seat} won {} times and lost {} times", standing.won(), standing.lost()));
    }
    lines
}
