//! The front page: for each family a map, and a table that sorts and filters.

use super::document;
use crate::Result;
use crate::atlas::Atlas;
use crate::atlas::finding::Kind;
use crate::atlas::joined::Part;
use crate::atlas::maps::color;
use crate::atlas::rows::{COLUMNS, Row};
use crate::text::escape::html;
use crate::text::template::fill;
use itertools::Itertools;
use plotters::style::RGBColor;
use std::collections::BTreeSet;

/// `maps` has the files of each family's map, or why there are none.
pub(super) fn page(atlas: &Atlas, maps: &[Result<Vec<String>, String>]) -> Result<String> {
    let remarks = atlas
        .notes()
        .iter()
        .map(|remark| format!("<p class=\"gap\"><bdi>{}</bdi></p>\n", html(remark)))
        .join("");
    let link = |(part, number): (&Part, usize)| {
        format!(
            "<li><a href=\"#family-{number}\"><code>{}</code></a></li>",
            html(&part.header.title)
        )
    };
    let contents = match atlas.parts.len() {
        1 => String::new(),
        _ => format!("<ol>{}</ol>", atlas.parts.iter().zip(1..).map(link).join("\n")),
    };
    let mut families = String::new();
    for ((part, map), number) in atlas.parts.iter().zip(maps).zip(1..) {
        families += &family(atlas, part, map, number)?;
    }
    let slots = [
        ("tally", &atlas.to_string()[..]),
        ("remarks", &remarks),
        ("contents", &contents),
        ("families", &families),
    ];
    let body = fill(include_str!("../web/front.html"), &slots);
    Ok(document("An atlas of games", &body, include_str!("../web/table.js")))
}

fn family(
    atlas: &Atlas,
    part: &Part,
    map: &Result<Vec<String>, String>,
    number: usize,
) -> Result<String> {
    let kinds = atlas.entries.all(part.rows.clone()).map_ok(|entry| entry.kind);
    let kinds: BTreeSet<Kind> = kinds.try_collect()?;
    let kinds = kinds.iter().map(|kind| format!("<option>{kind}</option>"));
    let names = part.header.parameters.iter().map(|(name, _)| &name[..]).chain(COLUMNS);
    let heads = names.map(|name| {
        format!("<th scope=\"col\"><button type=\"button\">{}</button></th>", html(name))
    });
    let rows: String = atlas.read(part.rows.clone()).map(|row| line(atlas, &row?)).try_collect()?;
    let slots = [
        ("number", &number.to_string()[..]),
        ("title", &html(&part.header.title)),
        ("tally", &part.tally.to_string()),
        ("map", &figure(map)),
        ("kinds", &kinds.collect::<String>()),
        ("heads", &heads.collect::<String>()),
        ("rows", &rows),
    ];
    Ok(fill(include_str!("../web/family.html"), &slots))
}

fn figure(map: &Result<Vec<String>, String>) -> String {
    let files = match map {
        Ok(files) => files,
        Err(reason) => return format!("<p class=\"gap\">There is no map: {}.</p>", html(reason)),
    };
    let links = files.iter().map(|name| format!("<a href=\"{name}\">{name}</a>")).join(", ");
    format!(
        "<figure><a href=\"{0}\"><img src=\"{0}\" alt=\"A map of the kinds in the table \
         below\"></a><figcaption>For a paper: {links}</figcaption></figure>",
        files[0]
    )
}

fn line(atlas: &Atlas, row: &Row) -> Result<String> {
    let found = &row.finding;
    let RGBColor(red, green, blue) = color(found.kind, found.verdict);
    let link = |to: usize, text: &str| {
        atlas.page_name(to).map(|page| format!("<a href=\"games/{page}\">{}</a>", html(text)))
    };
    let same_as = match row.entry.same_as.zip(row.same_as.as_ref()) {
        Some((same, text)) => link(same.row, text)?,
        None => String::new(),
    };
    Ok(format!(
        "<tr>{}<td class=\"rules\">{}</td><td class=\"kind\"><i style=\"background:rgb({red} \
         {green} {blue})\"></i>{}</td><td class=\"verdict\">{}</td><td \
         class=\"formula\">{}</td><td>{}</td><td class=\"rules\">{}</td></tr>\n",
        row.values.iter().map(|value| format!("<td>{}</td>", html(value))).join(""),
        link(row.number, &row.rules)?,
        found.kind,
        found.verdict,
        html(&found.formula),
        found.states.map(|states| states.to_string()).unwrap_or_default(),
        same_as,
    ))
}
