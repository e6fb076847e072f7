use crate::support::*;
use mexlab::polars::prelude::*;
use mexlab::prelude::*;

#[test]
fn pairs_become_a_frame_that_the_lazy_api_queries() {
    let frame = queen("wythoff").pairs(7).unwrap().frame().unwrap();
    assert!(frame.dtypes().iter().all(|kind| *kind == DataType::Int64));
    let below = (col("x") - col("y")).min().alias("least");
    let gaps = frame.lazy().group_by_stable([col("dx")]).agg([len(), below]).collect().unwrap();
    assert_eq!(gaps.render(Format::Csv).unwrap(), "dx,len,least\n1,3,-5\n2,3,-4\n,1,-6\n");
    assert!(plot::scatter(&gaps, "dx", "len", None).unwrap().svg().unwrap().contains("<circle"));
}

#[test]
fn one_column_is_a_table() {
    let frame = queen("wythoff").pairs(3).unwrap().frame().unwrap();
    let column = frame.column("y").unwrap();
    assert_eq!(column.render(Format::Csv).unwrap(), "y\n0\n2\n5\n");
    assert_eq!(
        column.as_materialized_series().rows(1..9).unwrap().render(Format::Csv).unwrap(),
        "y\n2\n5\n"
    );
}

#[test]
fn every_type_survives_the_way_there_and_back() {
    let table =
        Table::new().with("a", [Some(1), None]).unwrap().with("b", [0.5, f64::NAN]).unwrap();
    let table = table.with("c", [true, false]).unwrap().with("d", [AWKWARD, ""]).unwrap();
    assert_eq!(table.frame().unwrap().table().unwrap(), table);
    let big = Table::new().with("v", [BigInt::from(10).pow(20)]).unwrap().frame().unwrap();
    assert_eq!(big.column("v").unwrap().str().unwrap().get(0), Some("100000000000000000000"));
    assert_eq!(
        df!("v" => [u64::MAX]).unwrap().render(Format::Csv).unwrap(),
        "v\n18446744073709551615\n"
    );
}

#[test]
fn nested_and_short_columns_are_saved_whole() {
    let names = ["a\"b"; 6];
    let frame = df!("x" => [0i64, 3, 6, 9, 13, 16], "name" => names, "share" => [0.1f32; 6])
        .unwrap()
        .lazy();
    let record = as_struct(vec![col("share").first(), col("x").implode(true)]).alias("record");
    let columns = [
        col("x").implode(true),
        col("name").head(Some(1)).implode(true),
        col("share").first(),
        col("name").first().alias("kind"),
        record,
    ];
    let frame = frame.select(columns).collect().unwrap();
    let cells = [
        "[0, 3, 6, 9, 13, 16]",
        r#"["a\"b"]"#,
        "0.1",
        "a\"b",
        r#"{"share": 0.1, "x": [0, 3, 6, 9, 13, 16]}"#,
    ];
    let table = frame.table().unwrap();
    assert_eq!(
        table
            .names()
            .iter()
            .map(|name| table.column(name).unwrap()[0].to_string())
            .collect::<Vec<_>>(),
        cells
    );
    for format in
        [Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Html, Format::Latex]
    {
        let written = frame.render(format).unwrap();
        assert!(written.contains("0, 3, 6, 9, 13, 16") && !written.contains("0.10"), "{written}");
    }
}

/// A notebook imports three preludes at once, and a name that two of them have cannot be used.
#[test]
fn the_preludes_do_not_clash() {
    #[allow(unused_imports)]
    use {mexlab::plotters::prelude::*, mexlab::polars::prelude::*, mexlab::prelude::*};
    macro_rules! names {
        ($($type:ty),+) => { [$(std::any::type_name::<$type>()),+] };
    }
    let names = names!(
        Addition,
        Chopsticks,
        Dies,
        Hands,
        Position,
        Transfer,
        Conjecture,
        Guess,
        Verdict,
        Figure,
        Theme,
        Outcome,
        Value,
        TermReader,
        CustomQueen,
        Pairs,
        Piles,
        Queen,
        Selection,
        Square,
        Step,
        Beatty,
        MexPairs,
        Numeration,
        Pair,
        Quadratic,
        Terms,
        Format,
        Table,
        Budget,
        Label,
        dyn Show
    );
    assert!(names.iter().all(|name| name.contains("mexlab::")), "{names:?}");
}
