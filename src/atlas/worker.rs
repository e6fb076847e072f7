//! Where rule sets are examined: on a thread, or in a process that can crash or be killed alone.

use super::examine::examine;
use super::finding::{Finding, Kind, Question};
use super::record::line;
use crate::error::invalid;
use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A process stops its own work in time. One that has not answered after twice the time and this is
/// killed.
const PATIENCE: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// A process may die for reasons that are not in its rule set, as when the whole job is being
/// ended.
const TRIES: usize = 2;

pub(super) enum Worker<'a> {
    /// A pool of one thread, so that a rule set neither waits for others nor leaves its budget.
    Thread(ThreadPool),
    Process {
        program: &'a Path,
        running: Option<Process>,
    },
}

pub(super) struct Process {
    child: Child,
    requests: ChildStdin,
    answers: Receiver<String>,
}

fn one_thread() -> Result<ThreadPool> {
    ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .map_err(|cause| invalid!("cannot start a thread: {cause}"))
}

impl Worker<'_> {
    pub fn new(program: Option<&Path>) -> Result<Worker<'_>> {
        Ok(match program {
            Some(program) => Worker::Process { program, running: None },
            None => Worker::Thread(one_thread()?),
        })
    }

    pub fn examine(&mut self, question: &Question) -> Result<Finding> {
        let (program, running) = match self {
            Worker::Thread(pool) => return Ok(pool.install(|| examine(question))),
            Worker::Process { program, running } => (*program, running),
        };
        let mut ending = String::new();
        for _ in 0..TRIES {
            let mut process = running.take().map_or_else(|| Process::start(program), Ok)?;
            match process.ask(question) {
                Ok(finding) => {
                    *running = Some(process);
                    return Ok(finding);
                }
                Err(RecvTimeoutError::Timeout) => return Ok(Finding::out_of_time(question.limits)),
                Err(RecvTimeoutError::Disconnected) => ending = process.end(),
            }
        }
        Ok(Finding::stopped(Kind::Crashed, format!("its process ended with {ending}")))
    }
}

impl Process {
    fn start(program: &Path) -> Result<Process> {
        let mut command = Command::new(program);
        command
            .arg("sweep-worker")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().map_err(|cause| Error::file("run", program, cause))?;
        let (requests, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|answer| sender.send(answer))
        });
        Ok(Process { child, requests, answers })
    }

    fn ask(&mut self, question: &Question) -> Result<Finding, RecvTimeoutError> {
        let request = line(question);
        self.requests.write_all(request.as_bytes()).map_err(|_| RecvTimeoutError::Disconnected)?;
        let steps = 1 + u32::from(question.claim.is_some());
        let answer = self.wait_for_answer(steps * (2 * question.limits.time() + PATIENCE))?;
        serde_json::from_str(&answer).map_err(|_| RecvTimeoutError::Disconnected)
    }

    /// Only the time that the process runs counts, and the time that it hangs. A suspension of the
    /// sweep counts as one look, however long it is.
    fn wait_for_answer(&self, allowed: Duration) -> Result<String, RecvTimeoutError> {
        let mut waited = Duration::ZERO;
        let mut earlier_time = None;
        while waited < allowed {
            match self.answers.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return answer,
            }
            let time = self.processor_time();
            waited += match earlier_time.zip(time) {
                Some((before, now)) if now > before => now - before,
                Some(_) | None => BETWEEN_LOOKS,
            };
            earlier_time = time;
        }
        Err(RecvTimeoutError::Timeout)
    }

    fn processor_time(&self) -> Option<Duration> {
        let id = Pid::from_u32(self.child.id());
        let mut system = System::new();
        let time_alone = ProcessRefreshKind::nothing().without_tasks().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, time_alone);
        Some(Duration::from_millis(system.process(id)?.accumulated_cpu_time()))
    }

    /// Ends it if it still runs, and tells how it ended.
    fn end(&mut self) -> String {
        let _ = self.child.kill();
        self.child.wait().map_or_else(|cause| cause.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The other side of a worker's pipes. It returns as soon as its input ends, even within a rule
/// set, so that no process outlives a sweep that was killed.
pub fn serve() -> Result<()> {
    let pool = one_thread()?;
    for request in io::stdin().lines() {
        let Ok(question) = serde_json::from_str::<Question>(&request?) else {
            return Err(invalid!("only `mexlab sweep` can use this command"));
        };
        // If the answer cannot be written, the sweep has gone and the input ends too.
        pool.spawn(move || drop(io::stdout().write_all(line(&examine(&question)).as_bytes())));
    }
    Ok(())
}
