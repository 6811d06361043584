//! Outside bots: players that are other programs, and speak the protocol of `docs/bots.md`.

mod process;
mod protocol;
mod shutdown;
mod stderr;

pub(super) use self::protocol::{BotQuestion, OutsideBot};
use super::player::{GameAbort, RunContext, WorkerPlayer};
use super::score::Score;
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// A function that plays one deal of the game `G`, asking an outside bot for the moves.
pub(super) type PlayWithBot<G> = fn(&G, &mut OutsideBot, DealNumber, RunContext<'_>) -> Result<Score, GameAbort>;

/// An outside bot as a player of the game `G`, on one worker thread.
pub(super) struct OutsidePlayer<G> {
    bot: OutsideBot,
    play_with_bot: PlayWithBot<G>,
}

impl<G> OutsidePlayer<G> {
    /// A player for the bot that the shell `command` starts. The command is not run until the bot is first asked.
    pub(super) fn new(command: &str, play_with_bot: PlayWithBot<G>) -> Self {
        Self { bot: OutsideBot::new(command), play_with_bot }
    }
}

impl<G> WorkerPlayer<G> for OutsidePlayer<G> {
    /// Plays one whole game on `deal`, with the moves that the outside bot chooses.
    fn play_game(&mut self, rules: &G, deal: DealNumber, context: RunContext<'_>) -> Result<Score, GameAbort> {
        (self.play_with_bot)(rules, &mut self.bot, deal, context)
    }

    /// Closes the input of the bot, if it is running. The end of its input tells a bot that the run is over.
    fn ask_to_exit(&mut self) {
        if let Some(process) = &mut self.bot.process {
            process.close_input();
        }
    }

    /// Gives the bot, if it is running, time to exit. Then kills what is left of it, and warns if it ended badly.
    fn wait_for_exit(&mut self, stopwatch: &mut Stopwatch, context: RunContext<'_>) {
        if let Some(process) = self.bot.process.take() {
            shutdown::shut_down(process, stopwatch, context);
        }
    }
}
