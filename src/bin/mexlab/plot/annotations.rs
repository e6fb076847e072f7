//! The options of `mexlab plot` that annotate a figure. Each is numbers, and perhaps `=` and a
//! label.

use crate::expression::real;
use crate::labels::label;
use itertools::Itertools;
use mexlab::figure::Figure;
use mexlab::figure::plot::Annotation;

#[derive(Clone)]
struct Spot<const COUNT: usize> {
    numbers: [f64; COUNT],
    text: String,
}

fn spot<const COUNT: usize>(text: &str) -> Result<Spot<COUNT>, String> {
    let (numbers, text) = text.split_once('=').unwrap_or((text, ""));
    let numbers: Vec<f64> = numbers.replace("..", ",").split(',').map(real).try_collect()?;
    let wrong_count = |_| format!("it takes {COUNT} number(s), and then = and a label");
    Ok(Spot { numbers: numbers.try_into().map_err(wrong_count)?, text: text.into() })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Annotations (each may be given several times)")]
pub struct Annotations {
    /// Text at a point
    #[arg(long, value_name = "X,Y=TEXT", value_parser = spot::<2>, allow_hyphen_values = true)]
    text: Vec<Spot<2>>,
    /// A ring around a point
    #[arg(long, value_name = "X,Y[=TEXT]", value_parser = spot::<2>, allow_hyphen_values = true)]
    point: Vec<Spot<2>>,
    /// An arrow from the first point to the second
    #[arg(
        long,
        value_name = "X,Y,X,Y[=TEXT]",
        value_parser = spot::<4>,
        allow_hyphen_values = true
    )]
    arrow: Vec<Spot<4>>,
    /// The line y = Ax + B
    #[arg(long, value_name = "A,B[=TEXT]", value_parser = spot::<2>, allow_hyphen_values = true)]
    line: Vec<Spot<2>>,
    /// A vertical line
    #[arg(long, value_name = "X[=TEXT]", value_parser = spot::<1>, allow_hyphen_values = true)]
    x_line: Vec<Spot<1>>,
    /// A horizontal line
    #[arg(long, value_name = "Y[=TEXT]", value_parser = spot::<1>, allow_hyphen_values = true)]
    y_line: Vec<Spot<1>>,
    /// The band B ≤ y − Ax ≤ C
    #[arg(long, value_name = "A,B..C[=TEXT]", value_parser = spot::<3>, allow_hyphen_values = true)]
    band: Vec<Spot<3>>,
    /// The band A ≤ x ≤ B
    #[arg(long, value_name = "A..B[=TEXT]", value_parser = spot::<2>, allow_hyphen_values = true)]
    x_band: Vec<Spot<2>>,
    /// The band A ≤ y ≤ B
    #[arg(long, value_name = "A..B[=TEXT]", value_parser = spot::<2>, allow_hyphen_values = true)]
    y_band: Vec<Spot<2>>,
}

fn made<const COUNT: usize>(
    spots: &[Spot<COUNT>],
    make: fn([f64; COUNT]) -> Annotation,
) -> Vec<(Annotation, &String)> {
    spots.iter().map(|spot| (make(spot.numbers), &spot.text)).collect()
}

impl Annotations {
    fn all(&self) -> Vec<(Annotation, &String)> {
        [
            made(&self.band, |[slope, low, high]| Annotation::band(slope, low, high)),
            made(&self.x_band, |[low, high]| Annotation::x_band(low, high)),
            made(&self.y_band, |[low, high]| Annotation::y_band(low, high)),
            made(&self.line, |[slope, intercept]| Annotation::line(slope, intercept)),
            made(&self.x_line, |[x]| Annotation::x_line(x)),
            made(&self.y_line, |[y]| Annotation::y_line(y)),
            made(&self.arrow, |[x, y, to_x, to_y]| Annotation::arrow((x, y), (to_x, to_y))),
            made(&self.point, |[x, y]| Annotation::point((x, y))),
            made(&self.text, |[x, y]| Annotation::text((x, y), "")),
        ]
        .concat()
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.all().into_iter().map(|(_, text)| text)
    }

    pub fn apply(&self, mut figure: Figure, reads_math: bool) -> mexlab::Result<Figure> {
        for (annotation, text) in self.all() {
            figure = figure.annotate(annotation.label(label(text, reads_math)?));
        }
        Ok(figure)
    }
}
