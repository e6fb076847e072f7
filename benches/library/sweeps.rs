//! How a sweep scales with cores, and its memory with the number of rule sets.

use crate::measure::{faster, peak_bytes, size, timed};
use mexlab::prelude::*;

const MEXLAB: &str = env!("CARGO_BIN_EXE_mexlab");

fn cores() {
    let sweep = atlas::Sweep::new("wythoff+end(x<={p} and y<={q})")
        .in_processes(MEXLAB)
        .seconds(600.0)
        .unwrap();
    let sweep = sweep.with("p", 0..=4).unwrap().with("q", 0..=7).unwrap();
    let [(one, slow), (two, quick)] = [1, 2]
        .map(|jobs| timed(1, || sweep.clone().jobs(jobs).unwrap().run().unwrap().table().unwrap()));
    assert!(one == two && one.row_count() == 40);
    faster("40 terminal sets on two cores, against one", quick, slow, 1.7);
}

/// The peak of the command's own process, in bytes.
fn peak_of_sweep(count: usize) -> Option<usize> {
    let folder = tempfile::tempdir().unwrap();
    let (log, last) = (folder.path().join("log"), count / 100 - 1);
    let family =
        format!("subtract:1,{{a}}+end(x={{c}})+end(x=10+{{d}}) --for a=2..11 c=0..9 d=0..{last}");
    let peak = peak_bytes(&format!("sweep {family} --format csv --log {}", log.display()));
    assert_eq!(atlas::Atlas::open([log]).unwrap().row_count(), count);
    peak
}

fn memory() {
    /// The manual promises a few hundred.
    const BYTES_PER_RULE_SET: f64 = 512.0;
    let Some((few, many)) = peak_of_sweep(1_000).zip(peak_of_sweep(10_000)) else {
        return println!("  peak memory of a sweep: not measured on this system");
    };
    let few = few as f64 / 1e6;
    println!("  peak memory for 1,000 rule sets: {few:.2} MB");
    size("peak memory for 10,000", many, (few + 9_000.0 * BYTES_PER_RULE_SET / 1e6).ceil());
}

pub fn run() {
    cores();
    memory();
}
