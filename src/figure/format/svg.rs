//! SVG. Glyphs are outlines, so no font is needed; unpainted text over them can be searched and
//! read aloud.

use super::short;
use crate::Result;
use crate::figure::panel::Point;
use crate::figure::scene::{Caption, Item, Paint, Scene};
use crate::text::escape::html;
use crate::text::typeset::Font;
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use itertools::Itertools;
use rustybuzz::ttf_parser::OutlineBuilder;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub enum Letters {
    Outlined,
    OfTheBrowser,
}

pub fn write(scene: &Scene, zoom: f64, letters: Letters) -> Result<String> {
    let mut glyphs = BTreeSet::new();
    let mut body = String::new();
    for item in &scene.items {
        body += &match item {
            Item::Path { points, closed, paint } => path(points, *closed, paint),
            Item::Circle { center: (x, y), radius, paint } => {
                let [x, y] = [*x, *y].map(short);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>\n", painted(paint))
            }
            Item::Text(caption) => match letters {
                Letters::Outlined => text(caption, &mut glyphs)?,
                Letters::OfTheBrowser => plain_text(caption, &browser_paint(caption))? + "\n",
            },
            Item::Image { area, raster } => {
                let [x, y, width, height] =
                    [area.left, area.top, area.width, area.height].map(short);
                format!(
                    "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
                     preserveAspectRatio=\"none\" xlink:href=\"data:image/png;base64,{}\"/>\n",
                    BASE64.encode(raster.png()?)
                )
            }
        };
    }
    let outline = |(font, id): (Font, u16)| {
        let mut path = PathData(String::new());
        font.outline(id, &mut path);
        format!("<path id=\"{}\" d=\"{}\"/>\n", glyph_name(font, id), path.0)
    };
    let (width, height) = (short(scene.width), short(scene.height));
    let [shown_width, shown_height] =
        [scene.width, scene.height].map(|points| short(points * zoom * 25.4 / 72.0));
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{shown_width}mm\" height=\"{shown_height}mm\" viewBox=\"0 0 {width} {height}\" \
         stroke-linejoin=\"round\" role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n<defs>\n\
         {}</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n\
         {body}</svg>\n",
        html(&scene.title),
        html(&scene.provenance),
        String::from_iter(glyphs.into_iter().map(outline)),
    ))
}

fn path(points: &[Point], closed: bool, paint: &Paint) -> String {
    let points = points.iter().map(|&(x, y)| format!("{} {}", short(x), short(y))).join(" ");
    format!("<path d=\"M{points}{}\" {}/>\n", if closed { "Z" } else { "" }, painted(paint))
}

fn hex((red, green, blue): (u8, u8, u8)) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn painted(paint: &Paint) -> String {
    let (color, alpha) = (hex(paint.color.rgb), paint.color.alpha);
    let opacity =
        if alpha < 1.0 { format!(" opacity=\"{}\"", short(alpha)) } else { String::new() };
    match paint.stroke {
        Some(width) => {
            format!("fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\"{opacity}")
        }
        None => format!("fill=\"{color}\"{opacity}"),
    }
}

/// The name depends on the glyph alone, so figures on one page may share it.
fn glyph_name(font: Font, id: u16) -> String {
    format!("g{}-{id}", font as u8)
}

fn text(caption: &Caption, used: &mut BTreeSet<(Font, u16)>) -> Result<String> {
    let (cos, sin) = caption.direction();
    let line = caption.set()?;
    let mut group =
        format!("<g fill=\"{}\">", hex((caption.color.0, caption.color.1, caption.color.2)));
    for glyph in line.glyphs.iter().filter(|glyph| glyph.text != " ") {
        used.insert((glyph.font, glyph.id));
        let scale = (glyph.scale() * 1e6).round() / 1e6;
        let matrix = [cos * scale, -sin * scale, -sin * scale, -cos * scale, glyph.x, glyph.y];
        let matrix = matrix
            .iter()
            .enumerate()
            .map(|(at, &entry)| if at < 4 { entry + 0.0 } else { short(entry) })
            .join(" ");
        group += &format!(
            "<use xlink:href=\"#{}\" transform=\"matrix({matrix})\"/>",
            glyph_name(glyph.font, glyph.id)
        );
    }
    group.extend(line.bars.iter().map(|(corners, paint)| path(corners, true, paint)));
    Ok(format!("{group}{}</g>\n", plain_text(caption, "fill-opacity=\"0\"")?))
}

fn browser_paint(caption: &Caption) -> String {
    let color = hex((caption.color.0, caption.color.1, caption.color.2));
    format!("fill=\"{color}\" font-family=\"DejaVu Sans,Verdana,sans-serif\"")
}

fn plain_text(caption: &Caption, paint: &str) -> Result<String> {
    let line = caption.set()?;
    Ok(format!(
        "<text transform=\"translate({} {}) rotate({})\" x=\"{}\" textLength=\"{}\" \
         font-size=\"{}\" {paint}>{}</text>",
        short(caption.at.0),
        short(caption.at.1),
        -90 * i32::from(caption.turns),
        short(-caption.anchor * line.width),
        short(line.width),
        caption.font.size,
        html(&caption.label.plain()),
    ))
}

struct PathData(String);

impl OutlineBuilder for PathData {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}
