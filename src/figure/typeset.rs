//! From a label to positioned glyphs of the bundled fonts.

use crate::error::{excerpt, invalid};
use crate::{Label, Result};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use std::sync::LazyLock;
use unicode_bidi::ParagraphBidiInfo;

/// No text is smaller, in points.
pub(super) const SMALL: f64 = 7.0;
pub(super) const NORMAL: f64 = 8.5;
/// The height of a digit, and the distance between lines, as shares of the font size.
pub(super) const CAP_HEIGHT: f64 = 0.73;
pub(super) const LEADING: f64 = 1.3;
pub(super) const UNITS_PER_EM: f64 = 2048.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Font {
    Regular,
    Oblique,
    Bold,
}

impl Font {
    pub fn bytes(self) -> &'static [u8] {
        match self {
            Font::Regular => dejavu::sans::regular(),
            Font::Oblique => dejavu::sans::oblique(),
            Font::Bold => dejavu::sans::bold(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 3]> = LazyLock::new(|| {
            [Font::Regular, Font::Oblique, Font::Bold]
                .map(|font| Face::from_slice(font.bytes(), 0).expect("a bundled font"))
        });
        &FACES[self as usize]
    }

    pub fn outline(self, glyph: u16, builder: &mut dyn OutlineBuilder) {
        self.face().outline_glyph(GlyphId(glyph), builder);
    }
}

/// A glyph, placed in points from the start of the baseline, with y upwards.
pub(super) struct Glyph {
    pub font: Font,
    pub id: u16,
    pub x: f64,
    pub y: f64,
    pub size: f64,
    /// The characters that it stands for.
    pub text: String,
}

pub(super) struct SetLine {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

impl SetLine {
    /// Refuses a line that would show an empty box in place of a character.
    pub fn complete(self, label: &Label) -> Result<SetLine> {
        match self.glyphs.iter().find(|glyph| glyph.id == 0) {
            Some(missing) => Err(invalid!(
                "the figure's font has no `{}` for `{}`; reword it, or save as .tex to use the paper's font",
                missing.text,
                excerpt(&label.plain())
            )),
            None => Ok(self),
        }
    }
}

pub(super) fn set(label: &Label, size: f64, bold: bool) -> SetLine {
    let mut line = SetLine { glyphs: Vec::new(), width: 0.0 };
    for run in label.runs() {
        let font = if bold {
            Font::Bold
        } else if run.italic {
            Font::Oblique
        } else {
            Font::Regular
        };
        let rise = f64::from(run.level) * size * if run.level < 0 { 0.2 } else { 0.36 };
        let size = if run.level == 0 { size } else { (0.75 * size).max(SMALL) };
        let scale = size / UNITS_PER_EM;
        let bidi = ParagraphBidiInfo::new(&run.text, None);
        let (levels, stretches) = bidi.visual_runs(0..run.text.len());
        for stretch in stretches {
            let text = &run.text[stretch.clone()];
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(text);
            buffer.set_direction(if levels[stretch.start].is_rtl() {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            let shaped = rustybuzz::shape(font.face(), &[], buffer);
            let mut clusters: Vec<usize> =
                shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
            clusters.sort_unstable();
            for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                let start = info.cluster as usize;
                let end = clusters
                    .get(clusters.partition_point(|&other| other <= start))
                    .map_or(text.len(), |&end| end);
                let (x, y) = (
                    line.width + f64::from(place.x_offset) * scale,
                    rise + f64::from(place.y_offset) * scale,
                );
                line.glyphs.push(Glyph {
                    font,
                    id: info.glyph_id as u16,
                    x,
                    y,
                    size,
                    text: text[start..end].into(),
                });
                line.width += f64::from(place.x_advance) * scale;
            }
        }
    }
    line
}

pub(super) fn width(label: &Label, size: f64) -> f64 {
    set(label, size, false).width
}

/// Breaks a label into lines no wider than `room`: between words, and within one if it must.
pub(super) fn wrap(label: &Label, size: f64, room: f64) -> Result<Vec<Label>> {
    const MOST_LINES: usize = 12;
    let split_if_wide =
        |word: Label| if width(&word, size) > room { word.pieces(|_| true) } else { vec![word] };
    let mut lines: Vec<Label> = Vec::new();
    for piece in label.pieces(|c| c == ' ' || c == '+').into_iter().flat_map(split_if_wide) {
        let joined = lines.last().map(|line| line.clone().then(piece.clone()));
        match joined.filter(|joined| width(joined, size) <= room) {
            Some(joined) => *lines.last_mut().expect("it was joined to one") = joined,
            None if lines.len() < MOST_LINES && width(&piece, size) <= room => lines.push(piece),
            None => {
                return Err(invalid!(
                    "`{}` does not fit; shorten it or enlarge the figure",
                    excerpt(&label.plain())
                ));
            }
        }
    }
    Ok(lines)
}
