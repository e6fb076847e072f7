//! Runs one step of the set-up, with progress, a log, and one line if it fails.

use super::home::{Home, Part};
use super::{Result, disk, note};
use crate::Failure;
use indicatif::{MultiProgress, ProgressBar};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// What cargo, rustup and pip say when they cannot reach their registry.
const NETWORK_SIGNS: [&str; 9] = [
    "spurious network error",
    "failed to download",
    "could not download",
    "download of config.json failed",
    "offline",
    "could not find `evcxr_jupyter` in registry",
    "connection broken",
    "from versions: none",
    "could not resolve host",
];

/// The right to change the cache, held from the first step to the last.
pub struct Steps {
    lock: File,
    logs: PathBuf,
    spinners: MultiProgress,
    /// The first failure among steps that run together. It ends the others.
    failure: Mutex<Option<String>>,
    has_compile_error: AtomicBool,
}

impl Steps {
    pub fn begin(home: &Home) -> Result<Steps> {
        let lock = home.lock()?;
        home.claim()?;
        Ok(Steps {
            lock,
            logs: home.path(Part::Logs),
            spinners: MultiProgress::new(),
            failure: Mutex::default(),
            has_compile_error: AtomicBool::new(false),
        })
    }

    fn failure(&self) -> MutexGuard<'_, Option<String>> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the compiler has refused some code.
    pub fn has_compile_error(&self) -> bool {
        self.has_compile_error.load(Relaxed)
    }

    /// Runs jobs side by side, since each has stretches that keep only one core busy, or none.
    pub fn together(&self, jobs: &[&(dyn Fn() -> Result<()> + Sync)]) -> Result<()> {
        std::thread::scope(|scope| {
            for job in jobs {
                scope.spawn(|| {
                    if let Err(failure) = job() {
                        self.failure().get_or_insert(failure.to_string());
                    }
                });
            }
        });
        self.failure().take().map_or(Ok(()), |failure| Err(Failure::Failed(failure)))
    }

    pub fn run(&self, name: &str, title: &str, command: &mut Command) -> Result<()> {
        self.output(name, title, command).map(drop)
    }

    /// Runs a command to its end and returns its standard output.
    pub fn output(&self, name: &str, title: &str, command: &mut Command) -> Result<String> {
        self.spinners.suspend(|| note(title));
        let (log, out) =
            (self.logs.join(format!("{name}.log")), self.logs.join(format!("{name}.out")));
        let create = |path: &Path| File::create(path).map_err(disk::cannot("write", path));
        // The child shares the lock: if we are killed and it lives on, the next set-up waits for
        // it.
        let lock = self.lock.try_clone().map_err(disk::cannot("lock", &self.logs))?;
        command
            .stdin(lock)
            .stdout(create(&out)?)
            .stderr(create(&log)?)
            .env("CARGO_TERM_COLOR", "never");
        let status = command.spawn().and_then(|child| self.watch(child, name, [&log, &out]));
        let status = status.map_err(disk::cannot("run", Path::new(command.get_program())))?;
        if status.success() {
            return Ok(read(&out));
        }
        let said =
            Some(read(&log)).filter(|text| !text.trim().is_empty()).unwrap_or_else(|| read(&out));
        if said.contains("could not compile") && !said.contains("No space left on device") {
            self.has_compile_error.store(true, Relaxed);
        }
        let reason = explain(&said).unwrap_or_else(|| status.to_string());
        Err(Failure::Failed(format!(
            "set-up stopped at {name}: {reason}; details in {}",
            log.display()
        )))
    }

    /// Waits for a child. A terminal shows its latest line; a log gets that line once a minute.
    fn watch(&self, mut child: Child, name: &str, logs: [&Path; 2]) -> std::io::Result<ExitStatus> {
        let latest = || {
            let line =
                logs.iter().find_map(|log| Some(read(log).lines().next_back()?.trim().to_owned()));
            line.unwrap_or_default().chars().take(60).collect::<String>()
        };
        let (start, spinner) = (Instant::now(), self.spinners.add(ProgressBar::new_spinner()));
        let mut reported = 0;
        loop {
            if let Some(status) = child.try_wait()? {
                spinner.finish_and_clear();
                return Ok(status);
            }
            if self.failure().is_some() {
                child.kill()?;
            }
            let (minutes, seconds) =
                (start.elapsed().as_secs() / 60, start.elapsed().as_secs() % 60);
            if !spinner.is_hidden() {
                spinner.set_message(format!("{minutes}:{seconds:02} {name}: {}", latest()));
                spinner.tick();
            } else if minutes > reported {
                reported = minutes;
                note(&format!("  {minutes} min, {name}: {}", latest()));
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The gist of a failed tool's output.
fn explain(output: &str) -> Option<String> {
    let lower = output.to_lowercase();
    if lower.contains("no space left on device") {
        return Some("the disk is full; free some space and run this again".into());
    }
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    // cargo's first line would speak only of a version that it cannot select.
    if let Some(unknown_feature) = lines().find(|line| line.contains("does not have th")) {
        return Some(unknown_feature.trim_end_matches('.').to_owned());
    }
    let error = lines()
        .find(|line| line.to_lowercase().starts_with("error"))
        .or_else(|| lines().next_back())?;
    let error = error.trim_start_matches("error: ").trim_start_matches("ERROR: ");
    if !lower.contains("could not compile") && NETWORK_SIGNS.iter().any(|sign| lower.contains(sign))
    {
        return Some(format!(
            "no package registry is in reach; connect and run this again ({error})"
        ));
    }
    Some(error.to_owned())
}

#[cfg(test)]
mod tests {
    use super::explain;

    #[test]
    fn a_failure_is_put_in_one_line() {
        let cases = [
            ("   Compiling a\nerror: linking failed\n  note: more\n", "linking failed"),
            (
                "error: failed to write\nCaused by:\n  No space left on device (os error 28)",
                "the disk is full",
            ),
            (
                "warning: spurious network error\nerror: failed to get `a`",
                "no package registry is in reach",
            ),
            (
                "ERROR: Could not find a version (from versions: none)",
                "no package registry is in reach",
            ),
            ("Traceback\n  File x\nValueError: no\n\n", "ValueError: no"),
        ];
        for (output, start) in cases {
            let line = explain(output).unwrap();
            assert!(line.starts_with(start) && !line.contains('\n'), "{line}");
        }
        assert_eq!(explain(" \n"), None);
    }
}
