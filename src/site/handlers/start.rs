//! Choosing a game, and starting it.

use super::HandlerResult;
use crate::cards::{Deal, DealNumber};
use crate::history::{Challenge, ChallengeError, GameKey, GameKind, deals, lookup};
use crate::site::Site;
use crate::site::http::Response;
use crate::site::links::{GameRoute, Route};
use crate::site::pages::start::{self, OfferedDeal};
use crate::site::params::Params;

impl Site {
    /// Answers with the page that offers to start a game, on deal `number` if one is given.
    ///
    /// If a friend's link names a deal that the person has finished, the answer leads to the two results instead.
    pub(super) fn show_start_page(
        &self,
        kind: GameKind,
        number: Option<DealNumber>,
        challenge: Result<Option<Challenge>, ChallengeError>,
    ) -> Response {
        let Some(number) = number else { return self.page_response(start::page(&self.links, kind, None)) };
        let deal = Deal::from(number);
        let (challenge, link_error) = match check_challenge(challenge, kind, &deal) {
            Ok(challenge) => (challenge, None),
            Err(error) => (None, Some(error)),
        };
        let mut store = self.store.lock();
        if let Some(challenge) = &challenge
            && let Some(game) = lookup::finished_on_deal(&mut store, kind, &deal, challenge.rounds().unwrap_or(0))
        {
            // Any other site can link here, so a link may add a first challenge to a game, but never replace one.
            let is_first_from_friend = game.summary.marks.challenge.is_none()
                && store.whole_game(game.key).is_ok_and(|own| !challenge.is_made_by(own.session()));
            if is_first_from_friend {
                // The address has the challenge too, so the comparison can be shown even if this fails.
                let _ = store.accept_challenge(game.key, challenge.clone());
            }
            return self.redirect(Route::Game(game.key, GameRoute::Board), Some(challenge));
        }
        let unfinished_game = lookup::unfinished_on_deal(&mut store, kind, &deal);
        let is_repeat = match &unfinished_game {
            Some(game) => game.summary.marks.repeat,
            None => lookup::first_try(&mut store, kind.name(), &deal).is_some(),
        };
        let offer = OfferedDeal {
            number,
            challenge,
            link_error,
            has_unfinished_game: unfinished_game.is_some(),
            is_repeat,
            spoils_daily: kind != GameKind::Solitaire && lookup::table_spoils_daily(&mut store, &deal),
        };
        drop(store);
        self.page_response(start::page(&self.links, kind, Some(&offer)))
    }

    /// Starts the game that the form describes, and redirects to its board. A form with no `bots` means solitaire.
    ///
    /// If the person has an unfinished game of the same kind on that deal, the redirect leads to that game instead.
    pub(super) fn start_game(&self, form: &Params, challenge: Option<Challenge>) -> HandlerResult {
        let kind = GameKind::with_bots(form.parsed("bots")?);
        let mut store = self.store.lock();
        let number = match form.parsed("deal")? {
            Some(number) => number,
            // The form for today's deal has no deal number, because its page may have been open since yesterday.
            None if form.has("daily") => deals::of_day(store.clock().today()),
            None => store.fresh_deal(),
        };
        let mut game = lookup::start_or_resume(&mut store, kind, number)?;
        if let Some(challenge) = challenge.filter(|challenge| challenge.replay(kind, &number.into()).is_ok()) {
            game = store.accept_challenge(game.ticket, challenge)?;
        }
        // A game with no move is not saved, so its address must bring the challenge back after a reload.
        let in_address = game.summary.marks.challenge.as_ref().filter(|_| matches!(game.key, GameKey::New(..)));
        Ok(self.redirect(Route::Game(game.key, GameRoute::Board), in_address))
    }
}

/// The challenge of a link, once a replay on its deal has found nothing wrong with it.
fn check_challenge(
    challenge: Result<Option<Challenge>, ChallengeError>,
    kind: GameKind,
    deal: &Deal,
) -> Result<Option<Challenge>, ChallengeError> {
    let Some(challenge) = challenge? else { return Ok(None) };
    challenge.replay(kind, deal)?;
    Ok(Some(challenge))
}
