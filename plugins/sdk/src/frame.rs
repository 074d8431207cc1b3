//! A borrowed picture.

use crate::Rect;
use crate::colour::Rgb;

/// A view of RGBA pixels, four bytes each. Alpha is ignored. Cropping copies nothing.
///
/// ```
/// # use puzzled_sdk::{Frame, Rect};
/// let pixels = [[255, 0, 0, 255], [0, 0, 255, 255]];
/// let frame = Frame::new(pixels.as_flattened(), 2, 1).unwrap();
/// assert_eq!(frame.crop(Rect::new(1, 0, 1, 1)).unwrap().rgb(0, 0), [0, 0, 255]);
/// ```
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    bytes: &'a [u8],
    width: usize,
    height: usize,
    stride: usize,
}

impl<'a> Frame<'a> {
    /// A frame whose rows follow one another. `None` when `bytes` is too short.
    pub fn new(bytes: &'a [u8], width: usize, height: usize) -> Option<Self> {
        Self::with_stride(bytes, width, height, width.checked_mul(4)?)
    }

    /// A frame whose rows start `stride` bytes apart. `None` when `bytes` is too short.
    pub fn with_stride(
        bytes: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Option<Self> {
        let row = width.checked_mul(4)?;
        let needed = match height.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(row)?,
            None => 0,
        };
        let fits = stride >= row && i32::try_from(width.max(height)).is_ok();
        fits.then_some(Self { bytes: bytes.get(..needed)?, width, height, stride })
    }

    /// Pixels in a row.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The whole frame, as a rectangle at the origin.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The pixels of row `y`. Panics outside the frame.
    #[inline]
    pub fn row(&self, y: usize) -> &'a [[u8; 4]] {
        self.bytes[y * self.stride..][..self.width * 4].as_chunks().0
    }

    /// Every row, from the top.
    pub fn rows(self) -> impl Iterator<Item = &'a [[u8; 4]]> {
        (0..self.height).map(move |y| self.row(y))
    }

    /// Red, green and blue at a pixel. Panics outside the frame.
    #[inline]
    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let [red, green, blue, _] = self.row(y)[x];
        [red, green, blue]
    }

    /// The median colour inside `rect`, which a digit or a mark on it does not change. `None` when
    /// `rect` is empty or leaves the frame.
    ///
    /// ```
    /// # use puzzled_sdk::Frame;
    /// let pixels = [[9, 9, 200, 255], [0, 0, 0, 255], [9, 9, 200, 255]];
    /// let frame = Frame::new(pixels.as_flattened(), 3, 1).unwrap();
    /// assert_eq!(frame.colour(frame.bounds()), Some([9, 9, 200]));
    /// ```
    pub fn colour(&self, rect: Rect) -> Option<Rgb> {
        const MOST_A_SIDE: usize = 24;
        let part = self.crop(rect)?;
        let [across, down] = [part.width, part.height].map(|side| side.div_ceil(MOST_A_SIDE));
        let rows = part.rows().step_by(down);
        let mut samples: Vec<_> = rows.flat_map(|row| row.iter().step_by(across)).collect();
        let middle = samples.len() / 2;
        Some(
            [0, 1, 2].map(|at| samples.select_nth_unstable_by_key(middle, |pixel| pixel[at]).1[at]),
        )
    }

    /// The part inside `rect`. `None` when `rect` is empty or leaves the frame.
    pub fn crop(&self, rect: Rect) -> Option<Self> {
        if !self.bounds().encloses(rect) {
            return None;
        }
        let start = rect.y as usize * self.stride + rect.x as usize * 4;
        Self::with_stride(
            &self.bytes[start..],
            rect.width as usize,
            rect.height as usize,
            self.stride,
        )
    }

    pub(crate) const fn bytes_and_stride(&self) -> (&'a [u8], usize) {
        (self.bytes, self.stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crop_of_a_crop_shows_the_right_pixels() {
        let bytes: Vec<u8> = (0..12).flat_map(|pixel| [pixel, 0, 0, 255]).collect();
        let frame = Frame::new(&bytes, 4, 3).unwrap();
        let crop = frame.crop(Rect::new(1, 1, 3, 2)).unwrap();
        assert_eq!(crop.crop(Rect::new(2, 1, 1, 1)).unwrap().rgb(0, 0), [11, 0, 0]);
    }

    #[test]
    fn nothing_outside_the_buffer_can_be_viewed() {
        assert!(Frame::new(&[0; 15], 2, 2).is_none());
        let frame = Frame::new(&[0; 16], 2, 2).unwrap();
        for rect in [[1, 1, 2, 1], [-1, 0, 1, 1], [0, 0, 0, 1], [1, 0, i32::MAX, 1]] {
            assert!(frame.crop(rect.into()).is_none(), "{rect:?}");
        }
    }
}
