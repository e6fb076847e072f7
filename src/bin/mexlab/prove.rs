use crate::Failure;
use crate::files::{Files, Force};
use crate::output::{TableOutput, note, write_to};
use crate::rules::Start;
use mexlab::prelude::*;
use mexlab::proof::{Claim, Proof, Prover};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mexlab prove wythoff:a=2 --certificate proof.json\n\nA claim of your \
         own:\n  mexlab prove wythoff --claim 'X(n) = floor(n * phi) and Y(n) = X(n) + n'",
    allow_negative_numbers = true
)]
pub struct Args {
    /// The rule set. Its conditions must be linear
    rules: String,
    /// Take the squares of this Grundy value in place of the P-positions
    #[arg(long, value_name = "G", default_value_t = 0, value_parser = crate::numbers::count)]
    value: usize,
    /// Prove or refute this statement, or a formula as `guess` prints it; it may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    claim: Vec<String>,
    /// Decide the claims of a file: one on each line, after any lines of `let`, with # for comments
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    /// Decide whether these rules have the same P-positions
    #[arg(long, value_name = "RULES")]
    same_as: Option<String>,
    /// Decide whether these moves, such as leap:1,3, can be added without changing the P-positions
    #[arg(long, value_name = "MOVES")]
    add: Option<String>,
    /// Decide whether these moves can be taken away without changing the P-positions
    #[arg(long, value_name = "MOVES")]
    remove: Option<String>,
    /// Give up after so many seconds
    #[arg(long, value_name = "S", default_value_t = 60.0)]
    seconds: f64,
    /// Search only in this numeration: a recurrence like 2,1, or a substitution like '0->01;1->0'
    #[arg(long, value_name = "TEXT")]
    numeration: Option<String>,
    /// Write a certificate, which `mexlab verify` decides again
    #[arg(long, value_name = "FILE.json")]
    certificate: Option<PathBuf>,
    /// Write the rules, the theorems and a paragraph of proof, as LaTeX for a paper
    #[arg(long, value_name = "FILE.tex")]
    theorem: Option<PathBuf>,
    /// Write a Walnut home, with the commands in `Command Files/prove.txt`
    #[arg(long, value_name = "DIR")]
    walnut: Option<PathBuf>,
    /// Write the automaton as a table, or to a file ending in .dot for Graphviz
    #[arg(long, value_name = "FILE")]
    automaton: Option<PathBuf>,
    /// Draw a small automaton as .svg, .png, .pdf or .tex
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Write the automaton as a table of a substitution and its coding
    #[arg(long, value_name = "FILE")]
    substitution: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: TableOutput,
}

/// `other` is the game of `--same-as`.
fn claims(args: &Args, other: Option<heaps::RuleSet>) -> mexlab::Result<Vec<Claim>> {
    let mut claims = Vec::from_iter(args.claim.iter().map(Claim::from));
    claims.extend(args.claims.as_ref().map(Claim::read_all).transpose()?.unwrap_or_default());
    claims.extend(other.map(Claim::SameAs));
    let moves = |rules: &Option<String>| {
        rules.as_deref().map(|rules| Start::default().read(rules)?.queen()).transpose()
    };
    claims.extend(moves(&args.add)?.map(Claim::CanAdd));
    claims.extend(moves(&args.remove)?.map(Claim::CanRemove));
    Ok(claims)
}

fn is_graphviz(file: &Path) -> bool {
    file.extension().is_some_and(|extension| {
        ["dot", "gv"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Each file is tried, so that one that fails does not cost the others.
fn write_files(proof: &Proof, args: &Args) -> mexlab::Result<()> {
    type Write = fn(&Proof, &Path) -> mexlab::Result<()>;
    let files: [(&Option<PathBuf>, Write); 6] = [
        (&args.certificate, |proof, file| proof.certificate()?.save(file)),
        (&args.theorem, |proof, file| proof.theorem()?.save(file)),
        (&args.walnut, |proof, folder| proof.save_walnut(folder)),
        (&args.automaton, |proof, file| {
            let automaton = proof.automaton()?;
            if is_graphviz(file) {
                write_to(Some(file), |out| Ok(out.write_all(automaton.graphviz().as_bytes())?))
            } else {
                automaton.save(file)
            }
        }),
        (&args.substitution, |proof, file| proof.automaton()?.substitution()?.save(file)),
        (&args.figure, |proof, file| plot::automaton(&proof.automaton()?)?.save(file)),
    ];
    let mut outcome = Ok(());
    for (file, write) in files {
        let is_of_bounds = proof.has_bounds_alone() && *file == args.certificate;
        match file {
            Some(file) if proof.states().is_none() && !is_of_bounds => {
                note(&format!("No automaton is proved, so {} is not written.", file.display()))
            }
            Some(file) => outcome = outcome.and(write(proof, file)),
            None => {}
        }
    }
    outcome
}

/// Exit 1 unless each claim is proved, or with no claim the automaton.
pub fn conclude(proof: &Proof) -> Result<(), Failure> {
    if proof.verdict().is_proved() {
        Ok(())
    } else {
        Err(Failure::Failed(proof.verdict().to_string()))
    }
}

fn keep_outputs_apart(args: &Args) -> Result<(), Failure> {
    let folders_in = |home: &PathBuf| Proof::WALNUT_FOLDERS.map(|name| home.join(name));
    Files::default()
        .writes("--walnut", args.walnut.iter().flat_map(folders_in))
        .reads("the file of claims", &args.claims)
        .writes("--theorem", &args.theorem)
        .writes("--certificate", &args.certificate)
        .writes("--automaton", &args.automaton)
        .writes("--substitution", &args.substitution)
        .writes("--figure", &args.figure)
        .writes("--out", args.output.file())
        .keep_apart()
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.output.format()?;
    keep_outputs_apart(&args)?;
    for table in args.automaton.iter().filter(|file| !is_graphviz(file)).chain(&args.substitution) {
        Format::of_path(table)?;
    }
    let texts = Vec::from_iter([&args.rules].into_iter().chain(&args.same_as));
    let games = args.start.read_all(&texts)?;
    let mut prover = Prover::new(&games[0]).value(args.value)?.seconds(args.seconds)?;
    if let Some(numeration) = &args.numeration {
        prover = prover.numeration(numeration)?;
    }
    let proof = prover.claims(claims(&args, games.get(1).cloned())?)?;
    let written = args.output.write_report(&proof);
    args.force.run(|| write_files(&proof, &args))?;
    written?;
    conclude(&proof)
}
