//! The requests of Jupyter's protocol other than plain cells.

use crate::sandbox::Sandbox;
use crate::start_kernel;
use serde_json::json;

#[test]
#[ignore = "needs the kernel"]
fn each_request_is_answered_as_the_protocol_says() {
    let sandbox = Sandbox::shared();
    let kernel = &mut start_kernel(&sandbox);
    let mut ask = |kind: &str, content| kernel.ask("request", json!([kind, content]));
    assert_eq!(ask("kernel_info_request", json!({}))["language_info"]["pygments_lexer"], "rust");

    for (code, status) in [
        ("let brace = '{'; // (", "complete"),
        (r#"f("}", r"\")"#, "complete"),
        ("fn f<'a>(x: &'a u8) {", "incomplete"),
        ("let text = \"open", "incomplete"),
        ("let sum = 1 +", "incomplete"),
        ("(1]", "invalid"),
    ] {
        assert_eq!(ask("is_complete_request", json!({ "code": code }))["status"], status, "{code}");
    }

    let code = "let game = Queen::wythoff(1)?; let pairs = game.pairs(3)?;";
    let expressions = json!({ "rows": "pairs.len()", "wrong": "nothing" });
    let reply = ask("execute_request", json!({ "code": code, "user_expressions": expressions }));
    assert_eq!(reply["user_expressions"]["rows"]["data"]["text/plain"], "3", "{reply}");
    assert_eq!(reply["user_expressions"]["wrong"]["status"], "error");
    let unstored = ask("execute_request", json!({ "code": "1", "store_history": false }));
    assert_eq!(unstored["execution_count"], reply["execution_count"]);

    // The bar is the cursor.
    for (marked, name) in [
        ("Queen::wyt|hoff(1)", "fn wythoff"),
        ("game.pa|irs(3)", "fn pairs"),
        ("Queen::gdwn(1, |", "fn gdwn"),
        ("game.block_if(2, \"(\", |)", "fn block_if"),
    ] {
        let content = json!({ "code": marked.replace('|', ""), "cursor_pos": marked.find('|') });
        let reply = ask("inspect_request", content);
        assert!(reply["data"]["text/plain"].to_string().contains(name), "{marked}: {reply}");
    }

    let offered = ask("complete_request", json!({ "code": "game.", "cursor_pos": 5 }));
    let offered = offered["matches"].as_array().unwrap();
    let place = |text: &str| offered.iter().position(|it| it == text).expect(text);
    assert!(place("pairs").max(place("prove()")) < place("max").min(place("clamp")));
    assert!(!offered.iter().any(|it| it.as_str().unwrap().contains('…')), "{offered:?}");

    assert_eq!(ask("shutdown_request", json!({ "restart": false }))["status"], "ok");
}
