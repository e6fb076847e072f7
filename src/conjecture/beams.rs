use crate::sequence::Pair;
use std::fmt;

/// A line through home near which many P-positions lie. It is an estimate, not a formula.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// y/x, by least squares.
    pub slope: f64,
    /// The share of the points that belong to it.
    pub share: f64,
    /// The largest vertical distance of one of them from the line.
    pub stray: f64,
}

/// The beams of the later half of the rows, the flattest first: groups of at least 3% of those
/// rows whose ratios y/x lie close together. Points that fill the plane have none.
pub fn beams(pairs: &[Pair]) -> Vec<Beam> {
    const GAP: f64 = 1.04;
    const WIDEST: f64 = 1.25;
    let later = pairs[pairs.len() / 2..].iter().filter(|pair| pair.x > 0 && pair.y > 0);
    let mut points: Vec<(f64, f64, f64)> =
        later.map(|p| (p.y as f64 / p.x as f64, p.x as f64, p.y as f64)).collect();
    points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let beam = |group: &[(f64, f64, f64)]| {
        let share = group.len() as f64 / points.len() as f64;
        let is_narrow = group[group.len() - 1].0 < WIDEST * group[0].0;
        let slope = group.iter().map(|(_, x, y)| x * y).sum::<f64>()
            / group.iter().map(|(_, x, _)| x * x).sum::<f64>();
        let stray = group.iter().map(|(_, x, y)| (y - slope * x).abs()).fold(0.0, f64::max);
        (is_narrow && share >= 0.03 && group.len() >= 6).then_some(Beam { slope, share, stray })
    };
    points.chunk_by(|a, b| b.0 < GAP * a.0).filter_map(beam).collect()
}

impl fmt::Display for Beam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "y ≈ {:.4}x for {:.0}% of the points, within {:.1}",
            self.slope,
            100.0 * self.share,
            self.stray
        )
    }
}
