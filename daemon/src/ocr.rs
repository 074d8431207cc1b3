//! The digit model. It runs here, once for all plugins.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use ort::session::Session;
use ort::session::builder::GraphOptimizationLevel;
use ort::value::Tensor;
use puzzled_sdk::DigitOdds;
use puzzled_vision::glyph::{Glyph, SIDE};

const MODEL: &[u8] = include_bytes!("../../data/digits.onnx");
const BLANK: DigitOdds = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// Screen digits repeat pixel for pixel, so this many distinct ones cover several boards.
const REMEMBERED_GLYPHS: usize = 1024;

pub struct DigitReader {
    session: Session,
    known: HashMap<Glyph, DigitOdds>,
}

impl DigitReader {
    pub fn load() -> Result<Self> {
        ort::set_api(ort_tract::api());
        let environment = ort::init().with_telemetry(false).build()?;
        let session = Session::builder(&environment)?
            .with_optimization_level(GraphOptimizationLevel::Level3)
            .map_err(|error| anyhow!("{error}"))?
            .commit_from_memory(MODEL)
            .context("cannot load the digit model")?;
        let mut reader = Self { session, known: HashMap::new() };
        // The first run of the model is several times as slow, and a play should not wait for it.
        reader.read(&[Glyph([u8::MAX; SIDE * SIDE])])?;
        Ok(reader)
    }

    /// Runs the model in one batch, on the glyphs that have ink and are new.
    pub fn read(&mut self, glyphs: &[Glyph]) -> Result<Vec<DigitOdds>> {
        if self.known.len() > REMEMBERED_GLYPHS {
            self.known.clear();
        }
        let mut new: Vec<&Glyph> = Vec::new();
        for glyph in glyphs {
            if glyph.has_ink() && !self.known.contains_key(glyph) && !new.contains(&glyph) {
                new.push(glyph);
            }
        }
        if !new.is_empty() {
            let pixels: Vec<f32> =
                new.iter().flat_map(|glyph| glyph.0).map(|ink| f32::from(ink) / 255.0).collect();
            let cells = Tensor::from_array(([new.len(), 1, SIDE, SIDE], pixels))?;
            let outputs = self.session.run(ort::inputs!["cells" => cells])?;
            let rows = outputs["logits"].try_extract_tensor::<f32>()?.1.as_chunks().0;
            ensure!(
                rows.len() == new.len(),
                "the digit model answered for the wrong number of cells"
            );
            self.known.extend(new.into_iter().cloned().zip(rows.iter().map(softmax)));
        }
        Ok(glyphs.iter().map(|glyph| self.known.get(glyph).copied().unwrap_or(BLANK)).collect())
    }
}

/// The likeliest class, 0 for a blank, and its probability.
pub fn likeliest(odds: &DigitOdds) -> (u8, f32) {
    (0..).zip(*odds).fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
}

fn softmax(logits: &DigitOdds) -> DigitOdds {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights = logits.map(|logit| (logit - top).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
