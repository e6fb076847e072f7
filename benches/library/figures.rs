use crate::measure::{faster, size, timed};
use mexlab::plotters::prelude::*;
use mexlab::prelude::*;

const SIDE: i64 = 4096;

/// The bytes of plotters' own SVG, with one element for each mark. The data are ready beforehand.
fn one_by_one(
    corner: (i64, i64),
    as_cells: bool,
    marks: impl Iterator<Item = ((i64, i64), RGBColor)>,
) -> usize {
    let mut svg = String::new();
    {
        let root = SVGBackend::with_string(&mut svg, (SIDE as u32, SIDE as u32)).into_drawing_area();
        let mut chart = ChartBuilder::on(&root).build_cartesian_2d(0..corner.0, 0..corner.1).unwrap();
        if as_cells {
            chart
                .draw_series(
                    marks.map(|((x, y), color)| Rectangle::new([(x, y), (x + 1, y + 1)], color.filled())),
                )
                .unwrap();
        } else {
            chart.draw_series(marks.map(|(at, color)| Circle::new(at, 1, color.filled()))).unwrap();
        }
        root.present().unwrap();
    }
    svg.len()
}

fn against(what: &str, figure: impl Fn() -> Figure, baseline: impl Fn() -> usize) {
    let ((svg, ours), (bytes, theirs)) = (timed(3, || figure().svg().unwrap()), timed(1, baseline));
    assert!(svg.contains("<image") && bytes > 10 * svg.len());
    faster(what, ours, theirs, 10.0);
    let largest =
        [svg.len(), figure().pdf().unwrap().len(), figure().png().unwrap().len()].into_iter().max().unwrap();
    size("  the largest of SVG, PDF and PNG", largest, 2.0);
}

pub fn run() {
    let game = Queen::wythoff(1).unwrap();
    let grid = game.grundy(SIDE as usize).unwrap();
    let cells = |color: fn(i64) -> RGBColor| {
        one_by_one((SIDE, SIDE), true, grid.iter().map(|(s, value)| ((s.x, s.y), color(value))))
    };
    against(
        "board of 4096",
        || plot::board(&game, SIDE as usize).unwrap(),
        || cells(|value| if value == 0 { RED } else { BLUE }),
    );
    against(
        "heat map of 4096",
        || plot::grid(&grid).unwrap(),
        || cells(|value| RGBColor((value / 32) as u8, 0, 0)),
    );

    let gdwn = Queen::gdwn(1, 2).unwrap().pairs(Selection::count(1_000_000).all()).unwrap();
    let table = gdwn.table().unwrap().select(&["x", "y"]).unwrap();
    let points =
        || one_by_one((1_000_000, 2_300_000), false, gdwn.iter().map(|pair| ((pair.x, pair.y), BLUE)));
    against("scatter of 10⁶ points", || plot::scatter(&table, "x", "y", None).unwrap(), points);
}
