//! What a cell prints and shows.

use crate::sandbox::Sandbox;
use crate::start_kernel;
use mexlab::itertools::Itertools;
use serde_json::json;

#[test]
#[ignore = "needs the kernel"]
fn output_is_whole_in_order_and_under_its_own_cell() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    let numbers = kernel.ask("execute", r#"for n in 0..600 { print!("{n} "); }"#);
    assert_eq!(numbers["stdout"], (0..600).join(" ") + " ");

    let replies = kernel.ask(
        "run all",
        [r#"print!("first ");"#, r#"println!("second");"#, r#"print!("before"); 7"#],
    );
    assert_eq!([0, 1, 2].map(|cell| &replies[cell]["stdout"]), ["first ", "second\n", "before"]);
    assert_eq!(replies[2]["shown"], json!([{ "text/plain": "7" }]));

    let mixed = r#"fn warn() { eprintln!("b"); } print!("a"); warn(); 1.evcxr_display(); print!("c"); eprint!("d"); [2u8]"#;
    let expected = json!([
        ["stdout", "a"],
        ["stderr", "b\n"],
        ["value", null],
        ["stdout", "c"],
        ["stderr", "d"],
        ["value", null]
    ]);
    assert_eq!(kernel.ask("execute", mixed)["outputs"], expected);

    let drawn = kernel.ask("execute", "evcxr_figure((9, 9), |_| Ok(())).evcxr_display(); (1, 2)");
    assert_eq!(drawn["shown"][1], json!({ "text/plain": "(1, 2)" }));

    // A thread that leaves a line open after its cell has ended does not hold up the next one.
    kernel.text(
        r#"let late = std::thread::spawn(|| {
            while !std::path::Path::new("go").exists() {}
            print!("late");
            std::io::Write::flush(&mut std::io::stdout()).unwrap();
        });"#,
    );
    std::fs::write(sandbox.folder.join("go"), "").unwrap();
    assert_eq!(kernel.text("late.join().is_ok()"), "true");

    // Neither evcxr's own markers nor broken UTF-8 end a cell early.
    let odd = r#"std::io::Write::write_all(&mut std::io::stdout(), b"\xff\nEVCXR_EXECUTION_COMPLETE\nEVCXR_BEGIN")?;"#;
    assert_eq!(
        kernel.ask("execute", odd)["stdout"],
        "\u{fffd}\nEVCXR_EXECUTION_COMPLETE\nEVCXR_BEGIN"
    );
    let child = r#"std::process::Command::new("printf").arg("child").status()?;"#;
    assert_eq!(kernel.ask("execute", child)["stdout"], "child");

    // Jupyter passes on 1,000 messages a second.
    let table = kernel.ask("execute", r#"for n in 0..200_000 { println!("é{n}"); }"#);
    assert!(table["stdout"] == (0..200_000).map(|n| format!("é{n}\n")).join(""));
    assert!(table["messages"].as_array().unwrap().len() < 1_000);

    let asking =
        r#"println!("EVCXR_INPUT_REQUEST:name"); std::io::stdin().lines().next().unwrap()?"#;
    assert_eq!(kernel.ask("answer", asking)["shown"][0]["text/plain"], "\"NAME\"");
    assert_eq!(kernel.text(asking), "\"\"");
}

#[test]
#[ignore = "needs the kernel"]
fn values_look_like_mathematics_and_huge_ones_are_shortened() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    kernel.text("let game = Queen::wythoff(2)?; let guess = game.pairs(200)?.guess()?;");
    let best = &kernel.ask("execute", "guess.best()")["shown"][0];
    assert_eq!(
        [&best["text/plain"], &best["text/latex"]],
        ["xₙ = ⌊n√2⌋", r"$x_n = \lfloor n\sqrt{2} \rfloor$"]
    );
    assert_eq!(kernel.text("game.closed_form()"), "(⌊n√2⌋, ⌊n(2 + √2)⌋)");
    assert!(kernel.text("guess.conjectures()").starts_with("[xₙ = ⌊n√2⌋, "));
    for board in ["game.board(12)?", "game.grundy(12)"] {
        assert!(kernel.ask("execute", board)["shown"][0]["image/svg+xml"].is_string(), "{board}");
    }

    for huge in ["(0..200_000i64).collect_vec()", "(0..200_000u32).collect_vec()"] {
        let text = kernel.text(huge);
        assert!(text.len() < 3_000 && text.contains("characters are left out"), "{text}");
        assert!(text.starts_with("[0, 1, 2, ") && text.ends_with(", 199999]"), "{text}");
    }
    let listed = kernel
        .text(r#"game.pairs(5_000)?.frame()?.lazy().select([col("x").implode(true)]).collect()?"#);
    assert!(listed.len() < 1_500 && listed.contains("more characters"), "{listed}");

    // Progress is one line that is written over, and goes when the work ends.
    let slow =
        kernel.ask("execute", "proof::Prover::new(&Queen::gdwn(1, 2)?).seconds(3.0)?.prove()?;");
    let lines = slow["messages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|message| message[1]["transient"].is_object());
    let lines = lines.map(|message| &message[1]["data"]).collect_vec();
    assert!(lines[0]["text/plain"].as_str().unwrap().starts_with("Search for a proof: "), "{slow}");
    assert_eq!((lines[lines.len() - 1], &slow["outputs"]), (&json!({}), &json!([])));
}
