//! Cells that fail or are interrupted, and what is left afterwards.

use crate::driver::Kernel;
use crate::sandbox::Sandbox;
use crate::start_kernel;
use serde_json::{Value, json};

const ENDLESS: &str = r#"println!("started"); while std::hint::black_box(true) {}"#;

/// All that the error of a cell says. The cell must fail.
fn failure(kernel: &mut Kernel, code: &str) -> String {
    let reply = kernel.ask("execute", code);
    assert_eq!(reply["status"], "error", "{code}\n{reply:#}");
    reply["details"].as_str().unwrap().to_owned()
}

fn assert_fails(kernel: &mut Kernel, code: &str, part: &str) {
    let said = failure(kernel, code);
    assert!(said.contains(part), "{code}\n{said}");
}

fn statuses(replies: &Value) -> Vec<&str> {
    replies.as_array().unwrap().iter().map(|reply| reply["status"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs the kernel"]
fn a_failure_aborts_the_queue_and_keeps_the_old_values() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    for (failing, reason) in [
        (r#"q = Queen::new("wythoff:a=two")?;"#, "two"),
        ("q = 2;", "mismatched types"),
        ("print!(\"open line\");\nq = Vec::<Queen>::new().remove(0);", "panicked: removal index"),
        (r#"Queen::new("wythoff")?.pairs(3)?.table()?.select(&["z"])"#, "no column `z`"),
    ] {
        let cells =
            [r#"let mut q = Queen::new("wythoff")?;"#, failing, r#"q.pairs(3)?.save("a2.csv")?;"#];
        let replies = kernel.ask("run all", cells);
        assert_eq!(statuses(&replies), ["ok", "error", "aborted"], "{failing}");
        assert!(replies[1]["error"].as_str().unwrap().contains(reason), "{}", replies[1]);
        assert!(!sandbox.folder.join("a2.csv").exists());
    }
    assert_fails(
        kernel,
        "let none: Option<u8> = None;\nnone.unwrap() + 1",
        "in line 2: none.unwrap() + 1",
    );

    // A value of any type survives, and stays mutable.
    kernel.text("struct Own(i64); let mut own = Own(1); let game = Queen::wythoff(2)?;");
    assert_fails(
        kernel,
        r#"let own = "text"; let game = Queen::new("wythoff:a=0")?; let queen = 1;"#,
        "a=0",
    );
    assert_fails(kernel, r#"let (own, _) = (Own(5), 0); panic!("no");"#, "no");
    assert_eq!(kernel.text("own.0 += 1; (own.0, game.to_string())"), r#"(2, "wythoff:a=2")"#);
    assert_fails(kernel, "queen", "There is no variable `queen`");

    // So does plain data that the cell has consumed. Anything else is named.
    kernel.text(r#"let df = df!("x" => [1i64, 2])?; let shared = std::sync::Arc::new(7);"#);
    assert_fails(kernel, r#"let df = df.lazy().select([col("z")]).collect()?;"#, "z");
    assert_fails(kernel, r#"df.lazy().select([col("z")]).collect()?"#, "z");
    assert_eq!(kernel.text("df.height()"), "2");
    assert_eq!(
        kernel.text("let shared = std::sync::Arc::try_unwrap(shared).unwrap(); shared"),
        "7"
    );
    assert_fails(kernel, r#"let own = { drop(own); "x".parse::<i64>()? };"#, "used up `own`");
    assert_fails(kernel, "own", "`own` is gone");
    kernel.text("df.lazy().collect()?");
    assert_fails(kernel, "df", "moved its value");

    // A variable that is moved and then assigned lives on.
    kernel.text(r#"let mut word = String::from("a"); let mut other = word.clone();"#);
    kernel.text(r#"word = word + "b"; drop(other); // a comment"#);
    assert_fails(kernel, r#"word = word + &"x".parse::<u8>()?.to_string();"#, "invalid digit");
    assert_eq!(kernel.text("word.push('c'); word"), r#""abc""#);
    assert_fails(kernel, "other", "moved its value");
    assert_fails(kernel, "fn length() -> usize { word.len() }", "as an argument");

    assert_fails(kernel, "std::process::exit(3);", "All variables are gone");
    assert_eq!(kernel.text("Queen::wythoff(1)?.pairs(2)?.len()"), "2");
}

#[test]
#[ignore = "needs the kernel"]
fn an_interrupt_keeps_the_variables_unless_the_cell_does_not_respond() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    kernel.text("let keep = 5; let table = Table::new().with(\"x\", [1, 2])?;");
    kernel.text(r#"let figure = plot::scatter(&table, "x", "x", None)?;"#);
    assert_eq!(kernel.ask("interrupt when idle", "")["status"], "ok");
    assert_eq!(kernel.text("keep"), "5");

    for long in [
        "conjecture::periods(&Queen::wythoff(1)?, 900)?",
        "Queen::gdwn(1, 2)?.prove()?",
        r#"Queen::new("nim + move(gcd(i, j) = 7)")?.grundy(6_000)?"#,
        "for _ in 0..u64::MAX { Queen::maharaja().pairs(10)?; }",
        r#"for _ in 0..u64::MAX { figure.save("a.svg")?; }"#,
        r#"for _ in 0..u64::MAX { table.save("a.csv")?; }"#,
    ] {
        let replies = kernel
            .ask("interrupt", [&format!("println!(); let keep = 6; {long}"), "let keep = 7;"]);
        assert_eq!(statuses(&replies), ["error", "aborted"]);
        assert!(
            replies[0]["error"].as_str().unwrap().contains("are kept"),
            "{long}\n{}",
            replies[0]
        );
        assert_eq!(kernel.text("keep"), "5");
    }
    // The closure prints, so the interrupt comes in the middle of the first column.
    let slow = r#"let slow = CustomQueen::new("slow", |from, step| {
        if (from.x, from.y, step.j) == (0, 100, 1) { println!(); }
        step.i == step.j
    });"#;
    for search in ["slow.board(1_000_000)?", "queen::naive::pink_squares(&slow, (2, 1_000_000))?"] {
        let reply = &kernel.ask("interrupt", [format!("{slow} {search}")])[0];
        assert!(reply["error"].as_str().unwrap().contains("are kept"), "{search}\n{reply}");
    }
    assert!(
        kernel.ask("interrupt after a second", "!sleep 1000")["error"]
            .as_str()
            .unwrap()
            .contains("are kept")
    );
    assert_eq!(kernel.text("keep"), "5");

    let long = "println!(); let keep = 6; conjecture::periods(&Queen::wythoff(1)?, 900)?";
    assert!(
        !kernel.ask("interrupt again and again", long)["details"]
            .as_str()
            .unwrap()
            .contains("used up")
    );
    assert_eq!(kernel.text("keep"), "5");

    let killed = &kernel.ask("interrupt", [ENDLESS])[0];
    assert!(
        killed["error"].as_str().unwrap().contains("was killed. All variables are gone"),
        "{killed}"
    );
    assert_fails(kernel, "keep", "cannot find value");
}

#[test]
#[ignore = "needs the kernel"]
fn commands_errors_and_completions_show_no_internals() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    assert_eq!(
        kernel.ask("execute", r#"let rules = "wythoff"; let gaps = vec![1i64, 2, 1];"#)["count"],
        1
    );
    assert_fails(kernel, "let c = gaps.iter().copied().counts();", "explicit type");
    let mut variables: Vec<String> =
        kernel.text(":vars").lines().map(|line| line[..4].into()).collect();
    variables.sort();
    assert_eq!(variables, ["gaps", "rule"]);
    for part in ["cannot find type `BTreeSet`", "use std::collections::BTreeSet;"] {
        assert_fails(kernel, "BTreeSet::from([1]).len()", part);
    }

    // Colours of its own would be unreadable in one of Jupyter's themes.
    let refused = kernel.ask("execute", "let x: i32 = \"text\";");
    assert!(refused["details"].as_str().unwrap().contains("let x: i32"), "{refused}");
    assert!(!refused["messages"].to_string().contains("\\u001b[3"), "{refused}");

    for comment in [
        ":dep polars = \"0.1\"\n",
        "// می\u{200c}شود\n",
        "// e\u{301}e\u{301} 👩\u{200d}🔬\n",
        "// one\r\n// two\r\n",
    ] {
        let code = format!("{comment}Queen::wyth");
        let (reply, end) = (kernel.ask("complete", &*code), code.chars().count());
        assert_eq!([&reply["cursor_start"], &reply["cursor_end"]], [end - 4, end], "{reply}");
        assert!(reply["matches"].to_string().contains("\"wythoff\""), "{reply}");
    }
    kernel.text(r#"let pairs = Queen::wythoff(1)?.pairs(3)?; let df = pairs.frame()?;"#);
    for (code, public, private) in [
        ("pairs.", "guess(", ["origin", "selection", "covers", "formulas_for"]),
        ("gaps.", "push", ["buf", "extend_trusted", "extend_desugared", "append_elements"]),
        ("df.", "height(", ["cached_schema\"", "height\"", "columns\"", "_"]),
        ("queen::", "naive::", ["attacks::", "general::", "steps_up_to", "Symmetry"]),
        (
            "ev",
            "evcxr_figure",
            ["evcxr_variable_store", "evcxr_analysis", "evcxr_internal", "Evcxr"],
        ),
    ] {
        let offered = kernel.ask("complete", code)["matches"].to_string();
        let offers = |name: &str| offered.contains(&format!("\"{name}"));
        assert!(offers(public) && !private.into_iter().any(offers), "{code} {offered}");
    }

    kernel.text(":clear");
    assert_eq!(kernel.text("1 + 1"), "2");
    assert_fails(kernel, "gaps", "cannot find value");
    assert_eq!(kernel.text(":clear\nQueen::wythoff(1)?.pairs(2)?.len()"), "2");
}

#[test]
#[ignore = "needs the kernel"]
fn errors_name_their_line_and_their_cause() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    kernel.text(
        "let φ = 1.618; let sizes = vec![1i64, 2]; let pairs = Queen::wythoff(1)?.pairs(3)?;",
    );
    assert_fails(kernel, "let c = sizes.iter().copied().counts();", "explicit type");
    let immutable = failure(kernel, "let own = vec![1];\nfor s in own.iter_mut() {}");
    for part in ["cannot borrow `own`", "2 │ for s in own", "try `let mut own = vec![1];`"] {
        assert!(immutable.contains(part) && !immutable.contains("unused"), "{immutable}");
    }
    assert_fails(kernel, "fn half(n: u8) -> u8 { n / 2 }\nhalf(\"one\")", "2 │ half(");
    assert_fails(kernel, "let n = 1;\n\npairs[5000]", "in line 3: pairs[5000]");
    let twice = "let mut text = \"1\";\ntext.parse::<u8>()?;\ntext = \"x\";\ntext.parse::<u8>()?;";
    assert_fails(kernel, twice, "in line 4: text.parse");

    let counter =
        "static COUNT: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);";
    assert!(
        kernel.ask("execute", counter)["outputs"].to_string().contains("`COUNT` starts afresh")
    );
    assert_eq!(
        kernel.ask("execute", "static NAME: &str = \"static mut X\";")["outputs"],
        json!([])
    );

    assert_eq!(kernel.text("std::io::stdin().read_line(&mut String::new())?"), "0");

    kernel.text(
        r#"let pile = heaps::OnePile::new(format!("subtract:1,{}", 2))?;
        let solved = vec![(1, Chopsticks::default().solution()?)];"#,
    );
    assert_fails(kernel, r#"drop((pile, solved)); "x".parse::<u8>()?;"#, "invalid digit");
    assert_eq!(kernel.text("(pile.to_string(), solved.len())"), r#"("subtract:1,2", 1)"#);

    kernel.text("fn depth(n: u64) -> u64 { if n == 0 { 0 } else { 1 + std::hint::black_box(depth(n - 1)) } }");
    assert_eq!(kernel.text("depth(1_000_000)"), "1000000");
    assert_fails(kernel, "depth(u64::MAX)", "The stack has overflowed");
}
