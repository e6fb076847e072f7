//! From what a mark means to its colour.

use super::marker::Marker;
use crate::error::named_variants;
use plotters::style::colors::colormaps::ViridisRGB;
use plotters::style::{BLACK, RGBColor, WHITE};

/// A figure's colours and type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Colours that colour-blind readers can tell apart.
    #[default]
    Color,
    /// Black, white and greys; series differ in their marks and dashes.
    Print,
    /// The same colours as `Color`, with text in New Computer Modern to match a paper in LaTeX.
    Serif,
}

named_variants!(Theme, "theme", { Color => "color", Print => "print", Serif => "serif" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// For a series that also has a shape or a dash.
    Series(usize),
    /// For a series or category that only its colour tells from the others.
    Fill(usize),
    Win,
    Loss,
    Draw,
    /// What that player wins, whoever starts.
    Left,
    Right,
    /// The squares of a board that a list says nothing of.
    Unlisted,
    /// What stands out on a board: the lines between squares, and a queen's reach.
    OnBoard,
    Black,
    White,
    Faint,
    Highlight,
    /// A place from 0 to 1 on a colour scale.
    Shade(Scale, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    Values,
    Wins,
    Losses,
    Gaps,
}

/// The palette of Okabe and Ito, without its yellow, which is too pale on paper.
pub(crate) const SERIES: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    BLACK,
];
const PURPLE: RGBColor = RGBColor(91, 58, 142);
const PINK: RGBColor = RGBColor(246, 168, 200);
/// These two are tints and shades of a board's purple and pink.
const WINS: [RGBColor; 4] =
    [RGBColor(205, 190, 234), RGBColor(146, 120, 196), PURPLE, RGBColor(36, 12, 64)];
const LOSSES: [RGBColor; 4] =
    [RGBColor(253, 226, 237), PINK, RGBColor(226, 104, 155), RGBColor(172, 38, 94)];
/// This scale turns in hue as it darkens, so that near steps differ in both.
const GAPS: [RGBColor; 4] = [
    RGBColor(250, 233, 200),
    RGBColor(242, 156, 92),
    RGBColor(190, 66, 116),
    RGBColor(62, 32, 110),
];

/// What a user chose for one panel.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Look {
    pub colors: Vec<RGBColor>,
    pub markers: Vec<Marker>,
    /// The width of a mark, in points.
    pub marker_size: Option<f64>,
    pub is_light: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Palette<'a> {
    pub is_print: bool,
    pub look: &'a Look,
    /// How many fills share the greys of the print theme.
    pub fills: usize,
    /// Whether white means that a square is not coloured yet, so that a light win needs a tint.
    pub has_blanks: bool,
}

fn grey(level: u8) -> RGBColor {
    RGBColor(level, level, level)
}

impl Palette<'_> {
    pub fn color(&self, ink: Ink) -> RGBColor {
        let themed = |color, print| if self.is_print { print } else { color };
        let (chosen, is_light) = (&self.look.colors[..], self.look.is_light);
        match (ink, chosen) {
            (Ink::Series(index) | Ink::Fill(index), [_, ..]) => chosen[index % chosen.len()],
            (Ink::Win, &[chosen, ..]) | (Ink::Loss, &[_, chosen, ..]) => chosen,
            (Ink::Left, &[_, _, chosen, ..]) | (Ink::Right, &[_, _, _, chosen, ..]) => chosen,
            (Ink::Shade(Scale::Values | Scale::Gaps, at), [_, _, ..]) => along(chosen, at),
            (Ink::Shade(Scale::Wins, at), &[chosen, ..])
            | (Ink::Shade(Scale::Losses, at), &[_, chosen, ..]) => {
                along(&[blend(chosen, WHITE, 0.7), chosen, blend(chosen, BLACK, 0.6)], at)
            }
            (Ink::Series(index), _) => themed(SERIES[index % SERIES.len()], BLACK),
            // A histogram in black would be heavy.
            (Ink::Fill(_), _) if self.fills == 0 => themed(fill(0), grey(110)),
            (Ink::Fill(index), _) => {
                let share = index as f64 / self.fills.saturating_sub(1).max(1) as f64;
                themed(
                    fill(index),
                    blend(grey(30), grey(if self.fills > 2 { 200 } else { 165 }), share),
                )
            }
            (Ink::Win, _) if is_light && self.has_blanks => {
                themed(RGBColor(226, 219, 240), grey(225))
            }
            (Ink::Win, _) if is_light => WHITE,
            (Ink::Win, _) => themed(PURPLE, grey(205)),
            (Ink::Loss, _) => themed(if is_light { RGBColor(214, 62, 130) } else { PINK }, BLACK),
            // Left is blue and Right is red, as in Winning Ways.
            (Ink::Left, _) => themed(SERIES[5], grey(if is_light { 205 } else { 242 })),
            (Ink::Right, _) => themed(if is_light { SERIES[4] } else { SERIES[1] }, grey(115)),
            (Ink::Unlisted, _) => grey(if is_light { 235 } else { 150 }),
            (Ink::OnBoard, _) if is_light => grey(195),
            (Ink::Draw | Ink::White | Ink::OnBoard, _) => WHITE,
            (Ink::Black, _) => BLACK,
            (Ink::Faint, _) => grey(150),
            (Ink::Highlight, _) => themed(RGBColor(255, 214, 64), WHITE),
            // Zeros are black and lie among the small values, so those are the lightest.
            (Ink::Shade(Scale::Values, at), _) => {
                themed(ViridisRGB::get_color(at), blend(grey(246), grey(105), at))
            }
            (Ink::Shade(Scale::Wins, at), _) => {
                themed(along(&WINS, at), blend(grey(232), grey(140), at))
            }
            (Ink::Shade(Scale::Losses, at), _) => {
                themed(along(&LOSSES, at), blend(grey(105), BLACK, at))
            }
            (Ink::Shade(Scale::Gaps, at), _) => {
                themed(along(&GAPS, at), blend(grey(230), BLACK, at))
            }
        }
    }

    /// Black or white, whichever reads better on this ink.
    pub fn contrasting(&self, ink: Ink) -> RGBColor {
        let RGBColor(red, green, blue) = self.color(ink);
        let brightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
        if brightness > 120.0 { BLACK } else { WHITE }
    }

    /// Series differ in shape as well as colour, and without colour every other one is hollow.
    pub fn marker(&self, series: usize) -> Marker {
        match &self.look.markers[..] {
            [] if self.is_print => Marker::nth(series, series % 2 == 1),
            [] => Marker::nth(series, series / Marker::SHAPES % 2 == 1),
            chosen => chosen[series % chosen.len()],
        }
    }
}

/// After the first round of the palette, its colours come again lighter and darker.
fn fill(index: usize) -> RGBColor {
    const ROUNDS: [(RGBColor, f64); 5] = [
        (WHITE, 0.0),
        (WHITE, 0.55),
        (RGBColor(50, 50, 50), 0.6),
        (WHITE, 0.8),
        (RGBColor(128, 128, 128), 0.6),
    ];
    let (toward, share) = ROUNDS[index / SERIES.len() % ROUNDS.len()];
    blend(SERIES[index % SERIES.len()], toward, share)
}

/// A place from 0 to 1 on the scale through two or more colours.
fn along(colors: &[RGBColor], at: f64) -> RGBColor {
    let place = at * (colors.len() - 1) as f64;
    let below = (place as usize).min(colors.len() - 2);
    blend(colors[below], colors[below + 1], place - below as f64)
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| {
        (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u8
    };
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
