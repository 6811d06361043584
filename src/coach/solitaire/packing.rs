//! The file format of the weights in `assets/`, which is small enough for a phone to download.
//!
//! Each block is stored as a step size (an `f32`), and then each weight as a whole number of steps (an `i16`). A block
//! of zeros is stored as a step size of zero and nothing else. Most blocks are zero, because most line codes describe
//! no possible line.
//!
//! Over 100,000 games of `fast`, 16 bits a weight score within 0.002 points of the trainer's 32, and 8 bits lose 0.18.

use super::block::{Block, zeroed_blocks};

/// Decodes `COUNT` blocks of weights from the packed format. If `bytes` ends too early, the remaining weights are zero.
pub(super) fn unpack<const COUNT: usize>(mut bytes: &[u8]) -> Box<[Block; COUNT]> {
    let mut blocks = zeroed_blocks();
    for block in blocks.iter_mut() {
        let step = take_bytes(&mut bytes).map_or(0.0, f32::from_le_bytes);
        if step != 0.0 {
            for weight in &mut block.0 {
                let steps = take_bytes(&mut bytes).map_or(0, i16::from_le_bytes);
                *weight = step * f32::from(steps);
            }
        }
    }
    blocks
}

/// Encodes blocks of weights in the packed format, which rounds each weight to 16 bits.
#[cfg(any(test, feature = "lab"))]
pub(crate) fn pack(blocks: &[Block]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for block in blocks {
        let largest = block.0.iter().map(|weight| weight.abs()).fold(0.0, f32::max);
        let step = largest / f32::from(i16::MAX);
        bytes.extend(step.to_le_bytes());
        if step != 0.0 {
            for weight in block.0 {
                let steps = (weight / step).round() as i16;
                bytes.extend(steps.to_le_bytes());
            }
        }
    }
    bytes
}

/// Removes the first `N` bytes from `bytes` and returns them. Returns `None` if there are too few.
fn take_bytes<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Dice;

    #[test]
    fn packing_changes_a_weight_by_at_most_half_a_step() {
        let mut blocks = zeroed_blocks::<100>();
        let mut dice = Dice::from_seed(1);
        for block in blocks.iter_mut().step_by(3) {
            block.0.fill_with(|| dice.fraction() as f32 * 8.0 - 4.0);
        }
        let unpacked = unpack::<100>(&pack(&*blocks));
        for (block, unpacked_block) in blocks.iter().zip(unpacked.iter()) {
            for (before, after) in block.0.into_iter().zip(unpacked_block.0) {
                assert!((before - after).abs() < 2.1 / 32767.0, "{before} became {after}");
            }
        }
    }
}
