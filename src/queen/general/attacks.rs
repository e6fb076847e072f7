//! The squares that can move to a growing set of positions, under any rules.

use super::agenda::{Agenda, Beam};
use super::column::Column;
use super::plan::{Plan, WeighedLine};
use super::region::Region;
use super::steps::{Anchor, count_within};
use super::targets::Targets;
use super::track::{MOST_GRADES, Track};
use crate::Result;
use crate::budget::Meter;
use crate::queen::Square;
use crate::queen::attacks::{Attacking, Free};
use crate::solve::bits::window;
use num_integer::Integer;
use std::sync::Arc;

/// After so many tries in a row the search reports back, so that its caller can give up.
const TRIES_AT_A_TIME: u64 = 1 << 10;
/// It does so too once its searches for attackers count as so many tries.
const SEARCHING_AT_A_TIME: u64 = 1 << 14;
/// So many nodes of a search count as one try.
const NODES_PER_TRY: u64 = 8;

pub(in crate::queen) struct Attacks {
    plan: Arc<Plan>,
    state: State,
    /// How many squares and stretches have been looked at.
    pub(super) tries: u64,
}

struct State {
    x: i64,
    tracks: Vec<Track>,
    /// The beams that wait for a later column.
    waiting: Agenda,
    column: Column,
    regions: Vec<Region>,
    /// Kept only if there is a region.
    targets: Targets,
    meter: Meter,
}

impl Attacks {
    pub fn new(plan: &Arc<Plan>, mut meter: Meter) -> Result<Attacks> {
        let (mut tracks, mut regions) = (Vec::new(), Vec::new());
        for track in &plan.tracks {
            let track = Track::new(track, plan.quorum, &mut meter)?;
            meter.push(&mut tracks, track)?;
        }
        for region in &plan.regions {
            let region = Region::new(region, &mut meter)?;
            meter.push(&mut regions, region)?;
        }
        let (column, waiting, targets) =
            (Column::new(plan, &mut meter)?, Agenda::default(), Targets::default());
        Ok(Attacks {
            plan: plan.clone(),
            tries: 0,
            state: State { x: 0, tracks, waiting, column, regions, targets, meter },
        })
    }
}

impl Attacking for Attacks {
    /// The tries, with the searches for attackers that they led to.
    fn work(&self) -> u64 {
        self.tries + self.state.searching()
    }

    fn next_column(&mut self) -> Result<()> {
        let Attacks { plan, state, .. } = self;
        state.x += 1;
        for track in &mut state.tracks {
            track.next_column(&mut state.meter)?;
        }
        state.column.clear();
        state.regions.iter_mut().for_each(Region::next_column);
        while let Some(beam) = state.waiting.pop(state.x) {
            state.follow(plan, beam)?;
        }
        Ok(())
    }

    fn next_free(&mut self, mut y: i64, taken: Option<&[u64]>) -> Result<Free> {
        let Attacks { plan, state, tries } = self;
        let longest_search = state.searching() + SEARCHING_AT_A_TIME;
        for _ in 0..TRIES_AT_A_TIME {
            *tries += 1;
            if y > plan.corner.y {
                return Ok(if y == i64::MAX { Free::None } else { Free::AboveBoard });
            }
            let next = state.next_candidate(plan, y, taken)?;
            if next > y {
                y = next;
            } else if state.is_attacked(plan, y)? {
                y += 1;
                if state.searching() > longest_search {
                    break;
                }
            } else {
                return Ok(Free::At(y));
            }
        }
        Ok(Free::NotBelow(y))
    }

    fn place(&mut self, y: i64) -> Result<()> {
        let Attacks { plan, state, .. } = self;
        let target = Square { x: state.x, y };
        if !state.regions.is_empty() {
            state.targets.add(target, &mut state.meter)?;
        }
        for region in &mut state.regions {
            region.add(target, &mut state.meter)?;
        }
        for &number in &plan.first_lines {
            let line = &plan.lines[number as usize].line;
            let beam = Beam::new(target, number, line, 0);
            // A line can be marked one stride early, if its square in this column is already
            // passed.
            let starts_next = line.first.i == line.stride.i && line.first.j <= line.stride.j;
            if line.first.i == 0 || starts_next {
                state.follow(plan, beam)?;
            } else if beam.due <= plan.corner.x {
                state.waiting.push(beam, &mut state.meter)?;
            }
        }
        Ok(())
    }
}

impl State {
    fn searching(&self) -> u64 {
        self.regions.iter().map(|region| region.visited).sum::<u64>() / NODES_PER_TRY
    }

    /// Switches a beam on or off for its next run of squares, and has it wait for the end of that
    /// run. The run starts in this column, or one stride later.
    #[inline]
    fn follow(&mut self, plan: &Plan, beam: Beam) -> Result<()> {
        let WeighedLine { line, weight, track, residues } = &plan.lines[beam.line as usize];
        let step = line.step(beam.t);
        let Some(track) = track else {
            return self.column.add(Beam { due: beam.target.y + step.j, ..beam }, &mut self.meter);
        };
        let (track, count) =
            (&mut self.tracks[*track], count_within(step, line.stride, plan.room(beam.target)));
        if count == 0 {
            return Ok(());
        }
        let y = beam.target.y + step.j - if beam.due == self.x { 0 } else { line.stride.j };
        let run = line.guard.run(&Anchor::Target(beam.target).path(step, line.stride), count)?;
        let is_last = run.length == count;
        if run.holds && is_last && *weight == plan.quorum {
            return track.close(y, &mut self.meter);
        }
        if track.is_closed(y) {
            return Ok(());
        }
        // A split is made once the runs have cost as much as it does.
        let splits = !residues.is_empty() && usize::from(beam.runs) >= residues.len();
        let is_on = run.holds && !splits;
        if is_on != beam.is_on {
            let change = if is_on { i64::from(*weight) } else { -i64::from(*weight) };
            track.change(y, change, &mut self.meter)?;
        }
        if splits {
            return self.split(plan, beam);
        }
        if !is_last {
            let due = beam.due + run.length * line.stride.i;
            let runs = beam.runs.saturating_add(1);
            let later = Beam { due, t: beam.t + run.length, is_on, runs, ..beam };
            self.waiting.push(later, &mut self.meter)?;
        }
        Ok(())
    }

    /// Hands the squares of a beam, from this column on, to a beam for each residue.
    #[cold]
    fn split(&mut self, plan: &Plan, beam: Beam) -> Result<()> {
        let passed = beam.due - beam.target.x;
        for number in plan.lines[beam.line as usize].residues.clone() {
            let line = &plan.lines[number as usize].line;
            let t = Integer::div_ceil(&(passed - line.first.i), &line.stride.i).max(0);
            self.waiting.push(Beam::new(beam.target, number, line, t), &mut self.meter)?;
        }
        Ok(())
    }

    /// `y` itself, or a higher square if all before it are plainly wins or taken. `i64::MAX` if the
    /// whole rest of the column is.
    #[inline]
    fn next_candidate(&mut self, plan: &Plan, y: i64, taken: Option<&[u64]>) -> Result<i64> {
        self.column.advance(y, plan, &mut self.meter)?;
        if self.column.is_all_attacked() {
            return Ok(self.column.next_change());
        }
        if let Some(later) =
            self.regions.iter().map(|region| region.next_uncleared(y)).find(|&next| next > y)
        {
            return Ok(later);
        }
        let missing = plan.quorum - self.column.common_weight() as u32;
        // Where the column's own weight helps, it counts only until it changes.
        let last = if missing < plan.quorum { self.column.next_change() } else { i64::MAX };
        Ok(self.pass_tracks(y, last.min(plan.corner.y + 1), missing, taken))
    }

    /// The first square from `y` up that is not taken, and on which the tracks are not known to
    /// have the missing weight. It is `last` at most.
    #[inline]
    fn pass_tracks(&self, mut y: i64, last: i64, missing: u32, taken: Option<&[u64]>) -> i64 {
        'windows: while y < last {
            let mut blocked = taken.map_or(0, |taken| window(taken, y as usize));
            for track in &self.tracks {
                let attacked = track.window(y, missing);
                if attacked == !0 {
                    y = track.next_lighter(y, missing);
                    continue 'windows;
                }
                blocked |= attacked;
            }
            if missing > 1 && blocked != !0 {
                blocked |= self.jointly_attacked(y, missing);
            }
            y += i64::from(blocked.trailing_ones());
            if blocked != !0 {
                break;
            }
        }
        y.min(last)
    }

    /// Which of 64 squares get the missing weight from the graded tracks together.
    fn jointly_attacked(&self, y: i64, missing: u32) -> u64 {
        let missing = missing as usize;
        // Entry w holds the squares that have a weight of at least w from the tracks so far.
        let mut reached = [0u64; MOST_GRADES + 1];
        reached[0] = !0;
        for track in self.tracks.iter().filter(|track| track.is_graded()) {
            let before = reached;
            for own in 1..=missing {
                let attacked = track.window(y, own as u32);
                (own..=missing).for_each(|total| reached[total] |= before[total - own] & attacked);
            }
        }
        reached.get(missing).copied().unwrap_or(0)
    }

    /// The exact answer, for a square that `next_candidate` has left.
    #[inline]
    fn is_attacked(&mut self, plan: &Plan, y: i64) -> Result<bool> {
        let quorum = u64::from(plan.quorum);
        let mut weight = self.column.weight(y);
        if quorum > 1 {
            weight += self.tracks.iter_mut().map(|track| u64::from(track.weight(y))).sum::<u64>();
        }
        for (region, region_plan) in self.regions.iter_mut().zip(&plan.regions) {
            if weight < quorum {
                let from = Square { x: self.x, y };
                weight +=
                    region.weigh(from, region_plan, plan.quorum, &self.targets, &mut self.meter)?;
            }
        }
        Ok(weight >= quorum)
    }
}
