use crate::property::for_all;
use crate::support::*;
use crate::svg::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;

const PINK: [u8; 3] = [246, 168, 200];
const PURPLE: [u8; 3] = [91, 58, 142];

#[test]
fn text_is_large_enough_and_never_overlaps_or_is_cut_off() {
    for (name, figure) in gallery() {
        assert_legible(name, &figure.svg().unwrap());
        assert_legible(name, &figure.clone().theme(Theme::Serif).svg().unwrap());
        let narrow =
            figure.columns(1).title(AWKWARD.repeat(4)).width("85mm").unwrap().svg().unwrap();
        assert_legible(name, &narrow);
        assert!(
            narrow.contains("width=\"85mm\"")
                && narrow.contains("=&lt;b&gt;&amp;_%$x$\\")
                && !narrow.contains("<b>")
        );
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_with_its_origin() {
    for ((name, one), (_, other)) in gallery().into_iter().zip(gallery()) {
        let (one, other) = (one.dpi(60), other.dpi(60));
        assert!(
            one.pdf().unwrap() == other.pdf().unwrap()
                && one.png().unwrap() == other.png().unwrap(),
            "{name}"
        );
        assert!(one.svg().unwrap() == other.svg().unwrap(), "{name}");
    }
    let board = plot::board(&queen("maharaja"), 9).unwrap();
    let origin = concat!("mexlab ", env!("CARGO_PKG_VERSION"), "; maharaja: board of size 9");
    for bytes in [board.pdf().unwrap(), board.png().unwrap(), board.svg().unwrap().into_bytes()] {
        assert!(String::from_utf8_lossy(&bytes).contains(origin));
    }
}

/// Whether each square of a lone board is pink in its picture.
fn pink_in_picture(size: usize, dpi: u32) -> impl Fn(Square) -> bool {
    let (width, picture) =
        pixels(&plot::board(&queen("wythoff+leap:1,2"), size).unwrap().dpi(dpi).png().unwrap());
    let purple = || picture.iter().positions(|&pixel| pixel == PURPLE);
    let first_row = purple().next().unwrap() / width + 1;
    let (left, right) = purple()
        .filter(|at| at / width == first_row)
        .map(|at| at % width)
        .minmax()
        .into_option()
        .unwrap();
    let (top, side) = (first_row - 1, (right + 1 - left) as f64);
    move |square| {
        let [x, y] = [square.x, size as i64 - 1 - square.y]
            .map(|cell| ((cell as f64 + 0.5) / size as f64 * side) as usize);
        let near = if size > 100 { 3 } else { 0 };
        (0..=2 * near)
            .cartesian_product(0..=2 * near)
            .any(|(dx, dy)| picture[(top + y + dy - near) * width + left + x + dx - near] == PINK)
    }
}

#[test]
fn the_picture_has_square_cells_with_home_at_the_bottom_left() {
    let is_pink = pink_in_picture(12, 150);
    let expected =
        [(0, 0), (1, 3), (2, 1), (3, 4), (4, 2), (5, 8), (6, 11), (8, 5)].map(Square::from);
    assert_eq!(
        (0..10)
            .cartesian_product(0..12)
            .map(Square::from)
            .filter(|&square| is_pink(square))
            .collect_vec(),
        expected
    );
}

#[test]
fn a_large_board_is_a_small_raster_that_loses_no_p_position() {
    let (game, is_pink) = (queen("wythoff+leap:1,2"), pink_in_picture(4096, 150));
    assert!(game.board(4096).unwrap().pink().iter().all(|&square| is_pink(square)));
    assert!(!is_pink(Square { x: 2000, y: 2000 }));
    let svg = plot::board(&game, 4096).unwrap().svg().unwrap();
    assert!(svg.contains("<image") && svg.len() < 200_000);
}

#[test]
fn the_print_theme_has_no_colour() {
    for (name, figure) in gallery() {
        let (_, picture) = pixels(&figure.theme(Theme::Print).dpi(50).png().unwrap());
        assert!(picture.iter().all(|pixel| pixel.iter().all_equal()), "{name}");
    }
}

fn scatter(x: &[f64], y: &[f64]) -> Figure {
    plot::scatter(
        &Table::new().with("x", x.to_vec()).unwrap().with("y", y.to_vec()).unwrap(),
        "x",
        "y",
        None,
    )
    .unwrap()
}

#[test]
fn points_outside_the_axes_or_undefined_are_left_out() {
    let marks = |figure: Figure| figure.svg().unwrap().matches("<circle").count();
    assert_eq!(marks(scatter(&[1.0, 2.0, 3.0, 9.0], &[1.0, f64::NAN, 2.0, 3.0]).x_range(0, 5)), 2);
    assert_eq!(marks(scatter(&[], &[])), 0);
    assert_eq!(marks(scatter(&[4.0], &[f64::INFINITY])), 0);
    assert_eq!(marks(scatter(&[4.0], &[4.0])), 1);
}

#[test]
fn integer_axes_have_integer_ticks() {
    let ticks = |figure: Figure| {
        texts(&figure.svg().unwrap()).into_iter().map(|text| text.content).join(" ")
    };
    assert_eq!(ticks(scatter(&[0.0, 1.0], &[-1.0, 1.0])), "0 1 −1 0 1 x y");
    assert!(ticks(scatter(&[0.0, 0.5], &[0.0, 1.0])).contains("0.1"));
}

#[test]
fn what_cannot_be_drawn_is_a_clear_error() {
    let board = || plot::board(&queen("wythoff"), 8).unwrap();
    assert_refused(board().width("85"), "like 85mm");
    assert_refused(board().width("12mm").unwrap().svg(), "enlarge the figure");
    assert_refused(board().x_range(5, 1).svg(), "the lower first");
    assert_refused(board().title("棋").pdf(), "no `棋`");
    assert_refused(board().dpi(0).png(), "30 to 2400");
    assert_refused(board().save("board.gif"), ".svg");
    assert_refused(Figure::panels([]).svg(), "1 to 26 panels");
    assert_refused(plot::queen(&queen("wythoff"), 8, (8, 0)), "off this board");
    assert_refused(
        plot::scatter(&queen("nim").board(2).unwrap(), "x", "outcome", None),
        "no number",
    );
    assert_refused(Label::math(r"\input{x}"), "\\input");
}

#[test]
fn data_of_any_scale_are_legible() {
    let cases = (-30..30i32, -12..3i32, any::<bool>(), 60..200u32);
    for_all(75, cases, |(low, span, sign, width)| {
        let start = 10f64.powi(low) * if sign { 1.0 } else { -1.0 };
        let ends = [start, start + start.abs() * 3.0 * 10f64.powi(span)];
        assert_legible(
            "scatter",
            &scatter(&ends, &ends).width(&format!("{width}mm")).unwrap().svg().unwrap(),
        );
        Ok(())
    });
}

#[test]
fn any_label_or_length_is_read_or_refused() {
    for_all(75, r"(\\alpha|\\sqrt|\\frac|mm|in|[0-9.]|[$_^{}\\ x-]|\PC){0,10}", |text| {
        let figure = scatter(&[1.0], &[1.0]);
        let drawn = Label::math(&text).and_then(|label| figure.clone().title(label).svg());
        for error in [
            drawn.err(),
            figure.width(&text).err(),
            Budget::parse_memory(&text).err(),
            text.parse::<queen::Size>().err(),
        ] {
            prop_assert!(error.is_none_or(|error| !error.to_string().contains('\n')));
        }
        Ok(())
    });
}
