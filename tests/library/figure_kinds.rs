//! Maps, bars, histograms and strips show the data that they are given.

use crate::support::*;
use crate::svg::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;

const BLUE: &str = "fill=\"#0072b2\"";
const ORANGE: &str = "fill=\"#d55e00\"";

/// The middle of each shape within the axes and its height, if these span so many units.
fn shapes(svg: &str, fill: &str, (across, up): (f64, f64)) -> Vec<[f64; 3]> {
    let measured = |corners: &Vec<(f64, f64)>| {
        let (one, other) = (shares(svg, corners[0]), shares(svg, corners[2]));
        let shape = [
            across * (one.0 + other.0) / 2.0,
            up * (one.1 + other.1) / 2.0,
            up * (one.1 - other.1).abs(),
        ];
        shape.map(|value| (10.0 * value).round() / 10.0)
    };
    paths(svg, fill).iter().map(measured).filter(|shape| shape[1] > 0.0).collect()
}

#[test]
fn a_map_has_a_square_cell_for_each_row() {
    let table = Table::new().with("p", [5, 7, 7]).unwrap().with("q", [-1, -1, 0]).unwrap();
    let table = table
        .with("kind", ["floor", "mex", "floor"])
        .unwrap()
        .with("states", [12, 340, 56])
        .unwrap();
    let svg = plot::map(&table, "p", "q", "kind").unwrap().svg().unwrap();
    assert_eq!(shapes(&svg, BLUE, (3.0, 2.0)), [[0.5, 0.5, 1.0], [2.5, 1.5, 1.0]]);
    assert_eq!(shapes(&svg, ORANGE, (3.0, 2.0)), [[2.5, 0.5, 1.0]]);
    let [left, top, right, bottom] = boxes(&svg)[0];
    assert!(((right - left) / (bottom - top) - 1.5).abs() < 0.01);
    assert_eq!(
        words(&plot::map(&table, "p", "q", "states").unwrap()).join(" "),
        "12 340 56 5 6 7 −1 0 p q states"
    );
    assert!(
        words(&plot::category_map(&table, "p", "q", "states").unwrap())
            .contains(&"states = 56".into())
    );
    let saved =
        Table::parse_csv("p,q,kind\n5.0,-1.0,floor\n7.0,-1.0,mex\n7.0,0.0,floor\n").unwrap();
    assert_eq!(
        paths(&plot::map(&saved, "p", "q", "kind").unwrap().svg().unwrap(), BLUE),
        paths(&svg, BLUE)
    );
    assert_refused(plot::map(&table, "p", "p", "kind"), "rows 2 and 3");
    assert_refused(plot::map(&table.rows(0..0).unwrap(), "p", "q", "kind"), "has 0");
}

#[test]
fn a_histogram_counts_each_value_once() {
    let heights = |values: Vec<f64>, bins: Option<usize>| {
        let figure = plot::histogram(&Table::new().with("v", values).unwrap(), "v", bins).unwrap();
        shapes(&figure.y_range(0, 5).svg().unwrap(), BLUE, (1.0, 5.0))
            .iter()
            .map(|bar| bar[2])
            .collect_vec()
    };
    assert_eq!(heights(vec![1.0, 2.0, 2.0, 4.0, f64::NAN], None), [1.0, 2.0, 1.0]);
    assert_eq!(heights(vec![0.0, 0.1, 0.3, 0.35, 0.4], Some(4)), [1.0, 1.0, 3.0]);
    assert_eq!(heights((1..=6).map(f64::from).collect(), Some(2)), [3.0, 3.0]);
    assert_eq!(heights(vec![0.5; 4], None), [4.0]);
    assert_refused(
        plot::histogram(&Table::new().with("v", [f64::NAN]).unwrap(), "v", None),
        "no numbers",
    );
}

#[test]
fn bars_stand_under_their_own_names_in_each_panel() {
    let table = Table::new()
        .with("kind", ["floor", "mex", "beams", "floor"])
        .unwrap()
        .with("count", [1, 2, 3, 4])
        .unwrap();
    let table = table.with("a", [2, 2, 1, 1]).unwrap();
    let figure =
        plot::panels_by(&table, "a", |rows| plot::bars(rows, "kind", "count", None)).unwrap();
    let svg = figure.clone().y_range(0, 5).columns(1).svg().unwrap();
    let bars = paths(&svg, BLUE)
        .into_iter()
        .map(|corners| (3.0 * shares(&svg, corners[0]).0).floor())
        .collect_vec();
    assert_eq!(bars, [0.0, 1.0, 1.0, 2.0]);
    assert_eq!(shapes(&svg, BLUE, (3.0, 5.0)), [[0.5, 1.5, 3.0], [1.5, 2.0, 4.0]]);
    assert!(words(&figure).join(" ").contains("a = 1 beams floor mex"));
    assert_refused(plot::bars(&table, "kind", "count", None), "rows 1 and 4");
    let grouped = plot::bars(&table, "kind", "count", "a").unwrap().y_range(0, 5).svg().unwrap();
    assert_eq!(shapes(&grouped, ORANGE, (3.0, 5.0)), [[0.7, 0.5, 1.0], [1.7, 1.0, 2.0]]);
}

#[test]
fn strips_show_the_gaps_of_the_floor_formulas() {
    let games = [queen("wythoff"), queen("wythoff:a=2")];
    let gaps = |slope: f64| {
        (0..12).map(move |n| (slope * f64::from(n + 1)).floor() - (slope * f64::from(n)).floor())
    };
    let (golden, root) = ((1.0 + 5f64.sqrt()) / 2.0, 2f64.sqrt());
    // Cells are drawn from the bottom row up.
    let figure = plot::gaps(&games, 13, "x").unwrap();
    assert_eq!(words(&figure)[..24].concat(), gaps(root).chain(gaps(golden)).join(""));
    let long = gaps(root).chain(gaps(golden)).filter(|&gap| gap == 2.0).count();
    assert_eq!(
        paths(&figure.svg().unwrap(), "fill=\"#3e206e\"").len(),
        long + 1,
        "one is in the legend"
    );

    let twenty = (1..=20).map(|a| Queen::wythoff(a).unwrap()).collect_vec();
    let figure = plot::gaps(&twenty, 101, "y").unwrap();
    assert!(
        ["a = 1", "a = 13", "a = 20", "21, 22"]
            .iter()
            .all(|&word| words(&figure).contains(&word.into()))
    );
    assert!(numbers(between(&figure.svg().unwrap(), "height=\"", "mm"))[0] < 100.0);
    assert_refused(plot::gaps(&games, 1, "x"), "two or more rows");
}

#[test]
fn maps_side_by_side_have_one_colour_scale() {
    let table = Table::new()
        .with("p", [0, 1, 0, 1])
        .unwrap()
        .with("v", [0, 5, 5, 10])
        .unwrap()
        .with("a", [1, 1, 2, 2])
        .unwrap();
    let svg =
        plot::panels_by(&table, "a", |rows| plot::map(rows, "p", "p", "v")).unwrap().svg().unwrap();
    let fills =
        svg.lines().filter(|line| line.starts_with("<path d=") && line.contains("Z\" fill=\"#"));
    let fills = fills
        .map(|line| between(line, "fill=\"", "\""))
        .filter(|&fill| fill != "#ffffff")
        .collect_vec();
    assert!(
        fills.len() == 4 && fills[1] == fills[2] && fills.iter().unique().count() == 3,
        "{fills:?}"
    );
}

#[test]
fn gaps_in_a_file_are_left_out_and_huge_values_are_not_misdrawn() {
    let table = Table::parse_csv("x,y,word\n1,2,3\n2,NA,many\n3,10,4\n").unwrap();
    assert_eq!(circles(&plot::scatter(&table, "x", "y", None).unwrap().svg().unwrap()).len(), 2);
    let remarks = plot::bars(&table, "x", "y", None).unwrap().notes().unwrap();
    assert_eq!(remarks, ["rows with no value are left out: 1, from row 2 on"]);
    assert_eq!(plot::scatter(&table, "x", "y", None).unwrap().notes().unwrap(), remarks);
    let pairs = Queen::wythoff(1).unwrap().pairs(200_000).unwrap();
    assert_eq!(plot::scatter(&pairs, "n", "dx", None).unwrap().notes().unwrap(), [""; 0]);
    let at_the_end = Table::parse_csv("a,b,v\n1,1,1\n1,2,\n2,1,4\n2,2,\n").unwrap();
    let remarks = plot::map(&at_the_end, "a", "b", "v").unwrap().notes().unwrap();
    assert_eq!(remarks, ["rows with no value are left out: 2, from row 2 on"]);
    assert_refused(plot::scatter(&table, "x", "word", None), "`many`");
    assert_refused(plot::histogram(&table, "y", None).unwrap().x_log().svg(), "logarithmic x");

    let far = Table::new().with("x", (0..20).map(|n| 10i64.pow(17) + n)).unwrap();
    assert_refused(plot::histogram(&far, "x", None), "too large");
    assert!(plot::scatter(&far, "x", "x", None).unwrap().notes().unwrap()[0].contains("too large"));
}

#[test]
fn the_slope_of_a_few_far_rows_is_that_of_the_whole_list() {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    let rows = (1_000_000..1_000_020).map(|n| (n, (golden * n as f64) as i64));
    let table = Table::new().with("n", rows.clone().map(|row| row.0)).unwrap();
    let table = table
        .with("x", rows.clone().map(|row| row.1))
        .unwrap()
        .with("y", rows.map(|row| row.0 + row.1))
        .unwrap();
    assert!(
        words(&plot::discrepancy(&table, 20).unwrap()).contains(&"α ≈ 1.61803 (fitted)".into())
    );
}

#[test]
fn no_arrow_of_an_automaton_runs_behind_a_state() {
    /// A state has a radius of 8 points, and its own arrows end on its rim.
    const INSIDE: f64 = 7.5;
    let proof = crate::proof::prover("nim+move(abs(i-j)<2 and min(i,j)>=2)").automaton_only();
    let automaton = proof.prove().unwrap().automaton().unwrap();
    for theme in [Theme::Color, Theme::Serif] {
        let svg = plot::automaton(&automaton).unwrap().theme(theme).svg().unwrap();
        let (states, arrows) = (circles(&svg), paths(&svg, "fill=\"none\""));
        assert!(states.len() >= automaton.states() && arrows.len() >= automaton.states());
        for (x, y) in arrows.into_iter().flatten() {
            assert!(states.iter().all(|state| (state.0 - x).hypot(state.1 - y) > INSIDE));
        }
    }
}

#[test]
fn the_histograms_of_panels_have_the_same_bins() {
    let drawn = |values: [f64; 4]| {
        let table = Table::new().with("g", [1, 1, 2, 2]).unwrap().with("v", values).unwrap();
        let figure = plot::panels_by(&table, "g", |rows| plot::histogram(rows, "v", 2));
        figure.unwrap().svg().unwrap()
    };
    // The bins part at 5, so it makes no difference where below that the first panel's values lie.
    assert_eq!(drawn([0.5, 1.5, 0.0, 10.0]), drawn([2.5, 4.5, 0.0, 10.0]));
}

#[test]
fn a_comparison_with_no_difference_still_says_what_it_shows() {
    let figure = plot::compare(&queen("wythoff"), &queen("wythoff+leap:1,3"), 12).unwrap();
    assert!(figure.svg().unwrap().contains("P-position of both"));
}
