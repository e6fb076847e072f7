//! The rows of an atlas, read back from its logs.

use super::Atlas;
use super::entries::Entry;
use super::family::as_number;
use super::finding::{Answer, Finding};
use super::log::Reader;
use super::record::Record;
use crate::Result;
use crate::error::invalid;
use crate::proof::Certificate;
use crate::table::{Table, Tabular};
use crate::text::printed_formula::latex_of;
use itertools::Itertools;
use std::ops::Range;

/// The columns after the parameters, and the one before them in an atlas of several families.
pub(super) const COLUMNS: [&str; 6] = ["rules", "kind", "verdict", "formula", "states", "same_as"];
pub(super) const CLAIM_COLUMNS: [&str; 2] = ["claim", "witness"];
pub(super) const FAMILY: &str = "family";
/// The text of LaTeX's `article`. These columns never fit side by side in it.
const PRINTED_WIDTH: &str = "120mm";
/// Rows are long, so fewer are held at once than of other results.
pub(super) const ROWS_PER_BATCH: usize = 64;

pub(super) struct Row {
    pub number: usize,
    pub entry: Entry,
    pub values: Vec<String>,
    pub rules: String,
    pub finding: Finding,
    /// The other rule set's text, with a mark if the match is not proved.
    pub same_as: Option<String>,
}

/// Reads records, and keeps the last log open.
struct Shelf<'a> {
    atlas: &'a Atlas,
    open: Option<(usize, Reader)>,
}

impl Shelf<'_> {
    fn record(&mut self, row: usize) -> Result<Record> {
        let entry = self.atlas.entries[row];
        let reader = match self.open.take() {
            Some((log, reader)) if log == entry.log => reader,
            Some(_) | None => Reader::open(&self.atlas.logs[entry.log])?,
        };
        let (_, reader) = self.open.insert((entry.log, reader));
        reader.record_at(entry.offset, &self.atlas.parts[entry.part].header, entry.index)
    }

    fn row(&mut self, number: usize) -> Result<Row> {
        let entry = self.atlas.entries[number];
        let Record { values, rules, mut finding, .. } = self.record(number)?;
        if entry.solved_in != number {
            finding = self.record(entry.solved_in)?.finding;
        }
        let finding = finding
            .ok_or_else(|| invalid!("a log has changed since it was opened; open it again"))?;
        let same_as = match entry.same_as {
            Some(same) if same.is_proved => Some(self.record(same.row)?.rules),
            Some(same) => Some(format!("{} (checked)", self.record(same.row)?.rules)),
            None => None,
        };
        Ok(Row { number, entry, values, rules, finding, same_as })
    }
}

impl Atlas {
    pub(super) fn read(&self, rows: Range<usize>) -> impl Iterator<Item = Result<Row>> + '_ {
        // Certificates are most of a log.
        self.read_with_certificates(rows).update(|row| {
            if let Ok(row) = row {
                row.finding.certificate.take();
            }
        })
    }

    pub(super) fn read_with_certificates(
        &self,
        rows: Range<usize>,
    ) -> impl Iterator<Item = Result<Row>> + '_ {
        let mut shelf = Shelf { atlas: self, open: None };
        rows.map(move |number| shelf.row(number))
    }

    /// The certificate of a row, counted from 0. A row that is only spelt differently has that of
    /// the first.
    pub fn certificate(&self, row: usize) -> Result<Certificate> {
        let count = self.entries.len();
        if row >= count {
            return Err(invalid!("the atlas has {count} rows, so there is no row {row}"));
        }
        let Row { rules, finding, .. } = Shelf { atlas: self, open: None }.row(row)?;
        match finding.certificate {
            serde_json::Value::Null => Err(invalid!("no automaton is proved for {rules}")),
            certificate => certificate.to_string().parse(),
        }
    }

    /// Each name once, and whether it is a number in every family.
    fn parameters(&self) -> Vec<(&str, bool)> {
        let all = || self.parts.iter().flat_map(|part| &part.header.parameters);
        let is_number = |name: &str| {
            all().all(|(other, is_number)| *is_number || !other.eq_ignore_ascii_case(name))
        };
        all()
            .map(|(name, _)| (&name[..], is_number(name)))
            .unique_by(|one| one.0.to_lowercase())
            .collect()
    }
}

impl Tabular for Atlas {
    fn row_count(&self) -> usize {
        self.entries.len()
    }

    fn rows(&self, rows: Range<usize>) -> Result<Table> {
        let rows: Vec<Row> = self.read(rows.start..rows.end.min(self.row_count())).try_collect()?;
        let header = |row: &Row| &self.parts[row.entry.part].header;
        let mut table = Table::new();
        if self.parts.len() > 1 {
            table = table.with(FAMILY, rows.iter().map(|row| &header(row).title[..]))?;
        }
        for (name, is_number) in self.parameters() {
            let values = rows.iter().map(|row| {
                let place = header(row)
                    .parameters
                    .iter()
                    .position(|own| own.0.eq_ignore_ascii_case(name))?;
                Some(&row.values[place][..])
            });
            table = if is_number {
                table.with(name, values.map(|value| as_number(value?)))?
            } else {
                table.with(name, values)?
            };
        }
        let [rules, kind, verdict, formula, states, same_as] = COLUMNS;
        let findings = || rows.iter().map(|row| &row.finding);
        table = table
            .with(rules, rows.iter().map(|row| &row.rules[..]))?
            .with(kind, findings().map(|found| found.kind.to_string()))?
            .with(verdict, findings().map(|found| found.verdict.to_string()))?
            .with(
                formula,
                findings().map(|found| Some(&found.formula[..]).filter(|text| !text.is_empty())),
            )?
            .with(states, findings().map(|found| found.states.map(|states| states as i64)))?
            .with(same_as, rows.iter().map(|row| row.same_as.as_deref()))?;
        table =
            table.with_formulas(formula, findings().map(|found| Some(latex_of(&found.formula))));
        if self.parts.iter().any(|part| part.header.has_claim) {
            let [claim, witness] = CLAIM_COLUMNS;
            // A rule set that crashed has no answer.
            let verdict = |row: &Row| match &row.finding.claim {
                Some(answer) => Some(answer.verdict.clone()),
                None => header(row).has_claim.then(|| Answer::UNKNOWN.into()),
            };
            table = table
                .with(claim, rows.iter().map(verdict))?
                .with(witness, findings().map(|found| found.claim.as_ref()?.witness.as_deref()))?;
        }
        let table = table.width(PRINTED_WIDTH)?;
        Ok(table.source(self.parts.iter().map(|part| &part.header.title).join("; ")))
    }

    fn batches(&self) -> impl Iterator<Item = Result<Table>> {
        (0..self.row_count().max(1))
            .step_by(ROWS_PER_BATCH)
            .map(|first| self.rows(first..first + ROWS_PER_BATCH))
    }
}
