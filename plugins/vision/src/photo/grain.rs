//! Tells a camera's picture from a screen's.

use puzzled_sdk::Frame;

/// Samples along each side.
const SAMPLES: usize = 32;

/// Whether no colour fills much of the frame. Light on paper is never as even as a screen's
/// background.
pub fn is_photographed(frame: Frame<'_>) -> bool {
    if frame.width() == 0 || frame.height() == 0 {
        return false;
    }
    let places =
        |length: usize| (0..SAMPLES).map(move |step| (2 * step + 1) * length / (2 * SAMPLES));
    let row = |y| places(frame.width()).map(move |x| frame.rgb(x, y));
    let mut colours: Vec<[u8; 3]> = places(frame.height()).flat_map(row).collect();
    colours.sort_unstable();
    colours.chunk_by(|one, other| one == other).all(|same| same.len() * 8 < colours.len())
}
