//! TikZ, whose text takes the paper's own font.
//!
//! TeX holds a whole page in a memory of fixed size, and each path costs far more of it than a
//! point does. So neighbouring shapes of one colour share a path.

use super::short;
use crate::Result;
use crate::figure::panel::Point;
use crate::figure::scene::{Caption, Item, Paint, Scene};
use crate::file::Draft;
use crate::text::escape;
use crate::text::latex::Needs;
use crate::text::typeset::Family;
use itertools::Itertools;
use std::path::Path;

/// TeX reads a path in time that grows with its square.
const MOST_SHAPES_IN_A_PATH: usize = 40;
const MOST_POINTS_IN_A_PATH: usize = 200;
/// With more circles than this, a filled one is written as a dot: a line with round ends and next
/// to no length.
const MANY_CIRCLES: usize = 300;
/// What things take of pdflatex's main memory, in words, as measured with TeX Live 2022.
const FREE_MEMORY: usize = 3_000_000;
const WORDS_FOR_A_PATH: usize = 100;
const WORDS_FOR_A_POINT: usize = 20;
const WORDS_FOR_A_NODE: usize = 150;
const POINTS_IN_A_CIRCLE: usize = 11;
/// A picture gets a remark if fewer than this many like it fit in that memory.
const ENOUGH_PICTURES: usize = 4;

struct Picture {
    height: f64,
    has_dots: bool,
    body: String,
    needs: Needs,
    /// The options and the shapes of the path that is not written yet.
    open: Option<(String, Vec<String>)>,
    open_points: usize,
    words: usize,
}

/// Adds a PNG for each raster layer to `rasters`. They belong beside `path`.
pub fn write(
    scene: &Scene,
    path: &Path,
    rasters: &mut Vec<Draft>,
    remarks: &mut Vec<String>,
) -> Result<String> {
    let circles = scene.items.iter().filter(|item| matches!(item, Item::Circle { .. })).count();
    let mut picture = Picture {
        height: scene.height,
        has_dots: circles > MANY_CIRCLES,
        body: String::new(),
        needs: Needs::default(),
        open: None,
        open_points: 0,
        words: 0,
    };
    picture.needs.add(["{tikz}"]);
    for item in &scene.items {
        match item {
            Item::Path { points, closed, paint } => picture.polygon(points, *closed, paint),
            &Item::Circle { center, radius, paint } => picture.circle(center, radius, paint),
            Item::Text(caption) => picture.text(caption)?,
            Item::Image { area, raster } => {
                let name = format!("{}-raster{}.png", tex_safe_stem(path), rasters.len() + 1);
                let (width, height) = (short(area.width), short(area.height));
                let graphic =
                    format!("\\includegraphics[width={width}bp,height={height}bp]{{{name}}}");
                picture.node("anchor=north west", (area.left, area.top), &graphic);
                rasters.push(Draft::new(name, raster.png()?));
            }
        }
    }
    picture.close_path();
    let weight = picture.weight_remark();
    let mut comments = picture.needs.comment();
    comments.extend(weight.iter().map(|remark| format!("% Warning: {remark}.\n")));
    if !rasters.is_empty() {
        comments += "% The PNG files beside it must be on \\graphicspath.\n";
    }
    remarks.extend(picture.needs.remark().into_iter().chain(weight));
    Ok(format!(
        "% {}\n{comments}\\begin{{tikzpicture}}[x=1bp,y=1bp,line join=round,inner sep=0,outer \
         sep=0]\n\\useasboundingbox (0,0) rectangle {};\n{}\\end{{tikzpicture}}%\n",
        escape::one_line(&scene.provenance),
        picture.at((scene.width, 0.0)),
        picture.body,
    ))
}

impl Picture {
    fn at(&self, (x, y): Point) -> String {
        format!("({},{})", short(x), short(self.height - y))
    }

    fn polygon(&mut self, points: &[Point], closed: bool, paint: &Paint) {
        let mut corners = points.iter().map(|&point| self.at(point)).collect_vec();
        // Filled shapes that run opposite ways round would cancel where they overlap.
        let area: f64 =
            points.iter().circular_tuple_windows().map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum();
        if paint.stroke.is_none() && area < 0.0 {
            corners.reverse();
        }
        let shape = corners.join("--") + if closed { "--cycle" } else { "" };
        self.shape(options(paint), paint, shape, points.len());
    }

    fn circle(&mut self, center: Point, radius: f64, paint: Paint) {
        if self.has_dots && paint.stroke.is_none() {
            let options =
                options(&Paint { stroke: Some(short(2.0 * radius)), ..paint }) + ",line cap=round";
            let shape = format!("{}--{}", self.at(center), self.at((center.0 + 0.01, center.1)));
            return self.shape(options, &paint, shape, 2);
        }
        let shape = format!("{} circle[radius={radius}]", self.at(center));
        self.shape(options(&paint), &paint, shape, POINTS_IN_A_CIRCLE);
    }

    /// Translucent shapes stay apart, so that they darken where they overlap.
    fn shape(&mut self, options: String, paint: &Paint, shape: String, points: usize) {
        let has_room = self
            .open
            .as_ref()
            .is_some_and(|open| open.0 == options && open.1.len() < MOST_SHAPES_IN_A_PATH);
        if !has_room || paint.color.alpha < 1.0 || self.open_points + points > MOST_POINTS_IN_A_PATH
        {
            self.close_path();
        }
        self.open.get_or_insert((options, Vec::new())).1.push(shape);
        self.open_points += points;
    }

    fn close_path(&mut self) {
        if let Some((options, shapes)) = self.open.take() {
            self.body += &format!("\\path[{options}] {};\n", shapes.join(" "));
            self.words +=
                WORDS_FOR_A_PATH + WORDS_FOR_A_POINT * std::mem::take(&mut self.open_points);
        }
    }

    fn node(&mut self, options: &str, at: Point, content: &str) {
        self.close_path();
        self.body += &format!("\\node[{options}] at {} {{{content}}};\n", self.at(at));
        self.words += WORDS_FOR_A_NODE;
    }

    fn text(&mut self, caption: &Caption) -> Result<()> {
        // Computer Modern comes only in whole sizes of TeX's points, which are 0.4% smaller.
        let options = format!(
            "anchor={},rotate={},text={},font=\\fontsize{{{size}}}{{{size}}}\\selectfont{}{}",
            ["base west", "base", "base east"][(caption.anchor * 2.0) as usize],
            90 * u32::from(caption.turns),
            color((caption.color.0, caption.color.1, caption.color.2)),
            if caption.font.is_bold { "\\bfseries" } else { "" },
            if caption.font.family == Family::Mono { "\\ttfamily" } else { "" },
            size = caption.font.size.floor(),
        );
        let latex = caption.label.latex(&mut self.needs)?;
        self.node(&options, caption.at, &latex);
        Ok(())
    }

    fn weight_remark(&self) -> Option<String> {
        match FREE_MEMORY / self.words.max(1) {
            ENOUGH_PICTURES.. => None,
            0 => Some("pdflatex may not have the memory for this picture; save it as PDF".into()),
            fitting => Some(format!(
                "pdflatex has memory for only about {fitting} such pictures that wait for their \
                 page; a PDF takes no memory"
            )),
        }
    }
}

/// Other characters become their code, so that different names stay different.
pub fn tex_safe_stem(path: &Path) -> String {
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

fn options(paint: &Paint) -> String {
    let opacity = if paint.color.alpha < 1.0 {
        format!(",opacity={}", short(paint.color.alpha))
    } else {
        String::new()
    };
    match paint.stroke {
        Some(width) => format!("draw={},line width={width}bp{opacity}", color(paint.color.rgb)),
        None => format!("fill={}{opacity}", color(paint.color.rgb)),
    }
}
