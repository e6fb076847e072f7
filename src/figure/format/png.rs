//! PNG, painted by tiny-skia.

use crate::Result;
use crate::error::invalid;
use crate::figure::panel::Point;
use crate::figure::raster::{Raster, admit_pixels, encode_png};
use crate::figure::scene::{Area, Caption, Item, Paint, Scene};
use plotters::style::Color;
use rustybuzz::ttf_parser::OutlineBuilder;
use tiny_skia::{FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

pub fn write(scene: &Scene, dpi: u32) -> Result<Vec<u8>> {
    admit_pixels("this PNG", [scene.width, scene.height], dpi)?;
    let scale = f64::from(dpi) / 72.0;
    let size = ((scene.width * scale).round() as u32, (scene.height * scale).round() as u32);
    let mut pixmap = Pixmap::new(size.0, size.1)
        .ok_or_else(|| invalid!("a PNG cannot have {} × {} pixels", size.0, size.1))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let to_pixels = Transform::from_scale(scale as f32, scale as f32);
    for item in &scene.items {
        match item {
            Item::Path { points, closed, paint } => {
                draw(&mut pixmap, polygon(points, *closed), paint, to_pixels);
            }
            &Item::Circle { center: (x, y), radius, ref paint } => {
                draw(
                    &mut pixmap,
                    PathBuilder::from_circle(x as f32, y as f32, radius as f32),
                    paint,
                    to_pixels,
                );
            }
            Item::Text(caption) => paint_text(&mut pixmap, caption, to_pixels)?,
            Item::Image { area, raster } => image(&mut pixmap, area, raster, scale),
        }
    }
    let rgb: Vec<u8> =
        pixmap.data().chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    encode_png(size, &rgb, false, |encoder| {
        let per_meter = (f64::from(dpi) / 0.0254).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_meter,
            yppu: per_meter,
            unit: png::Unit::Meter,
        }));
        encoder.add_itxt_chunk("Description".into(), scene.provenance.clone())
    })
}

fn polygon(points: &[Point], closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0 as f32, points[0].1 as f32);
    for &(x, y) in &points[1..] {
        path.line_to(x as f32, y as f32);
    }
    if closed {
        path.close();
    }
    path.finish()
}

fn draw(pixmap: &mut Pixmap, path: Option<Path>, paint: &Paint, transform: Transform) {
    let Some(path) = path else { return };
    let (red, green, blue) = paint.color.rgb;
    let mut brush = tiny_skia::Paint::default();
    brush.set_color_rgba8(red, green, blue, (paint.color.alpha * 255.0).round() as u8);
    match paint.stroke {
        Some(width) => {
            let stroke =
                Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &brush, &stroke, transform, None);
        }
        None => pixmap.fill_path(&path, &brush, FillRule::Winding, transform, None),
    }
}

pub fn paint_text(pixmap: &mut Pixmap, caption: &Caption, to_pixels: Transform) -> Result<()> {
    let (cos, sin) = caption.direction();
    let paint = Paint { color: caption.color.to_backend_color(), stroke: None };
    let line = caption.set()?;
    for (corners, paint) in &line.bars {
        draw(pixmap, polygon(corners, true), paint, to_pixels);
    }
    for glyph in line.glyphs {
        let mut path = GlyphPath(PathBuilder::new());
        glyph.font.outline(glyph.id, &mut path);
        let [cos, sin] = [cos, sin].map(|part| (part * glyph.scale()) as f32);
        let place = Transform::from_row(cos, -sin, -sin, -cos, glyph.x as f32, glyph.y as f32);
        draw(pixmap, path.0.finish(), &paint, to_pixels.pre_concat(place));
    }
    Ok(())
}

/// Each pixel of the raster paints at least one of the picture, so that no mark is lost at a low
/// dpi.
fn image(pixmap: &mut Pixmap, area: &Area, raster: &Raster, scale: f64) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let covered = |start: f64, length: f64, count: usize, at: usize, limit: usize| {
        let edge =
            |at: usize| ((start + length * at as f64 / count as f64) * scale).round() as usize;
        let first = edge(at).min(edge(count).saturating_sub(1)).min(limit - 1);
        first..edge(at + 1).clamp(first + 1, limit)
    };
    let picture = pixmap.data_mut().as_chunks_mut::<4>().0;
    for (row, pixels) in raster.pixels.chunks(raster.width).enumerate() {
        for y in covered(area.top, area.height, raster.height, row, height) {
            for (column, &pixel) in pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                picture[y * width..][covered(area.left, area.width, raster.width, column, width)]
                    .fill(pixel);
            }
        }
    }
}

struct GlyphPath(PathBuilder);

impl OutlineBuilder for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
