//! Draws a colour for each cell.

use super::Painter;
use crate::Result;
use crate::figure::panel::Heat;
use crate::figure::raster::{Raster, opaque};
use crate::figure::scene::{Area, Caption};
use crate::figure::theme::Ink;
use itertools::iproduct;
use plotters::style::Color;
use rayon::prelude::*;
use std::ops::Range;

/// Smaller cells have no borders, and seams would show between them as shapes. In points.
const SMALLEST_VECTOR_CELL: f64 = 3.0;

/// With few shades an image compresses well, and the eye sees no more anyway.
fn coarse(ink: Ink) -> Ink {
    const SHADES: f64 = 127.0;
    match ink {
        Ink::Shade(scale, at) => Ink::Shade(scale, f64::from((at * SHADES) as u8) / SHADES),
        _ => ink,
    }
}

impl Painter<'_> {
    pub(super) fn heat(&self, heat: &Heat, has_texts: bool) -> Result<()> {
        let (map, palette) = (self.map.counted_from(heat.origin), self.palette);
        let Some(([xs, ys], area)) = map.visible_cells(heat.width, heat.height) else {
            return Ok(());
        };
        let cells = || {
            iproduct!(ys.clone(), xs.clone())
                .map(|(y, x)| (x, y, (map.x(x as f64), map.y(y as f64))))
        };
        if xs.len() * ys.len() <= self.survey.most_vectors / 2 && map.cell() >= SMALLEST_VECTOR_CELL
        {
            for (x, y, center) in cells() {
                let cell = Area::around(center, map.cell(), map.cell_height());
                self.pen.rectangle(cell, palette.color((heat.ink)(x, y)).filled())?;
            }
        } else {
            self.pen.image(area, self.sampled(heat, area, &xs, &ys));
        }
        if has_texts {
            for (x, y, center) in cells() {
                let color = palette.contrasting((heat.ink)(x, y));
                self.pen.text(Caption { color, ..Caption::small((heat.text)(x, y), center, 0.5) });
            }
        }
        Ok(())
    }

    fn sampled(&self, heat: &Heat, area: Area, xs: &Range<usize>, ys: &Range<usize>) -> Raster {
        let pixels = |cells: usize, length: f64| {
            let wanted = self.pen.pixels(length);
            if cells <= wanted {
                // Few cells are enlarged by a whole factor, lest a viewer blur them.
                return wanted.next_multiple_of(cells);
            }
            let remark = "there are more cells than pixels, so they are sampled; raise the dpi";
            self.pen.remarks.borrow_mut().push(remark.into());
            wanted
        };
        let mut raster = Raster::clear(pixels(xs.len(), area.width), pixels(ys.len(), area.height));
        let (width, height, palette) = (raster.width, raster.height, self.palette);
        raster.pixels.par_chunks_mut(width).enumerate().for_each(|(row, pixels)| {
            let y = ys.end - 1 - (2 * row + 1) * ys.len() / (2 * height);
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let x = xs.start + (2 * column + 1) * xs.len() / (2 * width);
                *pixel = opaque(palette.color(coarse((heat.ink)(x, y))));
            }
        });
        raster
    }
}
