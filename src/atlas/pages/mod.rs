//! The atlas as a folder of pages that need no server and no network.

mod front;
mod game;

use super::Atlas;
use super::rows::{ROWS_PER_BATCH, Row};
use crate::budget::Task;
use crate::figure::Theme;
use crate::table::Tabular;
use crate::text::escape;
use crate::text::template;
use crate::{Result, file};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::Path;

/// The formats of each map. The page shows the first.
const MAP_FORMATS: [&str; 4] = ["svg", "pdf", "png", "tex"];

fn document(title: &str, body: &str, script: &str) -> String {
    let slots = [
        ("title", &escape::html(title)[..]),
        ("style", include_str!("../web/atlas.css")),
        ("body", body),
        ("script", script),
    ];
    template::fill(include_str!("../web/page.html"), &slots)
}

fn save_text(path: &Path, text: &str) -> Result<()> {
    file::write(path, |out| Ok(out.write_all(text.as_bytes())?))
}

impl Atlas {
    /// Writes `index.html`, a page for each rule set, `atlas.csv`, and each map in all four
    /// formats.
    pub fn save_pages(&self, folder: impl AsRef<Path>, theme: Theme) -> Result<()> {
        let folder = folder.as_ref();
        self.save(folder.join("atlas.csv"))?;
        let mut task = Task::start("Pages", self.row_count() as u64);
        for batch in &self.read(0..self.row_count()).chunks(ROWS_PER_BATCH) {
            let rows: Vec<Row> = batch.try_collect()?;
            let save = |row: &Row| {
                save_text(
                    &folder.join("games").join(self.page_name(row.number)?),
                    &game::page(self, row)?,
                )
            };
            rows.par_iter().try_for_each(save)?;
            task.reach(rows.last().map_or(0, |row| row.number as u64));
        }
        // The front page comes last, so that it never leads to a page that is not there.
        let maps: Vec<_> =
            (0..self.parts.len()).map(|part| self.save_map(part, folder, theme)).try_collect()?;
        save_text(&folder.join("index.html"), &front::page(self, &maps)?)
    }

    /// It stays the same when more of the family is done.
    fn page_name(&self, row: usize) -> Result<String> {
        let entry = self.entries.get(row)?;
        Ok(format!("{}-{}.html", entry.part + 1, entry.index + 1))
    }

    /// The files of a map, or why it has none. A map that cannot be drawn is no reason to lose the
    /// table.
    fn save_map(
        &self,
        part: usize,
        folder: &Path,
        theme: Theme,
    ) -> Result<Result<Vec<String>, String>> {
        let figure =
            match self.map_of(&self.parts[part]).and_then(|figure| figure.svg().map(|_| figure)) {
                Ok(figure) if theme == Theme::Print => figure.colors(&[]).theme(theme),
                Ok(figure) => figure.theme(theme),
                Err(error) => return Ok(Err(error.to_string())),
            };
        let mut files = Vec::new();
        for name in MAP_FORMATS.map(|format| format!("map-{}.{format}", part + 1)) {
            match figure.save(folder.join(&name)) {
                Ok(()) => files.push(name),
                Err(error @ crate::Error::File { .. }) => return Err(error),
                Err(error) if files.is_empty() => return Ok(Err(error.to_string())),
                // LaTeX refuses some text that the other formats show.
                Err(_) => {}
            }
        }
        Ok(Ok(files))
    }
}
