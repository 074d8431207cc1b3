//! Which way a tile points, by the triangle behind its number.

use puzzled_sdk::Frame;

use super::Lattice;

/// Colours within this are the same, and those of the triangle and the tile are further apart.
const TOLERANCE: u8 = 6;

/// Places on a tile that points up, as `(down, across)` in tiles from its middle.
const INSIDE: [(f32, f32); 3] = [(-0.3, 0.0), (0.22, -0.24), (0.22, 0.24)];
const OUTSIDE: [(f32, f32); 4] = [(-0.24, -0.26), (-0.24, 0.26), (0.37, -0.3), (0.37, 0.3)];

/// Clockwise quarter turns from upright, or `None` for a tile with no triangle.
pub fn of_tile(frame: Frame<'_>, lattice: &Lattice, (row, column): (usize, usize)) -> Option<u8> {
    let same =
        |a: [u8; 3], b: [u8; 3]| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= TOLERANCE);
    (0..4).find(|&facing| {
        let colour = |place: (f32, f32)| {
            let (down, across) = (0..facing).fold(place, |(down, across), _| (across, -down));
            let point = lattice.point(row as f32 + down, column as f32 + across);
            frame.bounds().contains(point).then(|| frame.rgb(point.x as usize, point.y as usize))
        };
        let common = |places: &[(f32, f32)]| {
            let first = colour(places[0])?;
            places
                .iter()
                .all(|&place| colour(place).is_some_and(|other| same(first, other)))
                .then_some(first)
        };
        common(&INSIDE).zip(common(&OUTSIDE)).is_some_and(|(triangle, tile)| !same(triangle, tile))
    })
}
