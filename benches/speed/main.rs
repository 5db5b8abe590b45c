//! Times rulelint, agnix and `find` in turns, then each command and a keystroke. Start it with `scripts/bench`.

mod inputs;
mod keystroke;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inputs::Shape;

type Outcome<T> = Result<T, Box<dyn Error>>;

const RULELINT: &str = env!("CARGO_BIN_EXE_rulelint");

const SMALL: Shape = Shape {
    name: "20 rules, 200 files",
    rules: 20,
    files: 200,
    rule_bytes: 2000,
    is_japanese: false,
    is_flawed: false,
};
const MIDDLE: Shape = Shape {
    name: "90 rules, 10,000 files",
    rules: 90,
    files: 10_000,
    ..SMALL
};
const LARGE: Shape = Shape {
    name: "1,000 rules, 100,000 files",
    rules: 1000,
    files: 100_000,
    ..SMALL
};
const AGAINST_PEERS: [Shape; 4] = [
    SMALL,
    Shape {
        name: "the same in Japanese",
        is_japanese: true,
        ..SMALL
    },
    MIDDLE,
    LARGE,
];
const FLAWED: Shape = Shape {
    name: "100 flawed rules, 10,000 files",
    rules: 100,
    is_flawed: true,
    ..MIDDLE
};
const FOR_GROWTH: [Shape; 3] = [
    FLAWED,
    Shape {
        name: "10× the rules and files",
        rules: 1000,
        files: 100_000,
        ..FLAWED
    },
    Shape {
        name: "10× the lines",
        rule_bytes: 20_000,
        ..FLAWED
    },
];

struct Repository {
    root: PathBuf,
    home: PathBuf,
}

impl Repository {
    /// Generated once, and kept under `target/`.
    fn new(shape: Shape) -> Outcome<Self> {
        let name = shape
            .name
            .replace(|other: char| !other.is_ascii_alphanumeric(), "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let this = Self {
            root: folder.join("project"),
            home: folder.join("home"),
        };
        if !this.home.exists() {
            inputs::generate(&this.root, shape)?;
            for arguments in [
                "init -q",
                "add -A",
                "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm generated",
            ] {
                time(this.command("git").args(arguments.split(' ')))?;
            }
            std::fs::create_dir(&this.home)?;
        }
        Ok(this)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", &self.home);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    fn with(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.command(program);
        command.args(arguments.split_whitespace());
        command
    }

    /// In megabytes, by GNU time.
    fn peak_memory(&self) -> Outcome<f64> {
        let output = self
            .command("time")
            .args(["--format=%M", RULELINT])
            .stderr(Stdio::piped())
            .output()?;
        let stderr = String::from_utf8(output.stderr)?;
        let kilobytes: f64 = stderr.lines().last().unwrap_or_default().parse()?;
        Ok(kilobytes / 1000.0)
    }

    /// In milliseconds. Each run starts from the committed rules.
    fn median_fix(&self) -> Outcome<f64> {
        let mut times = Vec::new();
        for _ in 0..7 {
            let taken = time(&mut self.with(RULELINT, "check --fix"));
            time(&mut self.with("git", "checkout -q -- .clinerules .claude"))?;
            times.push(taken?);
        }
        Ok(median(times))
    }
}

fn time(command: &mut Command) -> Outcome<Duration> {
    let start = Instant::now();
    match command.status()?.code() {
        Some(0 | 1) => Ok(start.elapsed()),
        _ => Err(format!("{command:?} failed").into()),
    }
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// Each command's median in milliseconds. They take turns, so that a slow moment hits all alike; the first round warms up.
fn in_turns(commands: &mut [Command]) -> Outcome<Vec<f64>> {
    const FEWEST_ROUNDS: usize = 9;
    const MOST_ROUNDS: usize = 300;
    const ENOUGH: Duration = Duration::from_secs(6);
    let start = Instant::now();
    for command in commands.iter_mut() {
        time(command)?;
    }
    let mut times = vec![Vec::new(); commands.len()];
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && start.elapsed() >= ENOUGH {
            break;
        }
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(time(command)?);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

fn against_peers(agnix: &str, find: &str) -> Outcome<()> {
    println!("| repository | rulelint | `agnix .` | `find` | agnix ÷ rulelint | peak memory |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for shape in AGAINST_PEERS {
        let repository = Repository::new(shape)?;
        let times = in_turns(&mut [
            repository.command(RULELINT),
            repository.with(agnix, "."),
            repository.with(find, ". -name .git -prune -o -print"),
        ])?;
        print!("| {} |", shape.name);
        for time in &times {
            print!(" {time:.1} ms |");
        }
        let ratio = times[1] / times[0];
        println!(" {ratio:.1}× | {:.0} MB |", repository.peak_memory()?);
    }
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
        Column::new("`trace`, 3 files", &format!("trace {}", reads.join(" "))),
        Column::new("`prompt`", &prompt),
        Column::new("`diff HEAD`", "diff HEAD"),
        Column::new("`check --diff`", "check --diff"),
    ];
    let titles = columns.each_ref().map(|column| column.title).join(" | ");
    println!("\n| ms | {titles} | `check --fix` | keystroke |");
    println!("| --- |{}", " ---: |".repeat(columns.len() + 2));
    for shape in shapes {
        let repository = Repository::new(*shape)?;
        let mut commands = columns
            .each_ref()
            .map(|column| repository.with(RULELINT, &column.arguments));
        let mut times = in_turns(&mut commands)?;
        times.push(repository.median_fix()?);
        let server = repository.with(RULELINT, "server");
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
        against_peers(&program("AGNIX")?, &program("FIND")?)?;
    }
    if is_wanted("commands") {
        each_command(&[SMALL, MIDDLE, LARGE])?;
    }
    if is_wanted("growth") {
        each_command(&FOR_GROWTH)?;
    }
    Ok(())
}
