//! A figure as part of a web page.

use super::format::svg::{self, Letters};
use super::scene::Area;
use super::{Figure, SCREEN_DPI, layout};
use crate::Result;
use itertools::iproduct;

/// Where the cells of a figure lie, in points from its top left corner.
pub(crate) struct CellAreas {
    pub size: [f64; 2],
    /// Each cell that has a text, with its left, top, width and height.
    pub cells: Vec<(String, [f64; 4])>,
}

impl Figure {
    /// SVG that leaves its letters to the browser's fonts, and so is far smaller.
    pub(crate) fn svg_for_a_page(&self) -> Result<String> {
        svg::write(&layout::compose(self, SCREEN_DPI)?, 1.0, Letters::OfTheBrowser)
    }

    pub(crate) fn cell_areas(&self) -> Result<CellAreas> {
        let scene = layout::compose(self, SCREEN_DPI)?;
        let mut cells = Vec::new();
        for (heat, map) in &scene.heats {
            let map = map.counted_from(heat.origin);
            for (x, y) in iproduct!(0..heat.width, 0..heat.height) {
                let text = (heat.text)(x, y);
                let Some(center) = map.point((x as f64, y as f64)).filter(|_| !text.is_empty())
                else {
                    continue;
                };
                let area = Area::around(center, map.cell(), map.cell_height());
                cells.push((text, [area.left, area.top, area.width, area.height]));
            }
        }
        Ok(CellAreas { size: [scene.width, scene.height], cells })
    }
}
