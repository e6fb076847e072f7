//! The front page: for each family a map, and a table that sorts and filters.

use super::{Map, document};
use crate::Result;
use crate::atlas::Atlas;
use crate::atlas::entries::tally;
use crate::atlas::joined::Part;
use crate::atlas::maps::color;
use crate::atlas::rows::{COLUMNS, Row};
use itertools::Itertools;
use minijinja::{Value, context};
use plotters::style::RGBColor;
use std::collections::HashMap;

/// `maps` has each family's map, or why there is none.
pub(super) fn page(atlas: &Atlas, maps: &[Result<Map, String>]) -> Result<String> {
    let families = atlas.parts.iter().zip(maps).map(|(part, map)| family(atlas, part, map));
    let values = context! {
        title => "An atlas of games",
        tally => atlas.to_string(),
        remarks => atlas.notes(),
        has_contents => atlas.parts.len() > 1,
        families => families.collect::<Result<Value>>()?,
        root => "",
        script => "table.js",
    };
    document(include_str!("../web/front.html"), values)
}

fn family(atlas: &Atlas, part: &Part, map: &Result<Map, String>) -> Result<Value> {
    let entries = &atlas.entries[part.rows.clone()];
    let kinds = entries.iter().map(|entry| entry.kind).sorted().dedup();
    let names = part.header.parameters.iter().map(|(name, _)| &name[..]).chain(COLUMNS);
    let cells = map.iter().flat_map(|map| &map.areas.cells);
    let areas: HashMap<&str, [f64; 4]> = cells.map(|(row, area)| (&row[..], *area)).collect();
    let rows = atlas.read(part.rows.clone()).map_ok(|row| {
        let area = areas.get(&row.number.to_string()[..]).copied();
        line(atlas, row, area)
    });
    Ok(context! {
        title => part.header.title.clone(),
        tally => tally(entries),
        maps => map.as_ref().ok().map(|map| map.files.clone()),
        map_size => map.as_ref().ok().map(|map| listed(&map.areas.size)),
        why_no_map => map.as_ref().err().cloned(),
        parameter_count => part.header.parameters.len(),
        kinds => kinds.map(|kind| kind.to_string()).collect::<Value>(),
        names => names.collect::<Value>(),
        rows => rows.collect::<Result<Value>>()?,
    })
}

fn listed(lengths: &[f64]) -> String {
    lengths.iter().map(|length| format!("{length:.2}")).join(" ")
}

/// `area` is that of the row's cell in the map.
fn line(atlas: &Atlas, row: Row, area: Option<[f64; 4]>) -> Value {
    let found = row.finding;
    let RGBColor(red, green, blue) = color(found.kind, found.verdict);
    context! {
        area => area.map(|area| listed(&area)),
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
