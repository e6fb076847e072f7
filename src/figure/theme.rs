//! From what a mark means to its colour.

use crate::error::named_variants;
use plotters::style::colors::colormaps::ViridisRGB;
use plotters::style::{BLACK, RGBColor, WHITE};

/// A figure's set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Colours that colour-blind readers can tell apart.
    #[default]
    Color,
    /// Black, white and greys; series differ in their marks and dashes.
    Print,
}

named_variants!(Theme, "theme", { Color => "color", Print => "print" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    Series(usize),
    Win,
    Loss,
    Draw,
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
}

/// The palette of Okabe and Ito, without its yellow, which is too pale on paper.
const SERIES: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    BLACK,
];

#[derive(Clone, Copy)]
pub(super) struct Palette<'a> {
    pub theme: Theme,
    pub chosen: &'a [RGBColor],
}

impl Palette<'_> {
    pub fn color(&self, ink: Ink) -> RGBColor {
        let grey = |level: u8| RGBColor(level, level, level);
        let themed = |color, print| if self.theme == Theme::Print { print } else { color };
        match (ink, self.chosen) {
            (Ink::Series(index), [_, ..]) => self.chosen[index % self.chosen.len()],
            (Ink::Win, &[chosen, ..]) | (Ink::Loss, &[_, chosen, ..]) => chosen,
            (Ink::Shade(Scale::Values, at), [_, _, ..]) => {
                let place = at * (self.chosen.len() - 1) as f64;
                let below = (place as usize).min(self.chosen.len() - 2);
                blend(self.chosen[below], self.chosen[below + 1], place - below as f64)
            }
            (Ink::Series(index), _) => themed(SERIES[index % SERIES.len()], BLACK),
            (Ink::Win, _) => themed(RGBColor(91, 58, 142), grey(205)),
            (Ink::Loss, _) => themed(RGBColor(246, 168, 200), BLACK),
            (Ink::Draw | Ink::White, _) => WHITE,
            (Ink::Black, _) => BLACK,
            (Ink::Faint, _) => grey(150),
            (Ink::Highlight, _) => themed(RGBColor(255, 214, 64), WHITE),
            (Ink::Shade(Scale::Values, at), _) => {
                themed(ViridisRGB::get_color(at), blend(grey(90), WHITE, at))
            }
            (Ink::Shade(Scale::Wins, at), _) => {
                blend(self.color(Ink::Win), themed(grey(20), grey(140)), 0.8 * at)
            }
            (Ink::Shade(Scale::Losses, at), _) => {
                blend(self.color(Ink::Loss), themed(RGBColor(222, 84, 140), grey(100)), at)
            }
        }
    }

    /// Black or white, whichever reads better on this ink.
    pub fn contrasting(&self, ink: Ink) -> RGBColor {
        let RGBColor(red, green, blue) = self.color(ink);
        let brightness = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue);
        if brightness > 120.0 { BLACK } else { WHITE }
    }
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
