//! The `lerplab` command.

fn main() -> std::process::ExitCode {
    lerplab::main()
}
