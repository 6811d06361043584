//! A person's position as one short word, for addresses and storage: the bots' code, the three net wins, the
//! counts of unseen cards, and then any bet and hand, as in `LR_2.0.-2_4.4.4.4.4.3.4.4.4.15_40.KH.6C`.

use std::str::FromStr;

use crate::cards::{Card, Hand};
use crate::table::{Bot, Player, Position, Seat};

fn dotted<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(".")
}

fn undotted<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split('.').map(|item| item.parse().ok()).collect()
}

impl Position {
    /// For a position of the first seat, beside two bots of one kind.
    pub(crate) fn to_code(self) -> String {
        let bots = self.player(Seat::Bot1).strategy().map_or("", Bot::code);
        let net_wins = dotted(Seat::ALL.map(|seat| self.player(seat).net_wins()));
        let turn = self.mover().bet().map(|bet| format!("_{bet}.{}", dotted(self.mover().hand().cards())));
        format!("{bots}_{net_wins}_{}{}", dotted(self.unseen().counts()), turn.unwrap_or_default())
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let mut parts = code.splitn(4, '_');
        let bots: Bot = parts.next()?.parse().ok()?;
        let [mine, first, second]: [i64; 3] = undotted(parts.next()?)?.try_into().ok()?;
        let unseen = undotted(parts.next()?)?.try_into().ok()?;
        let me = match parts.next() {
            None => Player::new(None, mine, None, Hand::default()),
            Some(turn) => {
                let (bet, cards) = turn.split_once('.')?;
                Player::new(None, mine, Some(bet.parse().ok()?), Hand::new(&undotted::<Card>(cards)?)?)
            }
        };
        let bot = |net_wins| Player::new(Some(bots), net_wins, None, Hand::default());
        Self::new(Seat::Player1, [me, bot(first), bot(second)], Some(unseen)).ok()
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
