//! Paints shapes onto a cell, in the ways that screens rasterise them.

use image::RgbImage;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Rect, Stroke, Transform};

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// How the edge of a shape falls on pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Raster {
    Smooth,
    /// Smooth with hard edges, as hinted text is.
    Crisp,
    Aliased,
    /// Each channel is sampled a third of a pixel apart, which leaves coloured fringes.
    Subpixel,
}

pub struct Canvas {
    pub image: RgbImage,
    pub width: f32,
    pub height: f32,
}

impl Canvas {
    /// A canvas whose colour at each pixel is `paint(x, y)`, both from -0.5 to 0.5.
    pub fn new(width: u32, height: u32, paint: impl Fn(f32, f32) -> Colour) -> Self {
        let image = RgbImage::from_fn(width, height, |x, y| {
            let colour = paint(x as f32 / width as f32 - 0.5, y as f32 / height as f32 - 0.5);
            colour.map(|level| level as u8).into()
        });
        Self { image, width: width as f32, height: height as f32 }
    }

    /// Fills the union of `paths`.
    pub fn fill(&mut self, paths: &[Path], colour: Colour, raster: Raster) {
        let thirds = if raster == Raster::Subpixel { 3 } else { 1 };
        let (width, height) = self.image.dimensions();
        let mut mask = Mask::new(width * thirds as u32, height).expect("cells have pixels");
        for path in paths {
            mask.fill_path(
                path,
                FillRule::Winding,
                true,
                Transform::from_scale(thirds as f32, 1.0),
            );
        }
        // Thresholds are relative, since a rasteriser does not let a hairline drop out.
        let peak = f32::from(mask.data().iter().copied().max().unwrap_or(0).max(1));
        let rows = self.image.rows_mut().zip(mask.data().chunks(width as usize * thirds));
        for (pixels, coverage) in rows.filter(|(_, row)| row.iter().any(|&part| part > 0)) {
            let at = |x: usize| coverage.get(x).map_or(0.0, |&part| f32::from(part) / peak);
            for (x, pixel) in pixels.enumerate() {
                for (channel, (level, paint)) in pixel.0.iter_mut().zip(colour).enumerate() {
                    let alpha = match raster {
                        Raster::Smooth => at(x),
                        Raster::Crisp => (at(x) * 1.7 - 0.2).clamp(0.0, 1.0),
                        Raster::Aliased => f32::from(at(x) > 0.35),
                        Raster::Subpixel => {
                            let third = 3 * x + channel;
                            (at(third.wrapping_sub(1)) + at(third) + at(third + 1)) / 3.0
                        }
                    };
                    *level = (f32::from(*level) * (1.0 - alpha) + paint * alpha + 0.5) as u8;
                }
            }
        }
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [f32; 4], colour: Colour) {
        if let Some(rect) = Rect::from_xywh(x, y, width, height) {
            self.fill(&[PathBuilder::from_rect(rect)], colour, Raster::Smooth);
        }
    }

    pub fn stroke(&mut self, path: &Path, width: f32, colour: Colour) {
        self.fill(stroked(path, width).as_slice(), colour, Raster::Smooth);
    }
}

/// The outline of a line of `width` along `path`.
pub fn stroked(path: &Path, width: f32) -> Option<Path> {
    path.stroke(&Stroke { width, miter_limit: 2.0, ..Stroke::default() }, 1.0)
}

/// Straight lines through `points`, of which there are at least two.
pub fn polyline(points: &[(f32, f32)]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    for &(x, y) in &points[1..] {
        path.line_to(x, y);
    }
    path.finish().expect("two finite points make a path")
}

/// A rectangle with round corners: a circle, when it is square and `radius` is half its side.
pub fn rounded([left, top, right, bottom]: [f32; 4], radius: f32) -> Path {
    // How far a cubic's control points lie from the corner, for a quarter circle.
    let control = radius * 0.448;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - control, top, right, top + control, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - control, right - control, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + control, bottom, left, bottom - control, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + control, left + control, top, left + radius, top);
    path.close();
    path.finish().expect("finite corners make a path")
}
