//! The word of `letter("0->01;1->0", n)`.

use itertools::Itertools;

const MOST_LETTERS: usize = 64;
const LONGEST_IMAGE: usize = 256;
const CODED: &str = "coded by";

/// The fixed point of a substitution that starts with its first letter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FixedPoint {
    names: Vec<String>,
    /// None is empty, and the first starts with 0 and goes on.
    pub images: Vec<Vec<usize>>,
    /// The number that each letter stands for.
    pub codes: Vec<i64>,
}

/// A letter stands for the number that names it. Unless all are numbers, it stands for its place.
fn usual_codes(names: &[String]) -> Vec<i64> {
    let numbers = names.iter().map(|name| name.parse().ok()).collect::<Option<_>>();
    numbers.unwrap_or_else(|| (0..names.len() as i64).collect())
}

fn sides(rule: &str) -> Result<(&str, &str), String> {
    let sides = rule.split_once("->").map(|(left, right)| (left.trim(), right.trim()));
    sides.ok_or_else(|| "a substitution is written like \"0->01;1->0\"".into())
}

impl FixedPoint {
    /// The error says what is wrong with the text.
    pub fn parse(text: &str) -> Result<FixedPoint, String> {
        let text = text.replace(['→', '↦'], "->").replace('−', "-");
        let (rules, coding) = text.split_once(CODED).unwrap_or((&text, ""));
        let rules = rules.split([';', ',']).filter(|rule| !rule.trim().is_empty());
        let rules: Vec<(&str, &str)> = rules.map(sides).try_collect()?;
        let names = rules.iter().map(|rule| rule.0.to_owned()).collect_vec();
        let is_name = |name: &String| {
            name.parse::<i64>().is_ok()
                || matches!(name.as_bytes(), [sign] if sign.is_ascii_alphabetic())
        };
        if names.len() > MOST_LETTERS || !names.iter().all_unique() || !names.iter().all(is_name) {
            return Err(format!(
                "give one image for each of up to {MOST_LETTERS} letters or numbers"
            ));
        }
        let place = |name: &str| {
            let place = names.iter().position(|known| known == name.trim());
            place
                .ok_or_else(|| format!("the letter `{}` has no image", crate::error::excerpt(name)))
        };
        let are_short = names.iter().all(|name| name.len() == 1);
        let image = |(_, image): &(&str, &str)| {
            let words = image.split_whitespace();
            let letters = words.flat_map(|word| word.split_inclusive(move |_| are_short));
            letters.map(place).collect::<Result<Vec<usize>, String>>()
        };
        let images: Vec<Vec<usize>> = rules.iter().map(image).try_collect()?;
        if !images.iter().all(|image| (1..=LONGEST_IMAGE).contains(&image.len())) {
            return Err(format!("an image needs 1 to {LONGEST_IMAGE} letters"));
        }
        if !matches!(images.first().map(Vec::as_slice), Some([0, _, ..])) {
            return Err("the first letter's image must start with that letter and be longer".into());
        }
        let mut codes = usual_codes(&names);
        for group in coding.split(';').filter(|group| !group.trim().is_empty()) {
            let usage = "a coding is written like `coded by a, b -> 1; c -> 2`";
            let (letters, code) = sides(group).map_err(|_| usage)?;
            for letter in letters.split(',') {
                codes[place(letter)?] = code.parse().map_err(|_| usage)?;
            }
        }
        Ok(FixedPoint { names, images, codes })
    }

    /// The first letters, each by its place among the rules.
    pub fn letters(images: &[Vec<usize>], count: usize) -> Vec<usize> {
        let mut word = images[0].clone();
        let mut read = 1;
        while word.len() < count {
            word.extend(&images[word[read]]);
            read += 1;
        }
        word.truncate(count);
        word
    }

    /// The signs are an arrow, the space between long letters, the word before a coding, and its
    /// arrow.
    pub(super) fn written(&self, [arrow, space, coded, maps_to]: [&str; 4]) -> String {
        let space = if self.names.iter().all(|name| name.len() == 1) { "" } else { space };
        let rule = |(name, image): (&String, &Vec<usize>)| {
            format!("{name}{arrow}{}", image.iter().map(|&it| &self.names[it]).join(space))
        };
        let rules = self.names.iter().zip(&self.images).map(rule).join(", ");
        if self.codes == usual_codes(&self.names) {
            return rules;
        }
        let group = |code: &i64| {
            let places = self.codes.iter().positions(|own| own == code);
            format!("{}{maps_to}{code}", places.map(|it| &self.names[it]).join(", "))
        };
        format!("{rules}, {coded}{}", self.codes.iter().unique().map(group).join("; "))
    }
}
