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
