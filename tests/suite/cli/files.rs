//! Input and output files.

use std::fs;
use std::io::Write;

use super::{COUNT, command, failure, output, run};

#[test]
fn a_file_a_dash_and_no_file_read_alike() {
    let expected = output(&["analyze", "examples/count.mlir"], "");
    assert_eq!(output(&["analyze", "-"], COUNT), expected);
    assert_eq!(output(&["analyze"], COUNT), expected);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let expected = output(&["analyze"], COUNT);
    let one_line = COUNT.lines().skip(1).collect::<String>();
    let saved = [
        format!("\u{feff}{COUNT}"),
        COUNT.replace('\n', "\r\n"),
        COUNT.replace("  ", "\t"),
        COUNT.trim_end().to_owned(),
        one_line,
    ];
    for text in saved {
        assert_eq!(output(&["analyze"], &text), expected);
    }
}

#[test]
fn bad_input_names_its_place_and_prints_nothing() {
    let message = failure(1, &["analyze"], &COUNT.replace("%j, %one", "%j, %two"));
    assert!(message.starts_with("<stdin>:15:28: error: "), "{message}");
    assert!(message.contains("%next = arith.addi %j, %two : i32"), "{message}");
    assert!(failure(1, &["opt", "no/such.mlir"], "").contains("cannot read no/such.mlir"));
    assert!(run(&["opt"], b"ML\xefR\x0b").stderr.contains("bytecode"));
}

#[test]
fn an_output_file_is_replaced_only_after_success() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.mlir");
    let name = path.to_str().unwrap();
    fs::write(&path, "not mlir").unwrap();
    failure(1, &["opt", name, "-o", name], "");
    assert_eq!(fs::read_to_string(&path).unwrap(), "not mlir");

    fs::write(&path, COUNT).unwrap();
    assert_eq!(output(&["opt", name, "-o", name], ""), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), output(&["opt", "-o", "-"], COUNT));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let missing = folder.path().join("no/out.mlir");
    assert!(failure(1, &["opt", "-o", missing.to_str().unwrap()], COUNT).contains("cannot write"));
}

#[cfg(unix)]
#[test]
fn an_output_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    output(&["opt", "-o", link.to_str().unwrap()], COUNT);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), output(&["opt"], COUNT));
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_pipe_named_as_the_output_is_written_to() {
    assert_eq!(output(&["opt", "-o", "/dev/fd/1"], COUNT), output(&["opt"], COUNT));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let html = ["analyze", "--format", "html"];
    for arguments in [&["opt"][..], &["analyze"], &["analyze", "--format", "json"], &html] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(COUNT.as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}

/// Runs a script in an empty folder, with the binary as `$R` and a program in `in.mlir`.
#[cfg(target_os = "linux")]
#[track_caller]
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.mlir"), COUNT).unwrap();
    let mut shell = std::process::Command::new("bash");
    shell.args(["-euc", script]).env("R", env!("CARGO_BIN_EXE_regionflow")).current_dir(&folder);
    let ended = shell.output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    String::from_utf8(ended.stdout).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_named_as_the_output_keeps_what_the_shell_writes_round_it() {
    let expected = format!("before\n{}after\n", output(&["opt"], COUNT));
    for (name, number) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7), ("link", 1)] {
        for redirection in [">", ">>"] {
            let script = format!(
                "ln -s /dev/stdout link
                 {{ echo before >&{number}; $R opt in.mlir -o {name}; echo after >&{number}; }} \
                 {number}{redirection}log; cat log"
            );
            assert_eq!(shell(&script), expected, "{name} {redirection}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_follows_links_and_takes_any_name() {
    let expected = output(&["opt"], COUNT);
    assert_eq!(shell("seq 9999 >a; ln a b; $R opt in.mlir -o a; cat b"), expected);
    let chain = "mkdir d; seq 9999 >d/c; ln -s c d/b; ln -s d/b a; $R opt in.mlir -o a; cat d/c";
    assert_eq!(shell(chain), expected);
    assert_eq!(shell("ln -s b a; $R opt in.mlir -o a; test -L a -a ! -x b; cat b"), expected);
    assert_eq!(shell("n=$(printf %0255d 1); $R opt in.mlir -o $n; cat $n"), expected);
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_file_with_one_name_is_replaced_in_one_step() {
    assert_eq!(shell("exec 3<in.mlir; $R analyze in.mlir -o in.mlir; cat <&3"), COUNT);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_half_way_changes_nothing() {
    let script = "seq 3 >short; seq 9999 >long; ln -s missing link
        cp short short2; cp long long2; mkdir d; ln short2 long2 d
        for name in short long short2 long2 new link; do
          (ulimit -f 1; $R analyze --format html in.mlir -o $name) || echo $?
        done
        seq 3 | cmp - short; seq 9999 | cmp - long; cmp short short2; cmp long long2; ls -A";
    assert_eq!(shell(script), "1\n".repeat(6) + "d\nin.mlir\nlink\nlong\nlong2\nshort\nshort2\n");
}

#[cfg(target_os = "linux")]
#[test]
fn limits_on_memory_cost_only_threads() {
    for limit in ["-v 1000000", "-v 300000", "-d 500000"] {
        let script = format!("ulimit {limit}; $R opt --threads 1024 in.mlir");
        assert_eq!(shell(&script), output(&["opt"], COUNT));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_past_the_limit_is_refused_unread() {
    for arguments in ["huge", "<huge", "in.mlir --dialect huge"] {
        let script = format!("truncate -s 5G huge; ulimit -v 1000000; ! $R opt {arguments} 2>&1");
        assert!(shell(&script).contains("the limit of 4 GiB"), "{arguments}");
    }
}

#[test]
fn a_description_that_misses_the_input_gives_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toy.toml");
    fs::write(&path, "dialect = 'toy'\n[[op]]\nnames = ['a', 'b']\neffects = []").unwrap();
    let warning = |ops: &[&str]| {
        let text: String =
            ops.iter().map(|op| format!("\"{op}\"() : () -> ()\n// -----\n")).collect();
        let run = run(&["opt", "--split-input-file", "--dialect", path.to_str().unwrap()], text);
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.stderr
    };
    assert_eq!(warning(&["other.a", "toy.a"]), "");
    assert!(warning(&["other.a"]).ends_with("toy.toml describes no op of the input\n"));
    assert!(warning(&["Toy.a"]).contains("describes 'toy.a', but the input has 'Toy.a'"));
    assert!(warning(&["toy.a", "toy.B"]).contains("describes 'toy.b', but the input has 'toy.B'"));
    assert!(failure(2, &["opt", "--dialect", "-"], "").contains("only one file"));
}

#[test]
fn a_warning_has_the_names_of_a_file_whose_text_was_freed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.mlir");
    let name = path.to_str().unwrap();
    // Only the text of a large file is freed, and never that of standard input.
    let text = format!("\u{feff}// {}\n{COUNT}", "é".repeat(1 << 20)).replace('\n', "\r\n");
    let expected = run(&["opt", "--sccp", "--budget", "0"], &text);
    assert!(expected.stderr.contains("at scf.while (%i) in @count"), "{}", expected.stderr);

    fs::write(&path, text).unwrap();
    let found = run(&["opt", "--sccp", "--budget", "0", name, "-o", name], "");
    assert_eq!((found.status, found.stderr), (0, expected.stderr));
    assert_eq!(fs::read_to_string(&path).unwrap(), expected.stdout);
}

#[test]
fn only_the_last_block_leaves_out_its_terminator_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toy.toml");
    let description = "dialect = 'toy'
        [[op]]
        name = 'end'
        format = 'attr-dict'
        traits = ['terminator']
        [[op]]
        name = 'scope'
        regions = ['body: implicit(toy.end)']
        format = '$body attr-dict'";
    fs::write(&path, description).unwrap();
    let printed = |threads: &str, text: &str| {
        output(&["opt", "--threads", threads, "--dialect", path.to_str().unwrap()], text)
    };
    let blocks: String = (0..6000).map(|n| format!("^b{n}: index.sizeof toy.end\n")).collect();
    let text = format!("toy.scope {{\n{blocks}^last: toy.end }}");
    let alone = printed("1", &text);
    assert_eq!(alone.matches("toy.end").count(), 6000);
    assert!(printed("2", &text) == alone);
    assert!(printed("2", &alone) == alone);
}
