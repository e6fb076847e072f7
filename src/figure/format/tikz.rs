//! TikZ, whose text takes the paper's own font.

use super::short;
use crate::figure::panel::Point;
use crate::figure::scene::{Item, Paint, Scene};
use crate::{Result, escape, file};
use itertools::Itertools;
use std::path::Path;

/// Also writes each raster layer as a PNG beside `path`.
pub fn write(scene: &Scene, path: &Path) -> Result<String> {
    let at = |(x, y): Point| format!("({},{})", short(x), short(scene.height - y));
    let mut body = String::new();
    let mut images = 0;
    for item in &scene.items {
        body += &match item {
            Item::Path { points, closed, paint } => {
                let points = points.iter().map(|&point| at(point)).join("--");
                format!("{} {points}{};\n", painted(paint), if *closed { "--cycle" } else { "" })
            }
            Item::Circle { center, radius, paint } => {
                format!("{} {} circle[radius={radius}];\n", painted(paint), at(*center))
            }
            Item::Text(caption) => format!(
                "\\node[anchor={},rotate={},text={},font=\\fontsize{{{size}bp}}{{{size}bp}}\\selectfont{}] at {} {{{}}};\n",
                ["base west", "base", "base east"][(caption.anchor * 2.0) as usize],
                90 * u32::from(caption.turns),
                color((caption.color.0, caption.color.1, caption.color.2)),
                if caption.bold { "\\bfseries" } else { "" },
                at(caption.at),
                caption.label.latex(),
                size = caption.size,
            ),
            Item::Image { area, raster } => {
                images += 1;
                let name = format!("{}-raster{images}.png", tex_safe_stem(path));
                let png = raster.png()?;
                file::write(path.with_file_name(&name), |out| Ok(out.write_all(&png)?))?;
                format!(
                    "\\node[anchor=north west] at {} {{\\includegraphics[width={}bp,height={}bp]{{{name}}}}};\n",
                    at((area.left, area.top)),
                    short(area.width),
                    short(area.height),
                )
            }
        };
    }
    let raster_note = if images > 0 { " The PNG files beside it must be on \\graphicspath." } else { "" };
    Ok(format!(
        "% {}\n% Needs \\usepackage{{tikz}}.{raster_note}\n\
         \\begin{{tikzpicture}}[x=1bp,y=1bp,line join=round,inner sep=0,outer sep=0]\n\
         \\useasboundingbox (0,0) rectangle {};\n{body}\\end{{tikzpicture}}%\n",
        escape::one_line(&scene.provenance),
        at((scene.width, 0.0)),
    ))
}

/// Other characters become their code, so that different names stay different.
fn tex_safe_stem(path: &Path) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || c == '-' || c == '_' {
            c.to_string()
        } else {
            format!("-{:x}-", u32::from(c))
        }
    };
    path.file_stem().unwrap_or_default().to_string_lossy().chars().map(safe).collect()
}

fn color((red, green, blue): (u8, u8, u8)) -> String {
    match (red, green, blue) {
        (0, 0, 0) => "black".into(),
        (255, 255, 255) => "white".into(),
        _ => format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}"),
    }
}

fn painted(paint: &Paint) -> String {
    let opacity = if paint.color.alpha < 1.0 {
        format!(",opacity={}", short(paint.color.alpha))
    } else {
        String::new()
    };
    match paint.stroke {
        Some(width) => format!("\\path[draw={},line width={width}bp{opacity}]", color(paint.color.rgb)),
        None => format!("\\path[fill={}{opacity}]", color(paint.color.rgb)),
    }
}
