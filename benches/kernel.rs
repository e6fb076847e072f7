//! Times mexlab's kernel beside a bare evcxr kernel and a plain `:dep` on the same crates.
//!
//! `cargo bench --bench kernel` builds polars twice from nothing, which takes about half an hour on
//! two cores. `cargo bench --bench kernel -- --warm` times only what needs no cold build.

#[path = "../tests/kernel/driver.rs"]
mod driver;

use driver::Kernel;
use mexlab::prelude::*;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

const FIRST_CELL: &str = "Queen::wythoff(1)?.pairs(10)?.frame()?.height()";
const RESTARTS: usize = 3;
const TRIVIAL_CELLS: usize = 15;
const QUERIES: i64 = 9;
const NOTEBOOKS: [&str; 3] = ["01-queens-home", "02-varying-a", "07-conjectures"];
const HOT_RUNS: usize = 5;

/// Declares a function for this program, and its source for a kernel.
macro_rules! here_and_in_a_cell {
    ($source:ident, $function:item) => {
        const $source: &str = stringify!($function);
        $function
    };
}

here_and_in_a_cell!(
    HOT_LOOP,
    fn hot_loop() -> usize {
        let mut values = vec![0; 3];
        for pile in 3..std::hint::black_box(3_000_000) {
            let options: Vec<usize> = (1..=3).map(|taken| values[pile - taken]).collect();
            values.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        values.iter().sum()
    }
);

here_and_in_a_cell!(
    HOT_CLOSURE,
    fn hot_closure() -> usize {
        let game =
            CustomQueen::new("thirds", |_, step| step.i * step.j == 0 || step.i == 3 * step.j);
        game.grundy(120).unwrap().sum() as usize
    }
);

static HAS_MISSED: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    measure();
    if HAS_MISSED.load(Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn measure() {
    let warm_only = std::env::args().any(|argument| argument == "--warm");
    let scratch = tempfile::tempdir().unwrap();
    let bench = Bench::new(scratch.path());

    let mut kernels = [bench.start("bare"), bench.start("mexlab")];
    let [bare, trivial] = trivial_cells(&mut kernels);
    println!("trivial cell, bare evcxr   {bare:8.2} s");
    println!(
        "trivial cell, mexlab       {trivial:8.2} s   {}",
        verdict(trivial / bare, 1.75, "bare")
    );
    let query = lazy_queries(&mut kernels[1]);
    println!("lazy query                 {query:8.2} s   {:.3} × trivial", query / trivial);
    hot_code(&mut kernels);
    drop(kernels);

    let cell = median(NOTEBOOKS.iter().flat_map(|name| bench.notebook_cells(name)).collect());
    println!(
        "median cell of notebooks   {cell:8.2} s   {}",
        verdict(cell / trivial, 3.0, "trivial")
    );
    let warm = median((0..RESTARTS).map(|_| bench.first_cell("mexlab", &[]).0).collect());
    println!("warm restart               {warm:8.2} s   {:.3} × trivial", warm / trivial);
    if warm_only {
        return;
    }

    let cold = bench.cold_first_cell();
    println!("first cell, mexlab, cold   {cold:8.2} s");

    let source = json!(bench.home.join("source/mexlab"));
    let dependency = format!(
        ":dep mexlab = {{ path = {source}, default-features = false, features = [\"polars\"] }}"
    );
    let (plain, kernel) = bench.first_cell("bare", &[&dependency, "use mexlab::prelude::*;"]);
    let [plain_trivial] = trivial_cells(&mut [kernel]);
    println!("trivial cell, plain :dep   {plain_trivial:8.2} s");
    println!("first cell, plain :dep     {plain:8.2} s   (also its restart, without :cache)");
    println!("cold first cell            {}", verdict(cold / plain, 0.5, "plain"));
    println!("warm restart               {}", verdict(warm / plain, 0.1, "plain"));
}

struct Bench<'a> {
    scratch: &'a Path,
    home: PathBuf,
}

impl Bench<'_> {
    /// Sets up the usual cache, and registers its kernel and a bare one in a scratch folder.
    fn new(scratch: &Path) -> Bench<'_> {
        let place = run(Command::new(env!("CARGO_BIN_EXE_mexlab")).arg("cache"));
        let bench = Bench { scratch, home: place.lines().next().unwrap().into() };
        bench.set_up(&bench.home);
        let evcxr = bench.home.join("evcxr/bin/evcxr_jupyter");
        let bare = json!({
            "argv": [evcxr, "--control_file", "{connection_file}"],
            "display_name": "bare",
            "language": "rust",
            "env": {"EVCXR_CONFIG_DIR": scratch},
        });
        fs::create_dir_all(scratch.join("kernels/bare")).unwrap();
        fs::write(scratch.join("kernels/bare/kernel.json"), bare.to_string()).unwrap();
        bench
    }

    fn set_up(&self, home: &Path) {
        let mut setup = Command::new(env!("CARGO_BIN_EXE_mexlab"));
        run(setup.arg("setup").env("MEXLAB_HOME", home).env("JUPYTER_DATA_DIR", self.scratch));
    }

    fn start(&self, name: &str) -> Kernel {
        let mut driver = driver::command(&self.home, self.scratch, name);
        if name == "bare" {
            // evcxr names its socket files otherwise than Jupyter does, and only the relay knows that.
            driver.env("TRANSPORT", "tcp");
        }
        Kernel::start(driver.current_dir(self.scratch))
    }

    /// Seconds from starting a kernel to its first frame.
    fn first_cell(&self, name: &str, preamble: &[&str]) -> (f64, Kernel) {
        let start = Instant::now();
        let mut kernel = self.start(name);
        assert_eq!(kernel.text(&[preamble, &[FIRST_CELL]].concat().join("\n")), "10");
        (start.elapsed().as_secs_f64(), kernel)
    }

    /// The time of each cell of a bundled notebook, in a kernel that has started.
    fn notebook_cells(&self, name: &str) -> Vec<f64> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("notebooks/{name}.ipynb"));
        let notebook: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        let mut kernel = self.start("mexlab");
        let mut times = Vec::new();
        for cell in notebook["cells"].as_array().unwrap() {
            if cell["cell_type"] != "code" {
                continue;
            }
            let lines = cell["source"].as_array().unwrap();
            let code: String = lines.iter().map(|line| line.as_str().unwrap()).collect();
            let start = Instant::now();
            kernel.text(&code);
            times.push(start.elapsed().as_secs_f64());
        }
        times
    }

    /// Like `first_cell`, from a cache that, like the plain kernel, has evcxr and Jupyter but nothing built.
    fn cold_first_cell(&self) -> f64 {
        let cold = self.scratch.join("cold");
        fs::create_dir(&cold).unwrap();
        run(Command::new("cp")
            .arg("-a")
            .args(["evcxr", "python"].map(|part| self.home.join(part)))
            .arg(&cold));
        let start = Instant::now();
        self.set_up(&cold);
        start.elapsed().as_secs_f64() + self.first_cell("mexlab", &[]).0
    }
}

/// Each kernel's median time. They take turns, so that a busy machine slows all alike.
fn trivial_cells<const N: usize>(kernels: &mut [Kernel; N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for n in 0..TRIVIAL_CELLS {
        for (kernel, times) in kernels.iter_mut().zip(&mut times) {
            let start = Instant::now();
            // It shows no value: a bare kernel would compile twice for that, which would flatter
            // us.
            kernel.text(&format!("let x = {n} + 1;"));
            times.push(start.elapsed().as_secs_f64());
        }
    }
    for kernel in kernels {
        assert_eq!(kernel.text("x"), TRIVIAL_CELLS.to_string());
    }
    times.map(median)
}

/// Cells that compile quickly must not make a user's own code slow. A bare kernel has no mexlab, so
/// the closure is held against this program.
fn hot_code([bare, ours]: &mut [Kernel; 2]) {
    let own_loop = running_time(ours, HOT_LOOP, "hot_loop", hot_loop());
    let bare_loop = running_time(bare, HOT_LOOP, "hot_loop", hot_loop());
    println!(
        "a user's loop              {own_loop:8.2} s   {}",
        verdict(own_loop / bare_loop, 1.15, "bare")
    );

    let closure = running_time(ours, HOT_CLOSURE, "hot_closure", hot_closure());
    let mut compiled = f64::INFINITY;
    for _ in 0..HOT_RUNS {
        let start = Instant::now();
        std::hint::black_box(hot_closure());
        compiled = compiled.min(start.elapsed().as_secs_f64());
    }
    println!(
        "a user's closure           {closure:8.2} s   {}",
        verdict(closure / compiled, 1.3, "release")
    );
}

/// The least time that a function takes in a kernel, without the time to compile it.
fn running_time(kernel: &mut Kernel, source: &str, name: &str, expected: usize) -> f64 {
    let cell = format!(
        "{source}
        (0..{HOT_RUNS}).map(|_| {{
            let start = std::time::Instant::now();
            assert_eq!({name}(), {expected});
            start.elapsed().as_secs_f64()
        }}).fold(f64::INFINITY, f64::min)"
    );
    kernel.text(&cell).parse().unwrap()
}

/// The median time of a cell that filters, groups and sorts a frame, and shows the result.
fn lazy_queries(kernel: &mut Kernel) -> f64 {
    kernel.text("let df = Queen::wythoff(1)?.pairs(1_000)?.frame()?;");
    let timed = |first: i64| {
        let query = format!(
            r#"df.clone().lazy().filter(col("n").gt_eq(lit({first}))).group_by([col("diff") - col("n")])
                .agg([len(), col("x").max()]).sort(["len"], Default::default()).collect()?"#
        );
        let (start, table) = (Instant::now(), kernel.text(&query));
        let seconds = start.elapsed().as_secs_f64();
        // The difference is n in every row, and ⌊999φ⌋ = 1616.
        assert!(
            table.split_whitespace().skip(3).eq(["0", &(1_000 - first).to_string(), "1616"]),
            "{table}"
        );
        seconds
    };
    median((0..QUERIES).map(timed).collect())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn verdict(ratio: f64, target: f64, baseline: &str) -> String {
    HAS_MISSED.fetch_or(ratio > target, Relaxed);
    format!(
        "{ratio:.3} × {baseline}; target {target}: {}",
        if ratio <= target { "met" } else { "MISSED" }
    )
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
