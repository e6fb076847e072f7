//! The pages as Rust writes them. `tests/browser` plays them.

use base64::prelude::{BASE64_STANDARD, Engine};
use mexlab::itertools::{Itertools, iproduct};
use mexlab::play::{self, Page};
use mexlab::prelude::*;
use serde_json::{Value as Json, json};

fn queen(text: &str) -> Queen {
    text.parse().unwrap()
}

fn data(page: &Page) -> Json {
    let html = page.html();
    let (_, rest) = html.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn names(data: &Json) -> Vec<&str> {
    data["games"].as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap()).collect()
}

fn bit(mask: &Json, at: usize) -> bool {
    BASE64_STANDARD.decode(mask.as_str().unwrap()).unwrap()[at / 8] >> (at % 8) & 1 == 1
}

#[test]
fn the_losing_squares_are_the_articles_table() {
    let data = data(&play::queen(&queen("wythoff"), 16).unwrap());
    let scores = &data["games"][0]["sides"][0]["scores"];
    let pink = iproduct!(0..16, 0..16)
        .filter(|&(x, y)| x <= y && scores[x * 16 + y].as_i64().unwrap() < 0);
    assert_eq!(pink.collect_vec(), [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15)]);
}

#[test]
fn each_score_is_one_ply_from_the_best_move_in_the_masks() {
    let tilted = CustomQueen::new("tilted", |from, step| (from.x + 2 * step.i + step.j) % 3 == 1);
    let texts = ["wythoff:a=3", "maharaja", "wythoff+misere", "leap:1,2+ray:2,0"].map(queen);
    let pages = [play::queen(&texts, 9), play::piles(&[tilted.clone(), tilted.misere()], 9)];
    for data in pages.map(|page| data(&page.unwrap())) {
        for (game, x, y) in iproduct!(data["games"].as_array().unwrap(), 0..9, 0..9) {
            let score =
                |x: usize, y: usize| game["sides"][0]["scores"][x * 9 + y].as_i64().unwrap();
            let legal =
                |&(i, j): &(usize, usize)| match &game["sides"][0]["masks"].as_array().unwrap()[..]
                {
                    [shared] => bit(shared, i * 9 + j),
                    masks => bit(&masks[x * 9 + y], i * (y + 1) + j),
                };
            let best =
                iproduct!(0..=x, 0..=y).filter(legal).map(|(i, j)| score(x - i, y - j)).min();
            let ending = if game["goal"].as_str().unwrap().contains("loses") { 1 } else { -1 };
            let expected =
                best.map_or(ending * data["won"].as_i64().unwrap(), |best| best.signum() - best);
            assert_eq!(score(x, y), expected, "{} at ({x}, {y})", game["name"]);
        }
    }
}

#[test]
fn the_first_game_is_selected_and_none_is_offered_twice() {
    let games = ["maharaja", "nim+ray:1,1", "maharaja", "wythoff:a=7"].map(queen);
    let page = data(&play::queen(&games, 8).unwrap());
    let widths = [
        "a = 1 (one diagonal)",
        "a = 2 (3 diagonals)",
        "a = 3 (5 diagonals)",
        "a = 4 (7 diagonals)",
    ];
    assert_eq!(names(&page), [&widths[..], &["maharaja", "a = 7 (13 diagonals)"]].concat());
    assert_eq!(page["selected"], 4);
    assert_eq!(data(&play::piles(&queen("wythoff:a=2"), 8).unwrap())["selected"], 1);
}

#[test]
fn chopsticks_has_twelve_variants_and_the_articles_result() {
    let data = data(&play::chopsticks(&Chopsticks::default().transfer(Transfer::Even)).unwrap());
    assert_eq!(data["selected"], json!(["plain", "at", "even"]));
    let variants = data["variants"].as_array().unwrap();
    assert_eq!(variants.len(), 12);
    let find = |switches: [&str; 3]| {
        variants.iter().find(|one| one["switches"] == json!(switches)).unwrap()
    };

    let solved = find(["plain", "at", "always"]);
    let start =
        solved["hands"].as_array().unwrap().iter().position(|hands| hands == "1 1").unwrap();
    assert_eq!(solved["scores"][start * 15 + start], 26 - data["won"].as_i64().unwrap());
    assert_eq!(solved["transfers"][start], json!([[1, 1, 1]]));
    assert_eq!(solved["taps"][3], json!([null, 4, 0, 0, 0]));
    assert_eq!(find(["plain", "above", "none"])["taps"][3], json!([null, 4, 5, 0, 0, 0]));
    assert_eq!(find(["modular", "at", "none"])["taps"][3], json!([null, 4, 0, 1, 2]));
}

#[test]
fn pages_are_small_and_repeatable() {
    let makers: [fn() -> mexlab::Result<Page>; 3] = [
        || play::queen(&queen("maharaja"), 40),
        || play::piles(&queen("wythoff"), 40),
        || play::chopsticks(&Chopsticks::default().hands(3)),
    ];
    for make in makers {
        let html = make().unwrap().html();
        assert!(html.len() < 500_000, "{} bytes", html.len());
        assert!(html == make().unwrap().html());
    }
}

#[test]
fn a_title_and_a_games_name_stay_text() {
    let text = "</script><b>{{data}}";
    let page = play::queen(&CustomQueen::new(text, |_, _| false), 2).unwrap().title(text);
    assert!(page.html().contains("<h1>&lt;/script&gt;&lt;b&gt;{{data}}</h1>"));
    assert!(!page.html().contains("<b>"));
    assert_eq!(names(&data(&page))[4], text);
}

#[test]
fn what_a_page_cannot_show_is_refused() {
    let (nim, rules) = (Queen::nim(), Chopsticks::default());
    let refusals = [
        (play::queen(&nim, 1), "use 2 to 40"),
        (play::queen(&nim, 41), "use 2 to 40"),
        (play::piles(&nim, usize::MAX), "use 2 to 40"),
        (play::queen(&Vec::<Queen>::new(), 8), "at least one game"),
        (play::queen(&vec![nim; 17], 8), "up to 16 games"),
        (play::queen(&queen("nim+remember(i)"), 8), "remember"),
        (play::piles(&queen("sorted+nim"), 8), "sorted"),
        (play::chopsticks(&rules.limit(6)), "use 2 to 5"),
        (play::chopsticks(&rules.limit(1).dies(Dies::Above)), "use 2 to 5"),
        (play::chopsticks(&rules.hands(4)), "1 to 3 hands"),
        (play::chopsticks(&rules.hands(0)), "hands, not 0"),
    ];
    for (page, cause) in refusals {
        let message = page.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
