use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

static MISSED: AtomicUsize = AtomicUsize::new(0);

/// The result, and the least seconds of so many runs.
pub fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    let mut once = || {
        let started = Instant::now();
        let result = std::hint::black_box(work());
        (result, started.elapsed().as_secs_f64())
    };
    let least = (1..runs).map(|_| once().1).fold(f64::INFINITY, f64::min);
    let (result, seconds) = once();
    (result, seconds.min(least))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met {
        return "met";
    }
    MISSED.fetch_add(1, Relaxed);
    "MISSED"
}

pub fn missed() -> usize {
    MISSED.load(Relaxed)
}

/// A ratio that has no target.
pub fn beside(what: &str, ours: f64, baseline: f64) {
    let ratio = baseline / ours;
    println!("  {what}: {ours:.4} s against {baseline:.3} s, {ratio:.1}× faster");
}

pub fn faster(what: &str, ours: f64, baseline: f64, target: f64) {
    let ratio = baseline / ours;
    println!(
        "  {what}: {ours:.4} s against {baseline:.3} s, {ratio:.1}× faster (at least {target}×: \
         {})",
        verdict(ratio >= target)
    );
}

pub fn within(what: &str, ours: f64, baseline: f64, target: f64) {
    let ratio = ours / baseline;
    println!(
        "  {what}: {ours:.4} s against {baseline:.3} s, {ratio:.3}× the time (at most \
         {target}×: {})",
        verdict(ratio <= target)
    );
}

pub fn grows(what: &str, small: f64, large: f64, target: f64) {
    let ratio = large / small;
    println!(
        "  {what}: {small:.4} s to {large:.4} s, {ratio:.1}× (at most {target:.1}×: {})",
        verdict(ratio <= target)
    );
}

pub fn size(what: &str, bytes: usize, most_megabytes: f64) {
    let megabytes = bytes as f64 / 1e6;
    println!(
        "  {what}: {megabytes:.2} MB (under {most_megabytes} MB: {})",
        verdict(megabytes < most_megabytes)
    );
}

/// Runs the command and watches its peak memory, as Linux reports it.
pub fn peak_bytes(line: &str) -> Option<usize> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_mexlab"))
        .args(line.split(' '))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak: Option<usize> = None;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = peak.max(status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok()
        }));
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    peak.map(|kibibytes| kibibytes * 1024)
}

pub fn peak_memory(line: &str, most_megabytes: f64) {
    match peak_bytes(line) {
        Some(bytes) => size(&format!("peak memory of `mexlab {line}`"), bytes, most_megabytes),
        None => println!("  peak memory of `mexlab {line}`: not measured on this system"),
    }
}

pub fn share(what: &str, count: usize, total: usize, most_percent: f64) {
    let percent = 100.0 * count as f64 / total as f64;
    let verdict = verdict(percent < most_percent);
    println!("  {what}: {count} of {total}, {percent:.1}% (under {most_percent}%: {verdict})");
}

pub fn at_least(what: &str, count: usize, least: usize) {
    println!("  {what}: {count} (at least {least}: {})", verdict(count >= least));
}
