//! What the fuzzer found, and the inputs that it starts from, go through the same steps here.

mod exercise;

use std::fs;
use std::path::Path;

use exercise::exercise;

/// The chunks of each file in a folder.
fn chunks(folder: &str) -> Vec<String> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    texts.flat_map(|text| Vec::from_iter(text.split("// -----").map(str::to_owned))).collect()
}

#[test]
fn every_spelling_can_be_analysed() {
    for chunk in chunks("ir/tests/spellings") {
        assert_eq!(exercise(chunk.as_bytes()), Ok(()));
    }
}

/// A find that must be refused says so in a comment: `// error: part of the message`.
#[test]
fn every_find_stays_fixed() {
    for chunk in chunks("tests/fuzzed") {
        let expected = chunk.lines().find_map(|line| line.strip_prefix("// error: "));
        match (exercise(chunk.as_bytes()), expected) {
            (Err(error), Some(expected)) => assert!(error.contains(expected), "{error}"),
            (outcome, _) => assert_eq!((outcome, expected), (Ok(()), None)),
        }
    }
}
