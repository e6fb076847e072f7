//! Empties the functions of a shadow. The analyzer needs only their signatures, and reads the
//! shadows at each start of a kernel. The source is read by its indentation.

pub fn without_bodies(source: &str) -> String {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let mut outline = String::with_capacity(source.len());
    let mut rest = &lines[..];
    while !rest.is_empty() {
        let (kept, skipped) = match body(rest) {
            Some(body) => (body.start, body.end),
            None => (1, 1),
        };
        outline.extend(rest[..kept].iter().copied());
        rest = &rest[skipped..];
    }
    outline
}

/// The lines between the braces, if a function starts at the first line. A `const fn` does not
/// count, since the length of an array may depend on its body.
fn body(lines: &[&str]) -> Option<std::ops::Range<usize>> {
    let depth = indentation(lines[0]);
    let is_qualifier = |word: &&str| word.starts_with("pub") || ["unsafe", "async"].contains(word);
    lines[0].split_whitespace().find(|word| !is_qualifier(word)).filter(|&word| word == "fn")?;

    let is_inside = |line: &str| indentation(line) > depth || line.trim().is_empty();
    let mut start = None;
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| !is_inside(line)) {
        let text = line.trim();
        if let Some(start) = start {
            return (text == "}" && indentation(line) == depth).then_some(start..number);
        }
        let goes_on = number == 0 || text.starts_with([')', '>', '{']) || text == "where";
        if !goes_on {
            return None;
        }
        if text.ends_with('{') {
            start = Some(number + 1);
        }
    }
    None
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

#[cfg(test)]
mod tests {
    use super::without_bodies;

    #[test]
    fn only_the_bodies_of_functions_go() {
        // The lines with @ must go.
        let marked = r#"
impl A {
    /// Kept.
    pub(crate) fn a(&self) -> u8 {
@        if true {
@            1
@        }
@
    }
    fn b<T>(
        t: T,
    ) -> T
    where
        T: Copy,
    {
@        t
    }
    pub const fn c() -> usize {
        2
    }
    fn d() -> &'static str {
        "text
at the margin"
    }
}
trait B {
    fn e();
    type C;
}
fn f() {}
struct D {
    g: u8,
}
"#;
        let kept: String =
            marked.split_inclusive('\n').filter(|line| !line.starts_with('@')).collect();
        assert_eq!(without_bodies(&marked.replace('@', "")), kept);
    }
}
