//! Times rulelint, agnix and `find` in turns, then each command and a keystroke. Start it with `scripts/bench`.

mod clock;
mod history;
mod inputs;
mod keystroke;
mod lifelike;
mod prose;
mod repository;
mod shapes;

use std::error::Error;

use clock::{in_turns, median};
use inputs::Shape;
use repository::Repository;
use shapes::*;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// How many times as long as `check` agnix takes.
struct Ratios {
    whole: f64,
    without_history: f64,
}

fn against_peers(repositories: &[Repository]) -> Outcome<Vec<Ratios>> {
    let (agnix, find) = (program("AGNIX")?, program("FIND")?);
    println!(
        "\n| repository | rulelint | without `stale-path` | `agnix .` | `find` | agnix ÷ rulelint | without `stale-path` | peak memory |"
    );
    println!("| --- |{}", " ---: |".repeat(7));
    let mut ratios = Vec::new();
    for repository in repositories {
        let times = in_turns(&mut [
            repository.rulelint(""),
            repository.check_without_history()?,
            repository.with(&agnix, "."),
            repository.with(&find, ". -name .git -prune -o -print"),
        ])?;
        print!("| {} |", repository.name);
        for time in &times {
            print!(" {time:.1} ms |");
        }
        let (whole, without_history) = (times[2] / times[0], times[2] / times[1]);
        println!(
            " {whole:.1}× | {without_history:.1}× | {:.0} MB |",
            repository.peak_memory()?
        );
        ratios.push(Ratios {
            whole,
            without_history,
        });
    }
    Ok(ratios)
}

fn generated_against_peers() -> Outcome<()> {
    let mut repositories = Vec::new();
    for shape in [SMALL, JAPANESE, LONG_RULES, MANY_SKILLS, MIDDLE, LARGE] {
        repositories.push(Repository::generated(shape, 0)?);
    }
    against_peers(&repositories).map(drop)
}

/// The variable `CHECKOUTS` lists them, as `PATH` lists folders.
fn checkouts_against_peers() -> Outcome<()> {
    let Some(list) = std::env::var_os("CHECKOUTS") else {
        return Ok(());
    };
    let mut repositories = Vec::new();
    for root in std::env::split_paths(&list) {
        repositories.push(Repository::checked_out(&root)?);
    }
    let all = against_peers(&repositories)?;
    println!();
    print_spread("All lints", all.iter().map(|ratios| ratios.whole).collect());
    print_spread(
        "Without `stale-path`",
        all.iter().map(|ratios| ratios.without_history).collect(),
    );
    Ok(())
}

fn print_spread(title: &str, mut ratios: Vec<f64>) {
    ratios.sort_by(f64::total_cmp);
    let (worst, middle, best) = (
        ratios[0],
        ratios[ratios.len() / 2],
        ratios[ratios.len() - 1],
    );
    println!("{title}: median {middle:.1}×, worst {worst:.1}×, best {best:.1}×.");
}

fn long_history() -> Outcome<()> {
    let repository = Repository::generated(OLD, 50_000)?;
    let times = in_turns(&mut [repository.rulelint(""), repository.check_without_history()?])?;
    println!(
        "\n{}: {:.0} ms, and {:.0} ms without `stale-path`.",
        repository.name, times[0], times[1]
    );
    Ok(())
}

/// A command that changes nothing, and so can run in turns with others.
struct Column {
    title: &'static str,
    arguments: String,
}

impl Column {
    fn new(title: &'static str, arguments: &str) -> Self {
        Self {
            title,
            arguments: arguments.to_owned(),
        }
    }
}

fn each_command(shapes: &[Shape]) -> Outcome<()> {
    let rule = inputs::rule_file(1);
    let reads = [0, 101, 150].map(inputs::source_file);
    let prompt = format!("prompt --agent claude-code --read {}", reads[0]);
    let columns = [
        Column::new("`check`", "check"),
        Column::new("`list`", "list"),
        Column::new("`why`", &format!("why {rule}")),
        Column::new("`why --text`", "why --text idempotent"),
        Column::new("`trace`, 3 files", &format!("trace {}", reads.join(" "))),
        Column::new("`prompt`", &prompt),
        Column::new("`compare`", "compare"),
        Column::new("`diff HEAD`", "diff HEAD"),
        Column::new("`check --diff`", "check --diff"),
    ];
    let titles = columns.each_ref().map(|column| column.title).join(" | ");
    println!("\n| ms | {titles} | `check --fix` | keystroke |");
    println!("| --- |{}", " ---: |".repeat(columns.len() + 2));
    for shape in shapes {
        let repository = Repository::generated(*shape, 0)?;
        let mut commands = columns
            .each_ref()
            .map(|column| repository.rulelint(&column.arguments));
        let mut times = in_turns(&mut commands)?;
        times.push(repository.median_fix()?);
        let server = repository.rulelint("server");
        times.push(median(keystroke::times(server, &repository.root, &rule)?));
        print!("| {} |", shape.name);
        for time in times {
            print!(" {time:.1} |");
        }
        println!();
    }
    Ok(())
}

fn program(variable: &str) -> Outcome<String> {
    Ok(std::env::var(variable).map_err(|_| "start the benchmark with scripts/bench")?)
}

/// Every part runs unless some are named. Cargo adds flags of its own.
fn is_wanted(part: &str) -> bool {
    let arguments = std::env::args().skip(1);
    let named: Vec<String> = arguments
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    named.is_empty() || named.iter().any(|name| name == part)
}

fn main() -> Outcome<()> {
    if is_wanted("peers") {
        generated_against_peers()?;
    }
    if is_wanted("checkouts") {
        checkouts_against_peers()?;
    }
    if is_wanted("history") {
        long_history()?;
    }
    if is_wanted("commands") {
        each_command(&[SMALL, LONG_RULES, MANY_SKILLS, MIDDLE, LARGE])?;
    }
    if is_wanted("growth") {
        each_command(&[FLAWED, MORE_FLAWED, LONGER_FLAWED])?;
    }
    Ok(())
}
