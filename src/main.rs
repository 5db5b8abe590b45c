fn main() -> std::process::ExitCode {
    rulelint::cli::run()
}
