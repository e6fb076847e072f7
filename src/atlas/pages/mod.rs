//! The atlas as a folder of pages that need no server and no network.

mod front;
mod game;

use super::Atlas;
use super::rows::{ROWS_PER_BATCH, Row};
use crate::budget::Task;
use crate::figure::{CellAreas, Theme};
use crate::file::{Draft, Folder};
use crate::table::{self, Format, Tabular};
use crate::{Error, Result};
use itertools::Itertools;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use rayon::prelude::*;
use std::path::Path;

/// The formats of each map. The page shows the first.
const MAP_FORMATS: [&str; 4] = ["svg", "pdf", "png", "tex"];
const FRONT_PAGE: &str = "index.html";
const TABLE: &str = "atlas.csv";
/// What all pages share.
const ASSETS: [(&str, &str); 3] = [
    ("atlas.css", include_str!("../web/atlas.css")),
    ("table.js", include_str!("../web/table.js")),
    ("game.js", include_str!("../web/game.js")),
];

/// The files of a family's map, and where its cells lie.
struct Map {
    files: Vec<String>,
    areas: CellAreas,
}

/// Fills a template, whose `values` have a title, a script and the path to the root, and frames it as a page.
fn document(template: &str, values: Value) -> Result<String> {
    let mut engine = Environment::new();
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    // The ending of the name makes the engine escape each value.
    let render = |template: &str, values: Value| {
        let page = engine.render_named_str("page.html", template, values);
        page.map_err(|error| Error::Library(error.to_string()))
    };
    let body = Value::from_safe_string(render(template, values.clone())?);
    render(include_str!("../web/page.html"), context! { body, ..values })
}

impl Atlas {
    /// Writes `index.html`, a page for each rule set, `atlas.csv`, and each map in all four
    /// formats. The pages of an earlier atlas in the folder are deleted. Nothing is written if a
    /// file of your own, or one that you have edited, is in the way; see
    /// [`forced`](crate::file::forced).
    pub fn save_pages(&self, folder: impl AsRef<Path>, theme: Theme) -> Result<()> {
        let folder = Folder::open(folder.as_ref(), "atlas")?.sparing(self.logs.clone());
        folder.admit(FRONT_PAGE)?;
        folder.admit(TABLE)?;
        for row in 0..self.row_count() {
            folder.admit(&self.page_path(row))?;
        }
        let mut drafts =
            ASSETS.map(|(name, text)| Draft::new(name, text.to_owned())).into_iter().collect_vec();
        let parts = 0..self.parts.len();
        let maps = parts.map(|part| self.draw_map(part, theme, &mut drafts)).collect_vec();
        drafts.iter().try_for_each(|draft| folder.admit_draft(draft))?;

        folder.write(TABLE, |out| table::write(out, Format::Csv, self.batches()))?;
        self.save_games(&folder)?;
        // The front page comes last, so that it never leads to a page that is not there.
        drafts.push(Draft::new(FRONT_PAGE, front::page(self, &maps)?));
        drafts.iter().try_for_each(|draft| folder.write_draft(draft))?;
        folder.finish()
    }

    fn save_games(&self, folder: &Folder) -> Result<()> {
        let mut task = Task::start("Pages", self.row_count() as u64);
        for batch in &self.read_with_certificates(0..self.row_count()).chunks(ROWS_PER_BATCH) {
            let rows: Vec<Row> = batch.try_collect()?;
            let save = |row: &Row| {
                folder.write_draft(&Draft::new(self.page_path(row.number), game::page(self, row)?))
            };
            rows.par_iter().try_for_each(save)?;
            task.reach(rows.last().map_or(0, |row| row.number as u64));
        }
        Ok(())
    }

    fn page_path(&self, row: usize) -> String {
        format!("games/{}", self.page_name(row))
    }

    /// It stays the same when more of the family is done.
    fn page_name(&self, row: usize) -> String {
        let entry = self.entries[row];
        format!("{}-{}.html", entry.part + 1, entry.index + 1)
    }

    /// Adds a map's files to `drafts` or says why it has none. A map that
    /// cannot be drawn is no reason to lose the table.
    fn draw_map(&self, part: usize, theme: Theme, drafts: &mut Vec<Draft>) -> Result<Map, String> {
        let mut figure = self.map_of(&self.parts[part]).map_err(|error| error.to_string())?;
        if theme == Theme::Print {
            figure = figure.colors(&[]);
        }
        let figure = figure.theme(theme);
        let mut names = Vec::new();
        for name in MAP_FORMATS.map(|format| format!("map-{}.{format}", part + 1)) {
            match figure.drafts(&name) {
                Ok(files) => {
                    drafts.extend(files);
                    names.push(name);
                }
                Err(error) if names.is_empty() => return Err(error.to_string()),
                // LaTeX refuses some text that the other formats show.
                Err(_) => {}
            }
        }
        Ok(Map { files: names, areas: figure.cell_areas().map_err(|error| error.to_string())? })
    }
}
