//! Everyday tasks of polars and plotters, as a newcomer writes them, and the sheet of calls.

use crate::examples::examples;
use crate::sandbox::{Sandbox, succeed};
use crate::start_kernel;
use serde_json::Value;
use std::fs;
use std::process::Command;

/// Wythoff's first rows are (0, 0), (1, 2), (3, 5), (4, 7), (6, 10). Each answer is CSV, with `;`
/// for a line end.
const QUERIES: [(&str, &str); 21] = [
    (r#"df.with("r", ratio("y", "x"))?.select(["r"])?.slice(3, 1)"#, "r;1.75"),
    (
        r#"df.join_on(&df!("n" => [4i64, 1, 9], "x" => [7, 8, 9])?, "n")?.select(["x", "x_right"])?"#,
        "x,x_right;1,8;6,7",
    ),
    (
        r#"frames_by("a", [1, 2], |a| Queen::wythoff(a)?.pairs(1 + a as usize))?.pivot_by("n", "a", "y")?"#,
        "n,a=1,a=2;0,0,0;1,2,3;2,,6",
    ),
    (r#"df.select(["y"])?.describe()?.slice(2, 1)"#, "statistic,y;mean,4.8"),
    (
        r#"rows().select([col("x").cast(DataType::UInt8).sum(), col("y").cast(DataType::Int16).max()]).collect()?"#,
        "x,y;14,10",
    ),
    (
        r#"df!("s" => ["a\"b"])?.lazy().select([col("s").cast(DataType::from_categories(Categories::global()))]).collect()?"#,
        r#"s;"a""b""#,
    ),
    (r#"df!("a" => [1u8], "b" => [-1i8], "c" => [2u16])?"#, "a,b,c;1,-1,2"),
    (
        r#"rows().select([col("x").get(lit(3), false).log(lit(2.0)), col("n").first().exp()]).collect()?"#,
        "x,n;2.0,1.0",
    ),
    (
        r#"rows().select([col("y").rank(RankOptions { descending: true, ..Default::default() }, None).first()]).collect()?"#,
        "y;5",
    ),
    (r#"df!("a" => [1, 2, 2])?.lazy().select([col("a").mode(true)]).collect()?"#, "a;2"),
    (
        r#"rows().select([int_range(lit(0), lit(6), 2, DataType::Int64).alias("r")]).collect()?"#,
        "r;0;2;4",
    ),
    (
        r#"rows().select([concat_str([col("x"), col("y")], "/", true).last().str().pad_start(lit(5), '_')]).collect()?"#,
        "x;_6/10",
    ),
    (
        r#"df!("s" => ["a=12"])?.lazy().select([col("s").str().extract(lit(r"\d+"), 0).cast(DataType::Int64)]).collect()?"#,
        "s;12",
    ),
    (
        r#"df!("s" => ["a b"])?.lazy().select([col("s").str().to_uppercase().str().replace_all(lit(" +"), lit("_"), false)]).collect()?"#,
        "s;A_B",
    ),
    (
        r#"rows().group_by_stable([col("x") % lit(2)]).agg([col("y")]).collect()?"#,
        r#"x,y;0,"[0, 7, 10]";1,"[2, 5]""#,
    ),
    (
        r#"rows().select([col("y").implode(true).list().eval(element() * lit(2)).list().sum()]).collect()?"#,
        "y;48",
    ),
    (
        r#"rows().filter(col("x").is_between(lit(3), lit(4), ClosedInterval::Both)).select([col("n")]).collect()?"#,
        "n;2;3",
    ),
    (
        r#"rows().select([col("y").top_k(lit(2)).sum(), pearson_corr(col("n"), col("diff")).round(3, RoundMode::HalfToEven)]).collect()?"#,
        "y,n;17,1.0",
    ),
    (r#"df.slice(1, 1).unpivot(Some(["x", "y"]), ["n"])?"#, "n,variable,value;1,x,1;1,y,2"),
    (
        r#"df!("n" => [1, 1], "pile" => ["x", "y"], "size" => [1, 2])?.lazy()
            .pivot(cols(["pile"]), Arc::new(df!("pile" => ["x", "y"])?), cols(["n"]), cols(["size"]),
                element().first(), true, "_".into(), Default::default())
            .collect()?"#,
        "n,x,y;1,1,2",
    ),
    (
        r#"rows().join(rows(), [col("x")], [col("n")], JoinArgs::new(JoinType::Inner)).select([len()]).collect()?"#,
        "len;4",
    ),
];

const CHART: &str = r#"root.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&root).caption("y = x²", ("Arial", 30).into_font()).margin(5)
        .x_label_area_size(30).y_label_area_size(40).build_cartesian_2d(-1f32..1f32, -0.1f32..1f32)?;
    chart.configure_mesh().y_desc("height").draw()?;
    chart.draw_series(LineSeries::new((-50..=50).map(|x| x as f32 / 50.0).map(|x| (x, x * x)), &RED))?
        .label("square").legend(|(x, y)| PathElement::new(vec![(x, y), (x + 20, y)], &RED));
    chart.configure_series_labels().border_style(&BLACK).draw()?;"#;

#[test]
#[ignore = "needs the kernel"]
fn polars_does_everyday_tasks() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    kernel.text(
        r#":dep polars = { version = "0.55", features = ["lazy", "pivot"] }
        use polars::prelude::*;
        fn rows() -> LazyFrame { Queen::wythoff(1).unwrap().pairs(5).unwrap().frame().unwrap().lazy() }
        let df = rows().collect()?;"#,
    );
    for (query, expected) in QUERIES {
        let reply =
            kernel.ask("execute", format!("print!(\"{{}}\", ({query}).render(Format::Csv)?);"));
        assert_eq!(
            reply["stdout"].as_str().unwrap().trim_end().replace('\n', ";"),
            expected,
            "{}",
            reply["details"]
        );
    }

    let few_rows = r#"unsafe { std::env::set_var("POLARS_FMT_MAX_ROWS", "2") }; df.clone()"#;
    assert!(kernel.text(few_rows).contains("… 3 more rows, of 5 …"));

    kernel.text(r#"CsvWriter::new(std::fs::File::create("a.csv")?).finish(&mut df.clone())?;"#);
    let read = r#"CsvReader::new(std::fs::File::open("a.csv")?).finish()?.equals_missing(&df)"#;
    assert_eq!(kernel.text(read), "true");
    for lazy_file in [r#"LazyCsvReader::new("a.csv".into());"#, "FileWriteFormat::Csv;"] {
        let details = kernel.ask("execute", lazy_file)["details"].to_string();
        assert!(details.contains("mexlab setup --polars-features csv"), "{details}");
    }
}

/// A doctest cannot run a cell, and would save a program's files in the checkout.
#[test]
#[ignore = "needs the kernel"]
fn the_manuals_cells_and_its_programs_that_save_files_run() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    succeed(&mut sandbox.mexlab(&["pairs", "maharaja", "--count", "50", "--out", "pairs.csv"]));
    let sweep = ["sweep", "octal:.{d}", "--for", "d=33,77", "--log", "octal.jsonl"];
    succeed(&mut sandbox.mexlab(&sweep));
    for example in examples() {
        match (example.language.as_str(), example.code.contains("fn main")) {
            ("rust,no_run", true) => kernel.text(&format!("{{\n{}\nmain()?;\n}};", example.code)),
            ("rust" | "rust,no_run", false) => kernel.text(&example.code),
            _ => continue,
        };
    }
    assert!(sandbox.read("hands.html").contains("Three hands"));
    assert!(sandbox.read("first.tex").contains("Maharaja"));
}

#[test]
#[ignore = "needs the kernel"]
fn the_commands_on_the_kernels_page_run() {
    let sandbox = Sandbox::shared();
    fs::create_dir(sandbox.folder.join("notebooks")).unwrap();
    sandbox.notebook("notebooks/a.ipynb", &["6 * 7"]);
    for example in examples().iter().filter(|example| example.page == "docs/kernel.md") {
        let script = format!("set -e; mexlab() {{ \"$0\" \"$@\"; }}\n{}", example.code);
        let mut bash = Command::new("bash");
        bash.args(["-c", &script]).arg(&sandbox.program).current_dir(&sandbox.folder);
        succeed(bash.env("MEXLAB_HOME", &sandbox.home).env("JUPYTER_DATA_DIR", &sandbox.jupyter));
    }
    assert!(sandbox.read("notebooks/a.ipynb").contains("\"42\""));
}

#[test]
#[ignore = "needs the kernel"]
fn plotters_draws_as_its_guide_shows() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    kernel.text(
        ":dep plotters = { version = \"0.3\", default-features = false, features = [\"evcxr\", \
         \"all_series\"] }\nextern crate plotters;\nuse plotters::prelude::*;",
    );
    let drawn = kernel.ask(
        "execute",
        format!("let figure = evcxr_figure((640, 480), |root| {{ {CHART} Ok(()) }});\nfigure"),
    );
    assert!(
        drawn["shown"][0]["text/html"].as_str().is_some_and(|html| html.contains("y = x²")),
        "{drawn}"
    );
    let blank = kernel.ask("execute", "evcxr_figure((9, 9), |_| Ok(()))");
    assert!(blank["shown"][0]["text/html"].to_string().contains("#FFFFFF"), "{blank}");
    let painted = kernel
        .ask("execute", format!("evcxr_bitmap_figure((320, 240), |root| {{ {CHART} Ok(()) }})"));
    assert!(painted["shown"][0]["image/png"].is_string(), "{painted}");

    kernel.text(&format!(
        "{{ let root = BitMapBackend::new(\"a.png\", (640, 480)).into_drawing_area(); {CHART} }}"
    ));
    let file = std::io::Cursor::new(fs::read(sandbox.folder.join("a.png")).unwrap());
    let mut pixels = vec![0; 3 * 640 * 480];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let is_dark = |pixel: &&[u8]| pixel.iter().all(|&share| share < 100);
    let is_red = |pixel: &&[u8]| pixel[0] > 200 && pixel[1] < 150;
    // The caption is all that the top rows hold.
    assert!(pixels[..3 * 640 * 35].chunks(3).filter(is_dark).count() > 50);
    assert!(pixels.chunks(3).filter(is_red).count() > 500);
    let other = kernel
        .ask("execute", r#"BitMapBackend::new("a.jpg", (9, 9)).into_drawing_area().present()?"#);
    assert!(other["error"].as_str().unwrap().contains("must end in .png"), "{other}");
}

#[test]
#[ignore = "needs the kernel"]
fn every_call_on_the_start_page_runs_as_it_is_shown() {
    let page: Value = serde_json::from_str(include_str!("../../notebooks/00-start.ipynb")).unwrap();
    let cell = page["cells"].as_array().unwrap().iter().find(|cell| cell["id"] == "calls").unwrap();
    let rows = cell["source"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|line| line.as_str()?.strip_prefix("| `"));
    let calls: Vec<String> =
        rows.map(|row| row.split('`').next().unwrap().replace("\\|", "|")).collect();
    assert!(calls.len() > 20);
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    for call in calls {
        kernel.text(&call);
    }
}
