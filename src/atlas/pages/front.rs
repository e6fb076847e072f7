//! The front page: for each family a map, and a table that sorts and filters.

use super::document;
use crate::Result;
use crate::atlas::Atlas;
use crate::atlas::entries::tally;
use crate::atlas::joined::Part;
use crate::atlas::maps::color;
use crate::atlas::rows::{COLUMNS, Row};
use itertools::Itertools;
use minijinja::{Value, context};
use plotters::style::RGBColor;

/// `maps` has the files of each family's map, or why there are none.
pub(super) fn page(atlas: &Atlas, maps: &[Result<Vec<String>, String>]) -> Result<String> {
    let families = atlas.parts.iter().zip(maps).map(|(part, map)| family(atlas, part, map));
    let values = context! {
        title => "An atlas of games",
        tally => atlas.to_string(),
        remarks => atlas.notes(),
        has_contents => atlas.parts.len() > 1,
        families => families.collect::<Result<Value>>()?,
        script => Value::from_safe_string(include_str!("../web/table.js").into()),
    };
    document(include_str!("../web/front.html"), values)
}

fn family(atlas: &Atlas, part: &Part, map: &Result<Vec<String>, String>) -> Result<Value> {
    let entries = &atlas.entries[part.rows.clone()];
    let kinds = entries.iter().map(|entry| entry.kind).sorted().dedup();
    let names = part.header.parameters.iter().map(|(name, _)| &name[..]).chain(COLUMNS);
    let rows = atlas.read(part.rows.clone()).map_ok(|row| line(atlas, row));
    Ok(context! {
        title => part.header.title.clone(),
        tally => tally(entries),
        maps => map.clone().ok(),
        why_no_map => map.clone().err(),
        kinds => kinds.map(|kind| kind.to_string()).collect::<Value>(),
        names => names.collect::<Value>(),
        rows => rows.collect::<Result<Value>>()?,
    })
}

fn line(atlas: &Atlas, row: Row) -> Value {
    let found = row.finding;
    let RGBColor(red, green, blue) = color(found.kind, found.verdict);
    context! {
        parameters => row.values,
        page => atlas.page_name(row.number),
        rules => row.rules,
        color => format!("{red} {green} {blue}"),
        kind => found.kind.to_string(),
        verdict => found.verdict.to_string(),
        formula => found.formula,
        states => found.states,
        same_as => row.same_as,
        same_page => row.entry.same_as.map(|same| atlas.page_name(same.row)),
    }
}
