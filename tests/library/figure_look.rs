//! Axes, annotations, legends, panels and type.

use crate::support::*;
use crate::svg::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use mexlab::itertools::Itertools;
use mexlab::plotters::prelude::*;
use mexlab::prelude::*;
use plot::{Annotation, Marker, Place};

fn points(x: &[f64], y: &[f64]) -> Table {
    Table::new().with("x", x.to_vec()).unwrap().with("y", y.to_vec()).unwrap()
}

/// Axes from 0 to 2, with marks in two corners.
fn square() -> Figure {
    plot::scatter(&points(&[0.0, 2.0], &[0.0, 2.0]), "x", "y", None)
        .unwrap()
        .x_range(0, 2)
        .y_range(0, 2)
}

#[track_caller]
fn assert_at(svg: &str, found: &[(f64, f64)], expected: &[(f64, f64)]) {
    let found = found.iter().map(|&point| shares(svg, point)).collect_vec();
    let is_near =
        |(one, other): (&(f64, f64), &(f64, f64))| (one.0 - other.0).hypot(one.1 - other.1) < 0.004;
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?}");
}

const RED_LINE: &str = "stroke=\"#ff0000\"";

#[test]
fn a_drawing_is_cut_off_at_the_axes_and_not_bent() {
    let svg = square()
        .draw(|chart| {
            chart.draw_series([PathElement::new(vec![(0.0, 0.0), (1.0, 4.0), (2.0, 0.0)], RED)])?;
            chart.draw_series([
                EmptyElement::at((1.0, 9.0)) + Circle::new((0, 100), pt(2.0), GREEN.filled())
            ])?;
            chart.plotting_area().draw(&Text::new("outside", (3.0, 1.0), ("serif", pt(8.0))))?;
            Ok(())
        })
        .svg()
        .unwrap();
    assert_at(
        &svg,
        &paths(&svg, RED_LINE).concat(),
        &[(0.0, 0.0), (0.25, 1.0), (0.75, 1.0), (1.0, 0.0)],
    );
    assert!(!svg.contains("#00ff00") && !svg.contains("outside"));
}

#[test]
fn a_drawing_with_a_mesh_is_cut_off_too() {
    let figure = square().draw(|chart| {
        chart.configure_mesh().bold_line_style(BLUE).max_light_lines(3).draw()?;
        chart.draw_series([PathElement::new(vec![(0.0, 0.0), (1.0, 4.0), (2.0, 0.0)], RED)])?;
        chart.draw_series([Circle::new((1.0, 9.0), pt(2.0), GREEN.filled())])?;
        Ok(())
    });
    let svg = figure.svg().unwrap();
    let line = paths(&svg, RED_LINE).concat();
    assert_at(&svg, &line, &[(0.0, 0.0), (0.25, 1.0), (0.75, 1.0), (1.0, 0.0)]);
    assert!(!svg.contains("#00ff00"));
    assert!(paths(&svg, "stroke=\"#0000ff\"").len() > 10, "the mesh is that of the true chart");
}

#[test]
fn a_drawing_still_knows_the_extent_of_its_chart() {
    let figure = square().draw(|chart| {
        let (left, right) = (chart.x_range().start, chart.x_range().end);
        chart.draw_series([PathElement::new(vec![(left, 1.0), (right, 2.0)], RED)])?;
        chart.draw_series([PathElement::new(vec![(0.0, 0.0), (1.0, 4.0)], BLUE)])?.label("mine");
        chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft).draw()?;
        Ok(())
    });
    let svg = figure.svg().unwrap();
    assert_at(&svg, &paths(&svg, RED_LINE).concat(), &[(0.0, 0.5), (1.0, 1.0)]);
    assert_at(&svg, &paths(&svg, "stroke=\"#0000ff\"").concat(), &[(0.0, 0.0), (0.25, 1.0)]);
    assert!(svg.contains(">mine<"));
}

#[test]
fn annotations_lie_in_the_datas_coordinates() {
    let with = |annotation: Annotation| square().annotate(annotation.color(RED)).svg().unwrap();
    let line = with(Annotation::line(4, -2));
    assert_at(&line, &paths(&line, RED_LINE).concat(), &[(0.25, 0.0), (0.5, 1.0)]);
    let band = with(Annotation::y_band(1.5, 7));
    let corners = paths(&band, "fill=\"#ff0000\"")
        .concat()
        .into_iter()
        .sorted_by(|a, b| a.partial_cmp(b).unwrap());
    assert_at(&band, &corners.collect_vec(), &[(0.0, 1.0), (0.0, 0.75), (1.0, 1.0), (1.0, 0.75)]);
    let ring = with(Annotation::point((0.5, 1)));
    assert_at(&ring, &circles(&ring)[2..], &[(0.25, 0.5)]);
    let arrow = with(Annotation::arrow((1, 1), (1, 5)));
    assert!(paths(&arrow, "fill=\"#ff0000\"").is_empty(), "its head is outside");

    let cornered = with(Annotation::text((2, 2), "in the corner"));
    let [left, top, right, _] =
        texts(&cornered).into_iter().find(|text| text.content == "in the corner").unwrap().bounds;
    assert!(shares(&cornered, (right, top)).0 < 1.0 && shares(&cornered, (left, top)).1 < 1.0);
    let near = square()
        .annotate(Annotation::x_line(1).label("first"))
        .annotate(Annotation::x_line(1.01).label("second"));
    assert_legible("labels", &near.svg().unwrap());
    let lost = square()
        .annotate(Annotation::text((3, 1), "lost"))
        .annotate(Annotation::x_band(f64::NAN, 1));
    assert_eq!(
        lost.notes().unwrap(),
        ["the annotation `lost` lies outside the axes", "an annotation lies outside the axes"]
    );
}

#[test]
fn a_logarithmic_axis_spaces_powers_evenly() {
    let data = points(&[0.0, 1.0, 10.0, 1e4], &[1.0, 1.0, 1e3, 1e6]);
    let figure = plot::scatter(&data, "x", "y", None)
        .unwrap()
        .x_log()
        .y_log()
        .x_range(1, 1e4)
        .y_range(1, 1e6);
    let svg = figure.svg().unwrap();
    assert_at(&svg, &circles(&svg), &[(0.0, 0.0), (0.25, 0.5), (1.0, 1.0)]);
    assert_eq!(words(&figure).join(" "), "1 10 100 1000 10000 10⁰ 10¹ 10² 10³ 10⁴ 10⁵ 10⁶ x y");
    assert!(figure.notes().unwrap()[0].contains("not above 0"));
    assert_refused(figure.x_range(0, 5).svg(), "above 0");
    assert_refused(plot::board(&queen("nim"), 5).unwrap().x_log().svg(), "cannot be logarithmic");
    for (low, high) in [(3.0, 4.0), (0.5, 30.0), (1e-300, 1e300), (7.0, 7.0), (1e9, 9e9)] {
        let figure = plot::scatter(&points(&[low, high], &[low, high]), "x", "y", None)
            .unwrap()
            .x_log()
            .y_log();
        assert_legible("log", &figure.svg().unwrap());
        assert!(words(&figure).len() >= 6, "{low} to {high}: {:?}", words(&figure));
    }
}

#[test]
fn ticks_and_marks_are_as_chosen() {
    let golden = Label::math(r"\varphi").unwrap();
    let figure = square().x_ticks([0.25, 2.0, 9.0]).y_named_ticks([(1.618, golden)]);
    assert_eq!(words(&figure), ["0.25", "2", "φ", "x", "y"]);
    assert_eq!(figure.notes().unwrap(), ["the tick at x = 9 lies outside the axis"]);
    assert!(square().x_ticks([1.0, 1.001]).notes().unwrap()[0].contains("overlap"));
    assert!(square().marker_size(7).svg().unwrap().contains("r=\"3.5\""));
    let triangles =
        paths(&square().markers(&[Marker::Triangle]).svg().unwrap(), "fill=\"#0072b2\"");
    assert_eq!(triangles.iter().map(Vec::len).collect_vec(), [3, 3]);
    assert_refused(square().marker_size(-1).svg(), "0.2 to 40");
}

#[test]
fn a_legend_stands_where_it_is_put_and_names_only_what_is_drawn() {
    let figure = plot::pairs(&[queen("wythoff"), queen("maharaja")], 20).unwrap();
    let corner = |place| {
        let svg = figure.clone().legend_at(place).svg().unwrap();
        assert_legible("legend", &svg);
        let name = texts(&svg).into_iter().find(|text| text.content == "maharaja")?;
        let (x, y) = shares(&svg, (name.bounds[0], name.bounds[1]));
        Some(((2.0 * x).floor(), (2.0 * y).floor()))
    };
    assert_eq!(corner(Place::TopLeft), Some((0.0, 1.0)));
    assert_eq!(corner(Place::BottomRight), Some((1.0, 0.0)));
    assert_eq!(corner(Place::Right).unwrap().0, 2.0);
    assert_eq!(corner(Place::Below).unwrap().1, -1.0);
    assert_eq!(corner(Place::Nowhere), None);

    let data = points(&[1.0, 9.0], &[1.0, 2.0]).with("name", ["near", "far"]).unwrap();
    let zoomed = plot::scatter(&data, "x", "y", "name").unwrap().x_range(0, 2);
    assert!(words(&zoomed).contains(&"near".into()) && !words(&zoomed).contains(&"far".into()));
    assert!(zoomed.notes().unwrap().contains(&"`far` has no point within the axes".into()));
}

#[test]
fn shared_panels_have_one_scale_and_one_look_for_each_name() {
    let panel = |x: f64, names: [&str; 2]| {
        plot::scatter(&points(&[x, 1.0], &[x, 0.0]).with("name", names).unwrap(), "x", "y", "name")
            .unwrap()
    };
    let figure =
        Figure::panels([panel(2.0, ["A", "B"]), panel(8.0, ["C", "A"])]).share_y().share_legend();
    let shown = words(&figure);
    assert!(
        ["A", "B", "C", "y"]
            .iter()
            .all(|word| shown.iter().filter(|other| other == word).count() == 1),
        "{shown:?}"
    );
    // A is the circle: at y = 2 in the first panel, at y = 0 in the second, and in the legend.
    let svg = figure.y_range(0, 8).svg().unwrap();
    let heights =
        circles(&svg).iter().map(|&center| (100.0 * shares(&svg, center).1).round()).collect_vec();
    assert!(heights.len() == 3 && heights[..2] == [25.0, 0.0], "{heights:?}");
    let widths = boxes(&svg).iter().map(|edges| edges[2] - edges[0]).collect_vec();
    assert!((widths[0] - widths[1]).abs() < 0.2);
}

#[test]
fn each_panel_can_be_changed_and_six_values_of_a_fit_a_page() {
    let games = (1..=6).map(|a| Queen::wythoff(a).unwrap()).collect_vec();
    let figure = plot::differences(&games, 50).unwrap();
    // The text of LaTeX's article is 193 mm high, and a caption needs some of it.
    assert!(numbers(between(&figure.svg().unwrap(), "height=\"", "mm"))[0] < 180.0);
    let changed =
        figure.clone().panel('b', |panel| Ok(panel.title("mine").y_label("step"))).unwrap();
    let count = |word: &str| words(&changed).iter().filter(|other| *other == word).count();
    assert_eq!(["mine", "step", "gap", "a = 2", "a = 3"].map(count), [1, 1, 5, 1, 2]);
    assert_refused(figure.panel('h', Ok), "no panel `h`");
    assert!(
        words(&plot::board(&[queen("wythoff:a=2"), queen("nim")], 5).unwrap())
            .contains(&"wythoff:a=2".into())
    );
}

#[test]
fn in_a_dense_scatter_each_series_shows_in_its_legends_colour() {
    for count in [1900, 30_000] {
        let x = (0..3 * count).map(|row| f64::from(row % count)).collect_vec();
        let data = points(&x, &x).with("copy", (0..3 * count).map(|row| row / count)).unwrap();
        let figure = plot::scatter(&data, "x", "y", "copy").unwrap().legend_at(Place::Nowhere);
        let picture = pixels(&figure.png().unwrap()).1;
        let shown = [[0, 114, 178], [213, 94, 0], [0, 158, 115]]
            .map(|color| picture.iter().filter(|&&pixel| pixel == color).count());
        assert!(shown.iter().all(|&one| 8 * one > shown.iter().sum()), "{count}: {shown:?}");
    }
    let dense = plot::pairs(&[queen("wythoff"), queen("wythoff:a=2")], 9000)
        .unwrap()
        .theme(Theme::Print)
        .svg()
        .unwrap();
    assert!(!dense.contains("<circle") && dense.contains("#1e1e1e") && dense.contains("#a5a5a5"));
}

#[test]
fn a_light_board_takes_little_ink() {
    let ink = |figure: Figure| {
        pixels(&figure.dpi(100).png().unwrap())
            .1
            .iter()
            .map(|pixel| 255 - u64::from(pixel[1]))
            .sum::<u64>()
    };
    let board = plot::board(&queen("wythoff"), 20).unwrap();
    assert!(6 * ink(board.clone().light()) < ink(board));
}

#[test]
fn the_serif_theme_embeds_its_font_and_an_unknown_one_is_an_error() {
    let label = r"\mathcal{P} \mathcal{G} \mathbb{N} \ell \bar{x} \operatorname{mex} \tfrac{1}{2} \lfloor x \rfloor";
    let figure = square().title(Label::math(label).unwrap());
    assert!(words(&figure).contains(&"𝒫𝒢ℕℓx\u{304} mex 1/2⌊x⌋".into()), "{:?}", words(&figure));
    let fonts = |figure: Figure| {
        ["NewCM", "DejaVu"]
            .map(|name| String::from_utf8_lossy(&figure.pdf().unwrap()).contains(name))
    };
    assert_eq!(fonts(figure.clone().theme(Theme::Serif)), [true, false]);
    assert_eq!(fonts(figure.theme(Theme::Print).font("serif").unwrap()), [true, false]);
    assert_eq!(fonts(square()), [false, true]);
    assert_refused(square().font("Times"), "unknown font family `Times`");
    let drawn = square().draw(|chart| {
        Ok(chart.plotting_area().draw(&Text::new("a", (1.0, 1.0), ("Times", pt(8.0))))?)
    });
    assert_refused(drawn.svg(), "unknown font family `Times`");
}

#[test]
fn a_figure_as_it_comes_has_no_remark() {
    for (name, figure) in gallery() {
        assert_eq!(figure.notes().unwrap(), Vec::<String>::new(), "{name}");
    }
}

#[test]
fn a_move_that_leaves_the_axes_has_no_head() {
    let svg = plot::queen(&queen("wythoff"), 20, (9, 11))
        .unwrap()
        .x_range(5, 12)
        .legend_at(Place::Nowhere)
        .svg()
        .unwrap();
    assert!(
        paths(&svg, "fill=\"#ffd640\"").is_empty() && paths(&svg, "stroke=\"#ffd640\"").len() == 1
    );
}

#[test]
fn a_label_keeps_clear_of_the_p_positions_or_gets_a_remark() {
    let board = || plot::board(&queen("wythoff"), 30).unwrap();
    let figure = board().annotate(Annotation::line(1.618, 0).label("the golden line"));
    assert_eq!(figure.notes().unwrap(), [""; 0]);
    let svg = figure.svg().unwrap();
    let backing = paths(&svg, "fill=\"#ffffff\" opacity").concat();
    let [first, _, last, _] = backing.iter().map(|&it| shares(&svg, it)).collect_array().unwrap();
    for square in queen("wythoff").board(30).unwrap().pink() {
        let covers = |at: i64, one: f64, other: f64| {
            let cell = at as f64 / 30.0..(at + 1) as f64 / 30.0;
            cell.start < one.max(other) - 0.002 && cell.end > one.min(other) + 0.002
        };
        assert!(
            !(covers(square.x, first.0, last.0) && covers(square.y, first.1, last.1)),
            "{square}"
        );
    }

    let on_a_mark = board().annotate(Annotation::text((8, 13), "here"));
    assert!(on_a_mark.notes().unwrap().concat().contains("`here` covers some of the data"));
}

#[test]
fn a_slope_is_exact_where_it_is_proved() {
    let legend = |rules| words(&plot::discrepancy(&queen(rules), 300).unwrap()).concat();
    // Fraenkel gives (1 + √3)/2 for st:s=2,t=1, and Larsson and Wästlund φ for maharaja.
    assert!(legend("st:s=2,t=1").contains("√3"), "{}", legend("st:s=2,t=1"));
    assert!(legend("maharaja").contains("√5"));
    assert!(legend("gdwn:p=1,q=2").contains("fitted"));
    let impostor = CustomQueen::new("st:s=2,t=1", |_, step| step.i == 0 || step.j == 0);
    assert!(
        words(&plot::discrepancy(&impostor, Selection::below(50)).unwrap())
            .concat()
            .contains("fitted")
    );
}

#[test]
fn raster_layers_follow_the_dpi_and_no_line_is_too_thin() {
    let dpi_of = |figure: &Figure| {
        let svg = figure.svg().unwrap();
        let image = between(&svg, "<image ", "/>");
        let png = BASE64_STANDARD.decode(between(image, "base64,", "\"")).unwrap();
        let pixels = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().info().width;
        72.0 * f64::from(pixels) / numbers(between(image, "width=\"", "\""))[0]
    };
    let game = queen("wythoff");
    for figure in [plot::pairs(&game, 7_000).unwrap(), plot::grundy(&game, 90).unwrap()] {
        assert!((600.0..640.0).contains(&dpi_of(&figure)), "{}", dpi_of(&figure));
        assert!((150.0..190.0).contains(&dpi_of(&figure.dpi(150))));
    }
    let fine = plot::board(&game, 60).unwrap().svg().unwrap();
    let widths = fine
        .split("stroke-width=\"")
        .skip(1)
        .map(|rest| numbers(between(&format!("<{rest}"), "<", "\""))[0]);
    assert_eq!(widths.min_by(f64::total_cmp), Some(0.3));
}
