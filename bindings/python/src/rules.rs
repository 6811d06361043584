//! Which game is played, and the ways to start one.

use blackjack::arena::Error;
use blackjack::cards::DealNumber;
use blackjack::learning::advice::Grade;
use blackjack::roster::{self, TablePlayer};
use blackjack::solitaire::Board;
use blackjack::table::{Bot, Move};
use blackjack::text::json;
use pyo3::prelude::*;

use crate::episode::{ActionNumber, Episode};
use crate::layout::Layout;
use crate::{solitaire, table, value_error};

#[derive(Clone, Copy)]
pub enum Kind {
    Solitaire,
    Table { bots: Bot, rounds: u32 },
}

#[pyclass(frozen, module = "blackjack_coach._engine")]
#[derive(Clone, Copy)]
pub struct Rules(pub Kind);

#[pymethods]
impl Rules {
    /// The table with these bots and rounds, or else solitaire.
    #[new]
    fn new(table: Option<(String, i128)>) -> PyResult<Self> {
        let Some((bots, rounds)) = table else { return Ok(Self(Kind::Solitaire)) };
        let rounds = count_of("rounds", rounds, table::MAX_ROUNDS as usize)? as u32;
        Ok(Self(Kind::Table { bots: bots.parse().map_err(value_error)?, rounds }))
    }

    /// Each field's name, start and end, and its lowest and highest number in these games.
    fn fields(&self) -> Vec<(&'static str, usize, usize, i32, i32)> {
        let fields = self.layout().fields.iter().map(|field| {
            let (low, high) = match self.0 {
                Kind::Solitaire => field.bounds.clone().into_inner(),
                Kind::Table { rounds, .. } => table::observation::bounds(field, rounds).into_inner(),
            };
            (field.name, field.start, field.end, low, high)
        });
        fields.collect()
    }

    const fn actions(&self) -> usize {
        self.layout().actions
    }

    fn players(&self) -> Vec<&'static str> {
        match self.0 {
            Kind::Solitaire => roster::solitaire_names().collect(),
            Kind::Table { .. } => TablePlayer::names().collect(),
        }
    }

    /// The usual spelling of a built-in player's name.
    pub fn player(&self, name: &str) -> PyResult<&'static str> {
        let found = match self.0 {
            Kind::Solitaire => roster::solitaire_player(name).map(|(name, _)| name),
            Kind::Table { .. } => TablePlayer::named(name).map(TablePlayer::name),
        };
        found.ok_or_else(|| value_error(Error::unknown_player(name, self.players().into_iter())))
    }

    /// As in `spot 7` or `bet 30`.
    pub fn action_name(&self, action: ActionNumber) -> String {
        match (self.0, solitaire::spot_of(action, &Board::default()), table::move_of(action)) {
            (Kind::Solitaire, Some(spot), _) if spot.is_discard() => "discard".into(),
            (Kind::Solitaire, Some(spot), _) => format!("spot {spot}"),
            (Kind::Table { .. }, _, Some(Move::Bet(bet))) => format!("bet {bet}"),
            (Kind::Table { .. }, _, Some(choice)) => choice.to_string(),
            _ => "no move".into(),
        }
    }

    /// So that an environment can be copied, and sent to another process before its first game.
    fn __getnewargs__(&self) -> (Option<(&'static str, u32)>,) {
        (if let Kind::Table { bots, rounds } = self.0 { Some((bots.name(), rounds)) } else { None },)
    }
}

impl Rules {
    pub const fn layout(&self) -> &'static Layout {
        match self.0 {
            Kind::Solitaire => &solitaire::observation::LAYOUT,
            Kind::Table { .. } => &table::observation::LAYOUT,
        }
    }

    /// What a game's result is divided by in a report.
    pub const fn rounds(&self) -> u32 {
        if let Kind::Table { rounds, .. } = self.0 { rounds } else { 1 }
    }

    pub fn grade(&self, cost: f64) -> Grade {
        match self.0 {
            Kind::Solitaire => Grade::of_points(cost),
            Kind::Table { .. } => Grade::of_chips(cost),
        }
    }

    pub fn start(&self, deal: DealNumber) -> Box<dyn Episode> {
        match self.0 {
            Kind::Solitaire => Box::new(solitaire::Solitaire::new(deal.into())),
            Kind::Table { bots, rounds } => Box::new(table::Table::new(deal, bots, rounds)),
        }
    }

    /// A game that has reached the position whose JSON is `text`.
    pub fn resume(&self, text: &str, number: DealNumber) -> PyResult<Box<dyn Episode>> {
        let written = json::parse(text).map_err(value_error)?;
        Ok(match self.0 {
            Kind::Solitaire => Box::new(solitaire::Solitaire::at(&json::read(written).map_err(value_error)?, number)),
            Kind::Table { rounds, .. } => {
                Box::new(table::Table::at(&json::read(written).map_err(value_error)?, rounds, number)?)
            }
        })
    }

    /// A game that shows this observation; `None` for the last one of an episode.
    pub fn decode(&self, observation: &[f32], number: DealNumber) -> PyResult<Option<Box<dyn Episode>>> {
        let layout = self.layout();
        layout.check_bounds(observation)?;
        let episode = match self.0 {
            Kind::Solitaire => solitaire::observation::position(observation)?
                .map(|position| Box::new(solitaire::Solitaire::at(&position, number)) as Box<dyn Episode>),
            Kind::Table { .. } => match table::observation::position(observation)? {
                Some((position, rounds)) => Some(Box::new(table::Table::at(&position, rounds, number)?) as _),
                None => None,
            },
        };
        if let Some(episode) = &episode {
            layout.check_same(observation, &self.observe(&**episode).0)?;
        }
        Ok(episode)
    }

    /// The observation and the action mask.
    pub fn observe(&self, episode: &dyn Episode) -> (Vec<f32>, Vec<bool>) {
        let (mut observation, mut mask) = (vec![0.0; self.layout().width], vec![false; self.layout().actions]);
        episode.observe(&mut observation, &mut mask);
        (observation, mask)
    }
}

pub fn deal_number(number: i128) -> PyResult<DealNumber> {
    number.to_string().parse().map_err(value_error)
}

pub fn count_of(what: &str, count: i128, most: usize) -> PyResult<usize> {
    let in_range = usize::try_from(count).ok().filter(|count| (1..=most).contains(count));
    in_range.ok_or_else(|| value_error(format!("the number of {what} must be from 1 to {most}, not {count}")))
}
