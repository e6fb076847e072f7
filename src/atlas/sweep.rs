//! The settings of a sweep, and its run.

use super::Atlas;
use super::family::{Family, MOST_COMBINATIONS, Member, Parameter, Source};
use super::finding::{Limits, Question};
use super::log::Writer;
use super::plan::{self, Job};
use super::record::{self, Record, Shard};
use super::worker::Worker;
use crate::budget::{Task, checkpoint, stop, usual_memory};
use crate::error::invalid;
use crate::input::TableReader;
use crate::{Budget, Error, Result};
use itertools::Itertools;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(10);
const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// Each core needs this much at most, which is what clusters tend to have.
const USUAL_MEMORY: u64 = 2 << 30;
const MOST_JOBS: usize = 4096;
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// A family of rule sets, and how to go through it.
///
/// ```
/// use mexlab::prelude::*;
///
/// let sweep = atlas::Sweep::new("subtract:{a},{b}").with("a", 1..=3)?.with("b", 1..=4)?;
/// let sweep = sweep.only("a < b");
/// assert_eq!(sweep.seconds(5.0)?.run()?.row_count(), 6);
/// # Ok::<(), mexlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    family: Family,
    time: Duration,
    memory: Option<u64>,
    shard: Shard,
    jobs: Option<usize>,
    log: Option<PathBuf>,
    program: Option<PathBuf>,
}

impl Sweep {
    /// Rule text in which `{p}` stands for the parameter p. Chopsticks is written with its
    /// switches, like `chopsticks --limit {n}`.
    pub fn new(template: impl AsRef<str>) -> Sweep {
        Sweep::of(Source::Template(template.as_ref().into()))
    }

    /// These rule sets, as games or as text.
    pub fn of_list(rule_sets: impl IntoIterator<Item: Display>) -> Result<Sweep> {
        let list: Vec<String> = rule_sets.into_iter().map(|rules| rules.to_string()).collect();
        if list.is_empty() {
            return Err(invalid!("the list has no rule set"));
        }
        if list.len() as u128 > MOST_COMBINATIONS {
            return Err(invalid!("the list has over {MOST_COMBINATIONS} rule sets; split it"));
        }
        Ok(Sweep::of(Source::List(list)))
    }

    /// The rule sets of a file: one on each line, or the column `rules` of a table.
    pub fn of_file(path: impl AsRef<Path>) -> Result<Sweep> {
        Sweep::of_list(TableReader::new().load_rules(path)?.table.column("rules")?)
    }

    fn of(source: Source) -> Sweep {
        let family = Family { source, parameters: Vec::new(), conditions: Vec::new(), claim: None };
        Sweep {
            family,
            time: USUAL_TIME,
            memory: None,
            shard: Shard::WHOLE,
            jobs: None,
            log: None,
            program: None,
        }
    }

    /// Gives a parameter its values, which are numbers or text.
    pub fn with(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Result<Sweep> {
        self.family
            .add(Parameter::new(name, values.into_iter().map(|value| value.to_string()))?)?;
        Ok(self)
    }

    /// Like [`with`](Sweep::with), from text such as `p=1..12` or `transfer=none,even`. A range has
    /// both ends.
    #[doc(hidden)]
    pub fn with_text(mut self, parameter: impl AsRef<str>) -> Result<Sweep> {
        self.family.add(Parameter::parse(parameter.as_ref())?)?;
        Ok(self)
    }

    /// Keeps the values for which a condition on the parameters holds, such as `p < q`.
    pub fn only(mut self, condition: impl AsRef<str>) -> Sweep {
        self.family.conditions.push(condition.as_ref().into());
        self
    }

    /// Decides a claim for each rule set, with `{p}` for the parameter p. It has the time once more,
    /// and the table gets the columns `claim` and `witness`.
    pub fn claim(mut self, claim: impl AsRef<str>) -> Sweep {
        self.family.claim = Some(claim.as_ref().into());
        self
    }

    /// Sets the processor time for each rule set; 10 seconds by default.
    pub fn seconds(self, seconds: f64) -> Result<Sweep> {
        match Duration::try_from_secs_f64(seconds) {
            Ok(time) if !time.is_zero() && time <= LONGEST_TIME => Ok(Sweep { time, ..self }),
            _ => Err(invalid!(
                "the time must be a positive number of seconds, up to a year, not {seconds}"
            )),
        }
    }

    /// Sets the bytes for each rule set. The default is the least of 2 GiB, the limit of the budget,
    /// and one job's share of the machine.
    pub fn max_memory(self, bytes: u64) -> Sweep {
        Sweep { memory: Some(bytes), ..self }
    }

    /// Takes only part `number` of `count` even parts, counted from 1.
    pub fn shard(self, number: u64, count: u64) -> Result<Sweep> {
        let shard = Shard { number, count };
        if !shard.is_valid() {
            let most = Shard::MOST;
            return Err(invalid!("a shard K/N needs 1 ≤ K ≤ N ≤ {most}, not {number}/{count}"));
        }
        Ok(Sweep { shard, ..self })
    }

    /// Sets how many rule sets are examined at once; one for each core by default.
    pub fn jobs(self, jobs: usize) -> Result<Sweep> {
        if !(1..=MOST_JOBS).contains(&jobs) {
            return Err(invalid!("a sweep runs 1 to {MOST_JOBS} jobs at once, not {jobs}"));
        }
        Ok(Sweep { jobs: Some(jobs), ..self })
    }

    /// Appends each result to this file as it comes, and goes on from what the file already holds.
    pub fn log(self, path: impl AsRef<Path>) -> Sweep {
        Sweep { log: Some(path.as_ref().into()), ..self }
    }

    /// Examines the rule sets in processes of this `mexlab` command, and not on threads. Then even
    /// a rule set that the system kills only costs its row.
    pub fn in_processes(self, mexlab: impl AsRef<Path>) -> Sweep {
        Sweep { program: Some(mexlab.as_ref().into()), ..self }
    }

    /// Examines each rule set that the log lacks, and each unproved one that had less time or
    /// memory.
    pub fn run(&self) -> Result<Atlas> {
        if let Some(path) = &self.log {
            self.fill(path)?;
            return Atlas::open([path]);
        }
        let scratch = tempfile::NamedTempFile::new()
            .map_err(|cause| Error::file("write", &std::env::temp_dir(), cause))?;
        self.fill(scratch.path())?;
        Ok(Atlas::open([scratch.path()])?.keeping(scratch.into_temp_path()))
    }

    fn job_count(&self) -> usize {
        self.jobs.unwrap_or_else(rayon::current_num_threads)
    }

    fn limits(&self) -> Limits {
        let share = usual_memory(self.job_count()).min(USUAL_MEMORY);
        let usual = Budget::current().memory().min(share.into()) as u64;
        Limits { seconds: self.time.as_secs_f64(), memory: self.memory.unwrap_or(usual) }
    }

    fn fill(&self, path: &Path) -> Result<()> {
        let header = plan::header(&self.family, self.shard)?;
        let limits = self.limits();
        let mut finished = HashSet::new();
        let mut log = Writer::open(path, &header, |record| {
            finished.extend(record.is_final(limits).then_some(record.index));
        })?;
        let is_due = |job: &Job| !finished.contains(&job.index);
        let due = || plan::jobs(&self.family, self.shard).map(|jobs| jobs.filter_ok(is_due));
        let total = due()?.process_results(|jobs| jobs.count())?;
        let jobs = Mutex::new(due()?);
        let mut task = Task::start("Rule sets", total as u64);
        std::thread::scope(|scope| {
            let (sender, lines) = mpsc::sync_channel(0);
            for _ in 0..self.job_count().min(total) {
                let (sender, jobs) = (sender.clone(), &jobs);
                scope.spawn(move || {
                    if let Err(error) = self.work(jobs, limits, &sender) {
                        let _ = sender.send(Err(error));
                    }
                });
            }
            drop(sender);
            let mut done = 0;
            loop {
                match lines.recv_timeout(BETWEEN_REPORTS) {
                    Ok(line) => {
                        log.append(&line?)?;
                        done += 1;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return log.sync(),
                }
                task.reach(done);
            }
        })?;
        checkpoint();
        Ok(())
    }

    /// Takes jobs until none is left, or nobody listens.
    fn work(
        &self,
        jobs: &Mutex<impl Iterator<Item = Result<Job>>>,
        limits: Limits,
        lines: &SyncSender<Result<String>>,
    ) -> Result<()> {
        let mut worker = Worker::new(self.program.as_deref())?;
        let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(Job { index, member, twin_of }) = next_job().transpose()? {
            let Member { values, rules } = member;
            let mut record = Record { index, values, rules, twin_of, limits: None, finding: None };
            if twin_of.is_none() {
                record.limits = Some(limits);
                let claim = self.family.claim_for(&record.values);
                let question = Question { rules: record.rules.clone(), claim, limits };
                record.finding = Some(worker.examine(&question)?);
            }
            // An interrupt looks like a crash to the rule set that it ends, and must not be logged
            // as one.
            if stop::is_interrupted() || lines.send(Ok(record::line(&record))).is_err() {
                break;
            }
        }
        Ok(())
    }
}
