//! The form of the weights in `assets/`, which is small enough for a phone to download.
//!
//! Each block is a step, as a float, and then each weight as a 16-bit number of steps. A block of zeros
//! is its step alone. That is most of them, since most line codes describe no possible line.

use super::network::{Block, zeroed};

/// What a file that is too short lacks is zero.
pub(super) fn unpack<const BLOCKS: usize>(mut bytes: &[u8]) -> Box<[Block; BLOCKS]> {
    let mut blocks = zeroed();
    for block in blocks.iter_mut() {
        let step = take(&mut bytes).map_or(0.0, f32::from_le_bytes);
        if step != 0.0 {
            block.0.fill_with(|| step * f32::from(take(&mut bytes).map_or(0, i16::from_le_bytes)));
        }
    }
    blocks
}

#[cfg(any(test, feature = "lab"))]
pub(crate) fn pack(blocks: &[Block]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for block in blocks {
        let step = block.0.iter().map(|weight| weight.abs()).fold(0.0, f32::max) / f32::from(i16::MAX);
        bytes.extend(step.to_le_bytes());
        if step != 0.0 {
            bytes.extend(block.0.iter().flat_map(|weight| ((weight / step).round() as i16).to_le_bytes()));
        }
    }
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Dice;
    use crate::coach::assets::Asset;
    use crate::coach::solitaire::features::Features;
    use crate::coach::solitaire::forecaster::Forecaster;
    use crate::coach::solitaire::network::{Network, embedding};
    use crate::coach::solitaire::state::State;

    #[test]
    fn a_weight_comes_back_within_half_a_step() {
        let (mut blocks, mut dice) = (zeroed::<100>(), Dice::from_seed(1));
        for block in blocks.iter_mut().step_by(3) {
            block.0.fill_with(|| dice.fraction() as f32 * 8.0 - 4.0);
        }
        let unpacked = unpack::<100>(&pack(&*blocks));
        let pairs = blocks.iter().zip(unpacked.iter()).flat_map(|(before, after)| before.0.into_iter().zip(after.0));
        assert!(pairs.map(|(before, after)| (before - after).abs()).all(|error| error < 2.1 / 32767.0));
    }

    #[test]
    fn the_shipped_files_are_whole_and_have_every_embedding_that_play_meets() {
        let (network, forecaster, mut dice) = (Network::trained(), Forecaster::trained(), Dice::from_seed(2));
        assert_eq!(pack(&*network.0).len(), Asset::VALUE_WEIGHTS.body().len());
        assert_eq!(pack(&*forecaster.0).len(), Asset::FORECAST_WEIGHTS.body().len());
        let placements = (0..2000).flat_map(|_| State::random_game(&mut dice)).flatten();
        for state in placements.map(|placement| placement.after).filter(|state| !state.is_over()) {
            let Features { board, lines } = Features::of(&state);
            for &row in lines.iter().chain([&board]).flat_map(|rows| rows.as_slice()) {
                assert_ne!(network.0[embedding(0, row)], Block::ZERO, "{state:?}");
                assert_ne!(forecaster.0[usize::from(row)], Block::ZERO, "{state:?}");
            }
        }
    }
}
