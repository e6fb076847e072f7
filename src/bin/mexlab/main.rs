//! The `mexlab` command.

mod article;
mod atlas;
mod bounds;
mod chopsticks;
mod compare;
mod expression;
mod failure;
mod far_out;
mod files;
mod grundy;
mod guess;
mod heap;
mod kernel;
mod labels;
mod numbers;
mod outcomes;
mod output;
mod pairs;
mod periods;
mod play;
mod plot;
mod positions;
mod progress;
mod prove;
mod rules;
mod signals;
mod sweep;
mod table_look;
mod verify;
mod winning_moves;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;
use mexlab::Budget;
use mexlab::itertools::Itertools;
use std::io::Write;
use std::process::ExitCode;

const RULES_HELP: &str = "\
Rules are terms joined by +:
  nim  wythoff  wythoff:a=2  st:s=2,t=2  gurvich:a=1,b=2  connell:k=2
  leap:1,2  ray:1,2  maharaja  gdwn:p=1,q=2  misere
  move(C)  to(C)  only(C)  end(C)  mirror  block:k=2  block:k=2(C)  pass
  remember(i)  left(TERMS)  right(TERMS)
A move from (x, y) takes i from x and j from y, and C is a condition on these,
such as 'i = j and min(x, y) > 3'. Under to(C) a pile may grow. Put rules with
parentheses in quotes. For other numbers of piles, up to 8:
  subtract:1,3,4  octal:.77  grundy  piles:1  piles:4  sorted

Example:
  mexlab guess --rules wythoff:a=3";

#[derive(Parser)]
#[command(name = "mexlab", version, about, after_help = RULES_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The memory that one computation may need, such as 512MB or 16GiB [default: 8GiB, or
    /// three quarters of the machine's if that is less]
    #[arg(
        long,
        global = true,
        value_name = "SIZE",
        value_parser = Budget::parse_memory,
        display_order = 900
    )]
    max_memory: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Write every table and figure of the two articles, and check their claims
    Article(article::Args),
    /// List P-positions
    Pairs(pairs::Args),
    /// Compute a table of Grundy values
    Grundy(grundy::Args),
    /// List the winning moves from a square, or from some piles
    Move(winning_moves::Args),
    /// List the positions where two games have different outcomes
    Compare(compare::Args),
    /// Find the additive periods of Grundy rows
    Periods(periods::Args),
    /// List the Grundy values of one pile, or find their period
    Heap(heap::Args),
    /// List the P-positions of any number of piles
    Positions(positions::Args),
    /// List who wins from each position: L, R, N or P
    Outcomes(outcomes::Args),
    /// Solve Chopsticks
    Chopsticks(chopsticks::Args),
    /// Look for a formula for a sequence
    Guess(guess::Args),
    /// Prove what the P-positions are, or a claim about them
    Prove(prove::Args),
    /// Prove how far the P-positions stray from a line, with no automaton
    Bounds(bounds::Args),
    /// Decide a certificate of `prove` or `bounds` again
    Verify(verify::Args),
    /// Compute, guess and prove a whole family of rule sets
    Sweep(sweep::Args),
    /// Join the logs of sweeps into maps, a table and pages
    Atlas(atlas::Args),
    #[command(hide = true)]
    SweepWorker,
    /// Draw a figure as SVG, PNG, PDF or TikZ
    Plot(Box<plot::Args>),
    /// Write a page on which a game can be played
    Play(play::Args),
    #[command(flatten)]
    Kernel(kernel::Command),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  mexlab completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, max_memory: Option<u64>) -> Result<(), Failure> {
    signals::clean_up_on_interrupt();
    match command {
        Command::Article(args) => article::run(args),
        Command::Pairs(args) => pairs::run(args),
        Command::Grundy(args) => grundy::run(args),
        Command::Move(args) => winning_moves::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Periods(args) => periods::run(args),
        Command::Heap(args) => heap::run(args),
        Command::Positions(args) => positions::run(args),
        Command::Outcomes(args) => outcomes::run(args),
        Command::Chopsticks(args) => chopsticks::run(args),
        Command::Guess(args) => guess::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Bounds(args) => bounds::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Sweep(args) => sweep::run(args, max_memory),
        Command::Atlas(args) => atlas::run(args),
        Command::SweepWorker => Ok(mexlab::atlas::serve()?),
        Command::Plot(args) => plot::run(*args),
        Command::Play(args) => play::run(args),
        Command::Kernel(command) => kernel::run(command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mexlab", &mut script);
            Ok(output::write_to(None, |out| Ok(out.write_all(&script)?))?)
        }
    }
}

/// clap's complaint and its tip, without the usage, on one line.
fn usage_failure(error: &clap::Error) -> Failure {
    let text = error.render().to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let message =
        lines.filter(|line| !line.is_empty()).map(|line| line.replace("tip: ", "- ")).join(" ");
    Failure::BadInput(message.trim_start_matches("error: ").into())
}

fn main() -> ExitCode {
    if let Some(code) = kernel::compiler::run_if_called() {
        return code;
    }
    let outcome = match Cli::try_parse() {
        Ok(Cli { command, max_memory }) => {
            let budget = progress::on_terminal(Budget::default());
            max_memory.into_iter().fold(budget, Budget::max_memory).run(|| run(command, max_memory))
        }
        Err(error)
            if !error.use_stderr()
                || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => Err(usage_failure(&error)),
    };
    let (code, message) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Failed(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message.replace(char::is_control, " ")),
    };
    let _ = writeln!(std::io::stderr(), "error: {message}");
    ExitCode::from(code)
}
