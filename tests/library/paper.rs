//! Real pdflatex and poppler on what mexlab writes.

use crate::support::*;
use mexlab::itertools::Itertools;
use mexlab::prelude::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::path::Path;
use std::process::Command;

#[track_caller]
fn run(folder: &Path, program: &str, args: &[&str]) -> String {
    let output = Command::new(program)
        .args(args)
        .current_dir(folder)
        .output()
        .unwrap_or_else(|error| panic!("{program}: {error}"));
    let text = String::from_utf8_lossy(&output.stdout).into_owned()
        + &String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !text.contains("Syntax Error"), "{program}: {text}");
    text
}

fn compile(folder: &Path, name: &str) -> String {
    let log = run(folder, "pdflatex", &["-halt-on-error", "-interaction=nonstopmode", name]);
    for complaint in ["Overfull", "too large", "pdfTeX warning", "in size <"] {
        assert!(!log.contains(complaint), "{log}");
    }
    let fonts = run(folder, "pdffonts", &[&format!("{name}.pdf")]);
    for font in fonts.lines().skip(2) {
        assert_eq!(font.split_whitespace().nth_back(4), Some("yes"), "not embedded: {font}");
    }
    fonts
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn the_articles_paper_compiles_with_embedded_fonts() {
    let folder = tempfile::tempdir().unwrap();
    article::write(folder.path()).unwrap();
    compile(folder.path(), "paper");
    assert!(compile(folder.path(), "paper").contains("NewCMMath"));
    let text = run(folder.path(), "pdftotext", &["paper.pdf", "-"]).replace('\n', " ");
    assert!(
        text.contains("mover loses") && text.contains("loss in 26 plies") && !text.contains("??"),
        "{text}"
    );
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn tikz_figures_and_awkward_text_compile_in_the_papers_font() {
    let folder = tempfile::tempdir().unwrap();
    let mut body = String::new();
    let densest = ("densest", plot::pairs(&queen("maharaja"), 6000).unwrap());
    for (name, figure) in gallery().into_iter().chain([densest]) {
        let figure = figure
            .title(format!("{AWKWARD} φ α √5 xₙ₊₁"))
            .x_label(Label::math(r"\lfloor \sqrt{2} n \rfloor^2").unwrap());
        figure.save(folder.path().join(format!("{name}.tex"))).unwrap();
        body += &format!("\\noindent\\input{{{name}}}\\clearpage\n");
    }
    let guess = queen("wythoff").pairs(200).unwrap().guess().unwrap();
    guess
        .conjectures()
        .iter()
        .for_each(|conjecture| body += &format!("${}$\n\n", conjecture.latex()));
    let claim = "forall u_1: exists y: not P(u_1, y) or -1 <= abs(u_1 - y) % 2^3 iff X(y) != floor(y * \
         sqrt(5) / 2)";
    for rules in ["wythoff+end(x+y<=4)", "wythoff+move((i-j)%2^2=9)", "st:s=2,t=1"] {
        let proof = proof::Prover::new(&queen(rules)).seconds(5.0).unwrap().prove().unwrap();
        let proof = proof.claim(claim).unwrap();
        proof.theorems().iter().for_each(|theorem| body += &format!("${}$\n\n", theorem.latex()));
    }
    let cells = guess
        .conjectures()
        .iter()
        .map(Conjecture::to_string)
        .chain([AWKWARD.into(), "[1] --".into()]);
    Table::new()
        .with(AWKWARD, cells)
        .unwrap()
        .caption(AWKWARD)
        .save(folder.path().join("table.tex"))
        .unwrap();
    let preamble = "\\documentclass{article}\\usepackage[a3paper,margin=1cm]{geometry}\\usepackage{lmodern,tikz,booktabs,amsmath}";
    std::fs::write(
        folder.path().join("all.tex"),
        format!("{preamble}\\begin{{document}}\n{body}\\input{{table}}\\end{{document}}\n"),
    )
    .unwrap();
    assert!(!compile(folder.path(), "all").contains("DejaVu"));
    assert!(folder.path().join("heat-raster1.png").exists());
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_pdf_has_real_text_and_looks_like_the_png() {
    let folder = tempfile::tempdir().unwrap();
    for ((name, figure), theme) in
        gallery().into_iter().zip([Theme::Color, Theme::Serif].into_iter().cycle())
    {
        let figure = figure.title("φ α √5 & more").theme(theme).dpi(144);
        std::fs::write(folder.path().join("f.pdf"), figure.pdf().unwrap()).unwrap();
        assert!(
            run(folder.path(), "pdftotext", &["f.pdf", "-"]).contains("φ α √5 & more"),
            "{name}"
        );
        run(folder.path(), "pdftoppm", &["-r", "144", "-png", "-singlefile", "f.pdf", "f"]);
        let [ours, theirs] =
            [figure.png().unwrap(), std::fs::read(folder.path().join("f.png")).unwrap()]
                .map(|png| pixels(&png));
        let rows = ours.1.chunks(ours.0).zip(theirs.1.chunks(theirs.0));
        let differing = rows
            .flat_map(|(a, b)| a.iter().zip(b))
            .filter(|(a, b)| a[1].abs_diff(b[1]) > 128)
            .count();
        assert!(
            ours.0.abs_diff(theirs.0) <= 1 && differing * 25 < ours.1.len(),
            "{name}: {differing} of {} pixels",
            ours.1.len()
        );
    }
}

/// Compiles files under no other packages than their first lines name, and gives the text.
fn compile_as_named(folder: &Path, class_options: &str, files: &[String]) -> String {
    let heads = files.iter().flat_map(|file| file.lines().take_while(|line| line.starts_with('%')));
    let needs = heads.filter_map(|line| line.strip_prefix("% Needs ")?.strip_suffix('.'));
    let packages = needs.flat_map(|line| line.split(' ')).unique().join("");
    let body = files.join("\n\\clearpage\n");
    let document = format!(
        "\\documentclass[{class_options}]{{article}}\\usepackage{{lmodern}}{packages}\\begin{{document}}\n\
         {body}\\end{{document}}\n"
    );
    std::fs::write(folder.join("named.tex"), document).unwrap();
    // A long table learns its widths in the first run.
    run(folder, "pdflatex", &["-halt-on-error", "-interaction=nonstopmode", "named"]);
    compile(folder, "named");
    run(folder, "pdftotext", &["-layout", "named.pdf", "-"])
}

fn tikz(folder: &Path, figure: &Figure) -> String {
    figure.save(folder.join("figure.tex")).unwrap();
    std::fs::read_to_string(folder.join("figure.tex")).unwrap()
}

fn latex(table: &impl Tabular) -> String {
    table.render(Format::Latex).unwrap()
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn each_label_compiles_under_the_packages_that_its_file_names() {
    let folder = tempfile::tempdir().unwrap();
    let math = [
        r"\text{a b}",
        r"\mathbb{N}",
        r"\tfrac12",
        r"\operatorname{mex} A",
        r"x \nmid y",
        r"\binom n2",
        "ℕ é",
    ];
    let labels = ["A ∪ B′ ⇒ a ∣ b", "ℕ", "«ą»"]
        .map(Label::from)
        .into_iter()
        .chain(math.map(|tex| Label::math(tex).unwrap()));
    for label in labels {
        let table = Table::new().with("n", [1]).unwrap().caption(label.clone());
        compile_as_named(folder.path(), "", &[latex(&table)]);
        let figure = plot::pairs(&queen("wythoff"), 3).unwrap().width("80mm").unwrap().title(label);
        compile_as_named(folder.path(), "", &[tikz(folder.path(), &figure)]);
    }
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn every_character_compiles_or_is_warned_of() {
    let one = |text: String| Table::new().with("n", [text]).unwrap();
    let all = ('\u{a0}'..'\u{250}')
        .chain('Α'..'ϸ')
        .chain('\u{2000}'..'\u{2240}')
        .chain('\u{2260}'..'\u{2310}');
    let all = all.chain("■□△✓⟨⟩⟹⟺⨁⩽⩾ﬀﬄ𝒜𝒫𝔸".chars()).map(|sign| latex(&one(format!("a{sign}"))));
    let quiet = all.filter(|file| !file.contains("% Warning")).collect_vec();
    assert!(quiet.len() > 400, "{}", quiet.len());
    let folder = tempfile::tempdir().unwrap();
    let by_needs =
        quiet.into_iter().into_group_map_by(|file| file.lines().nth(1).unwrap().to_owned());
    for files in by_needs.values() {
        compile_as_named(folder.path(), "", files);
    }
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn any_formula_that_is_written_compiles() {
    let tokens = r"x 1 { { } } _ ^ ' ′ ₙ ² é α ≤ ℕ [ ] ( ) | . ~ \{ \, \alpha \sqrt \frac \tfrac \binom \bar \hat \vec \overline \left \right \left( \right) \text \texttt \mathrm \mathcal \mathbb A \operatorname \log \bmod \pmod \sum \lfloor \dots \allowbreak \quad \colon \iff";
    let token = proptest::sample::select(tokens.split(' ').chain([" "]).collect_vec());
    let formulas = prop::collection::vec(token, 1..7).prop_map(|tokens| tokens.concat());
    let mut runner = TestRunner::new(seeded(0));
    let mut files = Vec::new();
    while files.len() < 4000 {
        let source = formulas.new_tree(&mut runner).unwrap().current();
        let table =
            Label::math(&source).and_then(|label| Table::new().with("n", [1])?.head("n", label));
        files.extend(table.and_then(|table| table.render(Format::Latex)));
    }
    compile_as_named(tempfile::tempdir().unwrap().path(), "", &files);
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn long_and_wide_tables_keep_every_cell_on_the_page_at_any_size_of_type() {
    let pairs = queen("wythoff").pairs(150).unwrap().table().unwrap();
    let mut files = vec![
        latex(&pairs.clone().caption("Long").group(&["dx", "dy"], "gaps").unwrap()),
        latex(&pairs.select(&["n", "y"]).unwrap().transposed().width("120mm").unwrap()),
        latex(&pairs.rows(0..30).unwrap().transposed().caption("Wide").width("120mm").unwrap()),
        latex(&queen("wythoff").grundy(40).unwrap().as_board().unwrap().width("120mm").unwrap()),
        latex(
            &Table::new()
                .with("n", [1])
                .unwrap()
                .with("power", [BigInt::from(7).pow(400)])
                .unwrap(),
        ),
        latex(&pairs.rows(0..5).unwrap().group(&["dx", "dy"], "the gaps ".repeat(12)).unwrap()),
        latex(&queen("wythoff+end(x+y<=4)").prove().unwrap()),
    ];
    for rules in
        ["wythoff", "gdwn:1,2", "wythoff+block:k=2", "wythoff+only(max(i,j)<=5)", "connell:k=3"]
    {
        files.push(latex(&conjecture::guess_game(&queen(rules), "x").unwrap()));
    }
    let folder = tempfile::tempdir().unwrap();
    for size in ["10pt", "12pt"] {
        let text = compile_as_named(folder.path(), size, &files);
        // ⌊149φ²⌋ = 390 ends both tables of 150 rows.
        assert_eq!(text.split_whitespace().filter(|&word| word == "390").count(), 2, "{size}");
        assert!(text.contains("Table 2: Wide") && !text.contains("lfloor"), "{size}");
    }
}

#[test]
#[ignore = "needs pdflatex and poppler-utils"]
fn several_dense_plots_share_one_page() {
    let folder = tempfile::tempdir().unwrap();
    let dense = plot::pairs(&queen("maharaja"), 5900)
        .unwrap()
        .width("100mm")
        .unwrap()
        .height("40mm")
        .unwrap();
    let picture = tikz(folder.path(), &dense);
    assert!(!picture.contains("Warning") && !picture.contains("includegraphics"));
    let text = compile_as_named(folder.path(), "", &[vec![picture; 4].join("\n\n")]);
    assert_eq!(text.matches('\u{c}').count(), 1);
    assert!(
        tikz(folder.path(), &dense.markers(&[plot::Marker::OpenCircle]))
            .contains("% Warning: pdflatex has memory")
    );
}
