//! Pixels for layers with too many marks to draw one by one.

use super::panel::Point;
use super::scene::Area;
use crate::budget::admit;
use crate::{Error, Result};
use plotters::style::RGBColor;
use rustc_hash::FxHashMap;

const BYTES_PER_PIXEL: f64 = 8.0;

/// RGBA, row by row from the top. A pixel is either opaque or clear.
pub(super) struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

pub(super) fn opaque(RGBColor(red, green, blue): RGBColor) -> [u8; 4] {
    [red, green, blue, 255]
}

/// Refuses a picture whose pixels would not fit into memory. Its size is in points.
pub(super) fn admit_pixels(what: &str, [width, height]: [f64; 2], dpi: u32) -> Result<()> {
    let square_inches = width * height / 72.0 / 72.0;
    let bytes = |dpi: u128| (square_inches * BYTES_PER_PIXEL) as u128 * dpi * dpi;
    admit(what, "a dpi of", dpi as usize, bytes)
}

impl Raster {
    pub fn clear(width: usize, height: usize) -> Raster {
        let (width, height) = (width.max(1), height.max(1));
        // White, so that a viewer that smooths the edges does not darken them.
        Raster { width, height, pixels: vec![[255, 255, 255, 0]; width * height] }
    }

    /// Paints a square around each point of the scene, and never less than one pixel.
    pub fn stamp(
        &mut self,
        area: Area,
        points: impl Iterator<Item = Point>,
        side: f64,
        color: RGBColor,
    ) {
        let spans = |start: f64, length: f64, pixels: usize| {
            let scale = pixels as f64 / length;
            let [before, after] = [-side, side].map(|reach| (reach / 2.0 - start) * scale + 0.5);
            move |center: f64| {
                let first = ((center * scale + before) as u32 as usize).min(pixels - 1);
                first..((center * scale + after) as u32 as usize).max(first + 1).min(pixels)
            }
        };
        let (across, down) =
            (spans(area.left, area.width, self.width), spans(area.top, area.height, self.height));
        for (x, y) in points {
            let columns = across(x);
            for row in down(y) {
                self.pixels[row * self.width..][columns.clone()].fill(opaque(color));
            }
        }
    }

    /// Its colours, and the place of each pixel's among them. `None` if a byte cannot hold that.
    fn indexed(&self) -> Option<(Vec<[u8; 4]>, Vec<u8>)> {
        let mut colors = Vec::new();
        let mut known = FxHashMap::default();
        let mut places = Vec::with_capacity(self.pixels.len());
        for run in self.pixels.chunk_by(|one, other| one == other) {
            let place = *known.entry(run[0]).or_insert(colors.len());
            if place == colors.len() {
                colors.push(run[0]);
            }
            places.resize(places.len() + run.len(), u8::try_from(place).ok()?);
        }
        Some((colors, places))
    }

    /// With a palette, there is a quarter as much to compress.
    pub fn png(&self) -> Result<Vec<u8>> {
        let size = (self.width as u32, self.height as u32);
        let Some((colors, places)) = self.indexed() else {
            return encode_png(size, self.pixels.as_flattened(), true, |_| Ok(()));
        };
        encode_png(size, &places, true, |encoder| {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(Vec::from_iter(colors.iter().flat_map(|it| [it[0], it[1], it[2]])));
            encoder.set_trns(Vec::from_iter(colors.iter().map(|color| color[3])));
            Ok(())
        })
    }
}

/// `describe` may add metadata. Without `has_alpha`, the pixels are RGB.
pub(super) fn encode_png(
    (width, height): (u32, u32),
    pixels: &[u8],
    has_alpha: bool,
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>) -> Result<(), png::EncodingError>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    // Figures have few colours, which repeat best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let written = describe(&mut encoder).and_then(|()| {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.map_err(|error| Error::Library(format!("PNG: {error}")))?;
    Ok(bytes)
}
