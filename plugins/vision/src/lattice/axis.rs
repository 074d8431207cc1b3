//! Fits evenly spaced places, with a gap between boxes, to the marks' positions on one axis.

use std::cmp::Reverse;

use crate::span::Span;

/// How far a mark may lie from its place, as a part of the pitch.
const SLACK: f32 = 0.16;

// The likeliest few of each are tried.
const PITCHES: usize = 5;
const GAPS: usize = 3;
const ANCHORS: usize = 4;
const FITS: usize = 6;

/// The centres of a row of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub count: usize,
    /// Cells to a box.
    pub period: usize,
    pub first: f32,
    pub pitch: f32,
    /// What a step from one box to the next adds to the pitch.
    pub gap: f32,
}

/// Values that nearly agree.
#[derive(Clone, Copy)]
struct Cluster {
    mean: f32,
    weight: usize,
}

impl Axis {
    /// `count` equal cells that fill `span`.
    pub fn filling(span: Span, count: usize, period: usize) -> Self {
        let pitch = span.len() as f32 / count as f32;
        Self { count, period, first: span.start as f32 + pitch / 2.0, pitch, gap: 0.0 }
    }

    /// The centre of a cell, which may lie beyond the ends.
    pub fn centre(&self, index: isize) -> f32 {
        let boxes = index.div_euclid(self.period as isize);
        self.first + index as f32 * self.pitch + boxes as f32 * self.gap
    }

    /// The cell, perhaps beyond the ends, whose centre is within `slack` pitches of `position`.
    pub fn place_within(&self, position: f32, slack: f32) -> Option<isize> {
        let stride = self.pitch + self.gap / self.period as f32;
        let shift = self.gap * (self.period - 1) as f32 / (2 * self.period) as f32;
        // The offset makes the cast round down, which `floor` does far more slowly.
        let index = ((position - self.first + shift) / stride + 1024.5) as isize - 1024;
        ((self.centre(index) - position).abs() <= slack * self.pitch).then_some(index)
    }

    pub fn place(&self, position: f32) -> Option<isize> {
        self.place_within(position, SLACK)
    }

    pub fn cell(&self, position: f32) -> Option<usize> {
        usize::try_from(self.place(position)?).ok().filter(|&index| index < self.count)
    }

    pub fn holds(&self, position: f32) -> bool {
        let reach = self.pitch * 0.4;
        (self.first - reach..self.centre(self.count as isize - 1) + reach).contains(&position)
    }

    /// A span of `size` round each centre, unless one would leave `0..limit`.
    pub fn spans(&self, size: f32, limit: usize) -> Option<Vec<Span>> {
        let span = |index| {
            let start = (self.centre(index as isize) - size / 2.0).round();
            let span = Span::new(start as usize, (start + size.round()) as usize);
            // A cell at the frame's edge may have lost a little of its margin.
            let spare = size / 8.0;
            let fits = start >= -spare && span.end <= limit + spare as usize;
            fits.then(|| Span::new(span.start, span.end.min(limit)))
        };
        (0..self.count).map(span).collect()
    }

    /// The axes that the most `positions` lie on. The marks are `size` long and `height` high.
    pub fn fit(
        positions: Vec<f32>,
        size: f32,
        height: f32,
        count: usize,
        period: usize,
    ) -> Vec<Self> {
        let lines =
            clusters(positions.into_iter().map(|mean| Cluster { mean, weight: 1 }), height * 0.2);
        let steps = |skip: usize| {
            lines.iter().zip(lines.iter().skip(skip)).map(|(one, next)| Cluster {
                mean: next.mean - one.mean,
                weight: 2 * one.weight.min(next.weight),
            })
        };
        let halves =
            steps(1).map(|step| Cluster { mean: step.mean / 2.0, weight: step.weight / 2 });
        let possible = (size * 0.98).max(height * 0.7)..height * 4.6;
        let pitches =
            steps(1).chain(steps(2)).chain(halves).filter(|step| possible.contains(&step.mean));
        let anchors = heaviest(lines.clone(), ANCHORS);
        let mut fits: Vec<(usize, Self)> = Vec::new();
        for pitch in heaviest(clusters(pitches, height * 0.08), PITCHES) {
            let extras = steps(1).flat_map(|step| {
                [1.0, 2.0].map(|cells| Cluster { mean: step.mean - cells * pitch, ..step })
            });
            let gaps = extras.filter(|gap| (0.06..0.9).contains(&(gap.mean / pitch)));
            let gaps = heaviest(clusters(gaps, pitch * 0.06), GAPS);
            // In text, boxes are a whole cell apart.
            for gap in [0.0, pitch].into_iter().chain(gaps) {
                for (anchor, index) in
                    anchors.iter().flat_map(|at| (0..count).map(move |index| (at, index)))
                {
                    let mut axis = Self { count, period, first: 0.0, pitch, gap };
                    axis.first = anchor - axis.centre(index as isize);
                    let on_axis = lines.iter().filter(|line| axis.cell(line.mean).is_some());
                    // A gap must explain more than an even spacing does, to be preferred.
                    fits.push((
                        2 * on_axis.map(|line| line.weight).sum::<usize>()
                            + usize::from(gap == 0.0),
                        axis,
                    ));
                }
            }
        }
        fits.sort_by_key(|&(weight, _)| Reverse(weight));
        let mut distinct: Vec<Self> = Vec::new();
        for (_, axis) in fits {
            let is_known = |known: &Self| {
                (0..count as isize)
                    .all(|at| (known.centre(at) - axis.centre(at)).abs() < 0.25 * axis.pitch)
            };
            if !distinct.iter().any(is_known) {
                distinct.push(axis);
            }
            if distinct.len() == FITS {
                break;
            }
        }
        distinct
    }

    /// Fitted by least squares to the `positions` that lie on it.
    pub fn refined(mut self, positions: impl Iterator<Item = f32>) -> Self {
        let points: Vec<[f32; 3]> = positions
            .filter_map(|at| {
                self.cell(at).map(|cell| [cell as f32, (cell / self.period) as f32, at])
            })
            .collect();
        let means = [0, 1, 2].map(|term| {
            points.iter().map(|point| point[term]).sum::<f32>() / points.len().max(1) as f32
        });
        let moment = |a: usize, b: usize| -> f32 {
            points.iter().map(|point| (point[a] - means[a]) * (point[b] - means[b])).sum()
        };
        let determinant = moment(0, 0) * moment(1, 1) - moment(0, 1).powi(2);
        if determinant > 0.1 {
            self.gap = (moment(0, 0) * moment(1, 2) - moment(0, 1) * moment(0, 2)) / determinant;
            self.gap = self.gap.clamp(0.0, self.pitch * 1.2);
        }
        if moment(0, 0) > 0.1 {
            self.pitch = (moment(0, 2) - self.gap * moment(0, 1)) / moment(0, 0);
            self.first = means[2] - self.pitch * means[0] - self.gap * means[1];
        }
        self
    }
}

/// In order of value, each value joined to the cluster before it if that is within `reach`.
fn clusters(values: impl Iterator<Item = Cluster>, reach: f32) -> Vec<Cluster> {
    let mut values: Vec<Cluster> = values.collect();
    values.sort_by(|one, other| one.mean.total_cmp(&other.mean));
    values.dedup_by(|next, kept| {
        let joins = next.mean - kept.mean <= reach.max(1.0);
        if joins {
            kept.weight += next.weight;
            kept.mean += (next.mean - kept.mean) * next.weight as f32 / kept.weight as f32;
        }
        joins
    });
    values
}

fn heaviest(mut clusters: Vec<Cluster>, count: usize) -> Vec<f32> {
    clusters.sort_by_key(|cluster| Reverse(cluster.weight));
    clusters.iter().take(count).map(|cluster| cluster.mean).collect()
}
