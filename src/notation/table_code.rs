//! A person's table position as one short word, for addresses and storage: the bots' code, the three net wins, the
//! counts of unseen cards, and then any bet and hand, as in `LR_2.0.-2_4.4.4.4.4.3.4.4.4.15_40.KH.6C`.

use std::str::FromStr;

use crate::cards::{Card, Hand};
use crate::table::{Bot, Player, Position, Seat};

/// Writes the items with a dot between each two, as in `2.0.-2`.
fn join_with_dots<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(".")
}

/// Parses items with a dot between each two, as in `2.0.-2`. Returns `None` if any item cannot be parsed.
fn parse_dotted_list<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split('.').map(|item| item.parse().ok()).collect()
}

impl Position {
    /// Writes the position as one word, such as `LR_2.0.-2_4.4.4.4.4.3.4.4.4.15_40.KH.6C`. It must be the first seat's
    /// turn, and both bots must be of one kind.
    pub(crate) fn to_code(self) -> String {
        let bots = self.player(Seat::Bot1).strategy().map_or("", Bot::code);
        let net_wins = join_with_dots(Seat::ALL.map(|seat| self.player(seat).net_wins()));
        let unseen = join_with_dots(self.unseen().counts());
        let bet_and_hand = match self.player_to_move().bet() {
            Some(bet) => format!("_{bet}.{}", join_with_dots(self.player_to_move().hand().cards())),
            None => String::new(),
        };
        format!("{bots}_{net_wins}_{unseen}{bet_and_hand}")
    }

    /// Reads a position that [`Self::to_code`] wrote. Returns `None` if the code is damaged or breaks the rules.
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let mut parts = code.splitn(4, '_');
        let bots: Bot = parts.next()?.parse().ok()?;
        let [player_wins, bot1_wins, bot2_wins]: [i64; 3] = parse_dotted_list(parts.next()?)?.try_into().ok()?;
        let unseen = parse_dotted_list(parts.next()?)?.try_into().ok()?;
        let player = match parts.next() {
            None => Player::new(None, player_wins, None, Hand::default()),
            Some(bet_and_hand) => {
                let (bet, cards) = bet_and_hand.split_once('.')?;
                let cards: Vec<Card> = parse_dotted_list(cards)?;
                Player::new(None, player_wins, Some(bet.parse().ok()?), Hand::new(&cards)?)
            }
        };
        let bot = |net_wins| Player::new(Some(bots), net_wins, None, Hand::default());
        Self::new(Seat::Player1, [player, bot(bot1_wins), bot(bot2_wins)], Some(unseen)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_and_a_damaged_one_is_refused() {
        for code in ["LR_2.0.-2_4.4.4.4.4.3.4.4.4.15_40.KH.6C", "E_0.0.0_0.0.0.0.0.0.0.0.0.1"] {
            assert_eq!(Position::from_code(code).unwrap().to_code(), code);
        }
        let deck = "4.4.4.4.4.4.4.4.4.16";
        let damaged = ["LR_0.0_", "X_0.0.0_", "LR_0.0.0_1.", "LR_0.0.0_60000."].map(|start| format!("{start}{deck}"));
        let turns =
            ["", "40", "40.KH", "0.KH.6C", "40.KH.AC", "40.KH.6C_"].map(|turn| format!("LR_0.0.0_{deck}_{turn}"));
        for code in damaged.iter().chain(&turns) {
            assert_eq!(Position::from_code(code), None, "{code}");
        }
    }
}
