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
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(
            shape
                .name
                .replace(|other: char| !other.is_ascii_alphanumeric(), "-"),
        );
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
        Ok(String::from_utf8(output.stderr)?
            .lines()
            .last()
            .unwrap_or_default()
            .parse::<f64>()?
            / 1000.0)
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
    let (mut times, start) = (vec![Vec::new(); commands.len()], Instant::now());
    for round in
        (0..=300).take_while(|round| *round <= 9 || start.elapsed() < Duration::from_secs(6))
    {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.extend(Some(time(command)?).filter(|_| round > 0));
        }
    }
    Ok(times.into_iter().map(median).collect())
}

fn against_peers(agnix: &str, find: &str) -> Outcome<()> {
    println!(
        "| repository | rulelint | `agnix .` | `find` | agnix ÷ rulelint | peak memory |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    );
    for shape in AGAINST_PEERS {
        let repository = Repository::new(shape)?;
        let mut commands = [
            repository.command(RULELINT),
            repository.with(agnix, "."),
            repository.with(find, ". -name .git -prune -o -print"),
        ];
        let (times, memory) = (in_turns(&mut commands)?, repository.peak_memory()?);
        println!(
            "| {} | {:.1} ms | {:.1} ms | {:.1} ms | {:.1}× | {memory:.0} MB |",
            shape.name,
            times[0],
            times[1],
            times[2],
            times[1] / times[0]
        );
    }
    Ok(())
}

fn each_command(shapes: &[Shape]) -> Outcome<()> {
    let (rule, read) = (inputs::rule_file(1), inputs::source_file(0));
    let commands = [
        ("`check`", "check".to_owned()),
        ("`list`", "list".to_owned()),
        ("`why`", format!("why {rule}")),
        (
            "`trace`, 3 files",
            format!(
                "trace {read} {} {}",
                inputs::source_file(101),
                inputs::source_file(150)
            ),
        ),
        (
            "`prompt`",
            format!("prompt --agent claude-code --read {read}"),
        ),
        ("`diff HEAD`", "diff HEAD".to_owned()),
        ("`check --diff`", "check --diff".to_owned()),
    ];
    println!(
        "\n| ms | {} | `check --fix` | keystroke |\n| --- |{}",
        commands.each_ref().map(|(title, _)| *title).join(" | "),
        " ---: |".repeat(commands.len() + 2)
    );
    for shape in shapes {
        let repository = Repository::new(*shape)?;
        let mut times = in_turns(
            &mut commands
                .each_ref()
                .map(|(_, arguments)| repository.with(RULELINT, arguments)),
        )?;
        let fix = |_| {
            let taken = time(&mut repository.with(RULELINT, "check --fix"));
            time(&mut repository.with("git", "checkout -q -- .clinerules .claude")).and(taken)
        };
        times.push(median((0..7).map(fix).collect::<Outcome<_>>()?));
        times.push(median(keystroke::times(
            repository.with(RULELINT, "server"),
            &repository.root,
            &rule,
        )?));
        println!(
            "| {} | {} |",
            shape.name,
            times
                .iter()
                .map(|time| format!("{time:.1}"))
                .collect::<Vec<_>>()
                .join(" | ")
        );
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let program = |variable: &str| {
        std::env::var(variable).map_err(|_| "start the benchmark with scripts/bench")
    };
    let is_wanted = |part: &str| {
        std::env::args().any(|argument| argument == part)
            || std::env::args()
                .skip(1)
                .all(|argument| argument.starts_with('-'))
    };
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
