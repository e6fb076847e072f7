//! Fits a sheet to a width: its text wraps, and then its columns go on in further blocks.

use super::sheet::Sheet;
use crate::table::format::shown::{self, Entry};
use itertools::Itertools;

/// LaTeX's space on the two sides of a column, in points.
pub(super) const PADDING: f64 = 12.0;
/// The paper's font may run a little wider than the one that is measured.
const RESERVE: f64 = 1.04;
/// Text is not squeezed below this width, in points.
const NARROWEST_TEXT: f64 = 55.0;
/// Where there is room, text gets a width in which it takes at most so many lines, up to so many
/// points.
const COMFORTABLE_LINES: f64 = 6.0;
const COMFORTABLE_WIDTH: f64 = 160.0;
/// A head that is wider than this and than its group wraps, in points.
const WIDEST_HEAD: f64 = 100.0;
/// Ragged lines are about this full.
const LINE_FILL: f64 = 0.85;

#[derive(Clone, Copy)]
pub(super) struct Fitted {
    /// Its place in the sheet.
    pub place: usize,
    pub width: f64,
    pub wraps: bool,
    /// The width to which the head of its group wraps, if it does.
    pub head_room: Option<f64>,
}

/// The columns of one `tabular`.
pub(super) struct Block {
    pub columns: Vec<Fitted>,
}

#[derive(Clone)]
pub(super) struct Widths {
    natural: Vec<f64>,
    least: Vec<f64>,
    head_rooms: Vec<Option<f64>>,
}

impl Block {
    pub fn width(&self) -> f64 {
        self.columns.iter().map(|column| column.width + PADDING).sum()
    }

    pub fn wraps(&self) -> bool {
        self.columns.iter().any(|column| column.wraps)
    }

    /// About how many lines each row takes.
    pub fn lines(&self, sheet: &Sheet) -> Vec<usize> {
        let lines = |row: usize, column: &Fitted| {
            let width = sheet.columns[column.place].entries[row].width();
            if width <= column.width {
                1
            } else {
                (width / (LINE_FILL * column.width)).ceil() as usize
            }
        };
        let wrapping = || self.columns.iter().filter(|column| column.wraps);
        (0..sheet.height())
            .map(|row| wrapping().map(|column| lines(row, column)).max().unwrap_or(1))
            .collect()
    }
}

impl Widths {
    /// `scale` is the size of the paper's type, as a multiple of the one that is measured.
    pub fn new(sheet: &Sheet, scale: f64) -> Widths {
        let scale = scale * RESERVE;
        let widest = |entries: &[Entry], width: fn(&Entry) -> f64| {
            scale * entries.iter().map(width).fold(0.0, f64::max)
        };
        let (mut natural, mut least) = (Vec::new(), Vec::new());
        for column in &sheet.columns {
            let width = widest(&column.entries, |entry| entry.width());
            natural.push(width);
            least.push(match width <= NARROWEST_TEXT {
                true => width,
                false => widest(&column.entries, |entry| entry.least_width())
                    .clamp(NARROWEST_TEXT, width),
            });
        }
        let mut head_rooms = vec![None; natural.len()];
        for group in shown::groups(sheet.columns.iter().map(|column| &column.group)) {
            let Some(head) = group.head.map(|head| Entry::Label(head.clone())) else { continue };
            let span = |widths: &[f64]| {
                widths[group.places.clone()].iter().map(|width| width + PADDING).sum::<f64>()
                    - PADDING
            };
            let wraps = head.width() > WIDEST_HEAD && scale * head.width() > span(&least);
            let room = wraps.then(|| WIDEST_HEAD.max(RESERVE * head.least_width()));
            head_rooms[group.places.clone()].fill(room);
            // TeX widens the last column under a head that is wider than its group.
            for widths in [&mut natural, &mut least] {
                widths[group.places.end - 1] +=
                    (scale * room.unwrap_or(head.width()) - span(widths)).max(0.0);
            }
        }
        Widths { natural, least, head_rooms }
    }

    /// The place of the column that can shrink the least.
    pub fn most_stubborn(&self) -> usize {
        self.least.iter().position_max_by(|one, other| one.total_cmp(other)).unwrap_or(0)
    }

    /// These columns, each no wider than `limit` unless it cannot shrink so far.
    fn limited(&self, places: &[usize], limit: f64) -> Block {
        let fitted = |&place: &usize| {
            let width = self.natural[place].min(limit.max(self.least[place]));
            Fitted {
                place,
                width,
                wraps: width < self.natural[place],
                head_room: self.head_rooms[place],
            }
        };
        Block { columns: places.iter().map(fitted).collect() }
    }

    pub fn unwrapped(&self) -> Block {
        self.limited(&(0..self.natural.len()).collect_vec(), f64::MAX)
    }

    /// These columns within `room`. The widest give way first.
    fn block(&self, places: &[usize], room: f64) -> Option<Block> {
        let fits = |limit: f64| self.limited(places, limit).width() <= room;
        let limits = (0..=room as usize).collect_vec();
        let fitting = limits.partition_point(|&limit| fits(limit as f64));
        fitting.checked_sub(1).map(|limit| self.limited(places, limit as f64))
    }

    pub fn one_block(&self, room: f64) -> Option<Block> {
        self.block(&(0..self.natural.len()).collect_vec(), room)
    }

    /// As few blocks as fit, of about the same width. A group is parted, and a long text squeezed,
    /// only if it must be.
    pub fn blocks(&self, sheet: &Sheet, room: f64) -> Option<Vec<Block>> {
        let comfortable = |(least, natural): (&f64, &f64)| {
            least.max((natural / COMFORTABLE_LINES).min(COMFORTABLE_WIDTH))
        };
        let least = self.least.iter().zip(&self.natural).map(comfortable).collect();
        let roomy = Widths { least, ..self.clone() };
        roomy.even_blocks(sheet, room).or_else(|| self.even_blocks(sheet, room))
    }

    fn even_blocks(&self, sheet: &Sheet, room: f64) -> Option<Vec<Block>> {
        let mut parts = self.parted(sheet, room)?;
        let mut narrower = room - PADDING;
        while let Some(even) =
            self.parted(sheet, narrower).filter(|even| even.len() == parts.len() && even.len() > 1)
        {
            (parts, narrower) = (even, narrower - PADDING);
        }
        parts.iter().map(|places| self.block(places, room)).collect()
    }

    fn parted(&self, sheet: &Sheet, room: f64) -> Option<Vec<Vec<usize>>> {
        let stubs = (0..sheet.stubs).collect_vec();
        let fits = |places: &[usize], more: &[usize]| {
            self.limited(&[places, more].concat(), 0.0).width() <= room
        };
        let mut parts = vec![stubs.clone()];
        for group in shown::groups(sheet.columns.iter().map(|column| &column.group)) {
            let places = group.places.filter(|&place| place >= sheet.stubs).collect_vec();
            let together = if fits(&stubs, &places) { places.len().max(1) } else { 1 };
            for unit in places.chunks(together) {
                match parts.last_mut().filter(|last| fits(last, unit)) {
                    Some(last) => last.extend(unit),
                    None if fits(&stubs, unit) => parts.push([&stubs, unit].concat()),
                    None => return None,
                }
            }
        }
        Some(parts)
    }
}
