//! Each chunk of `tests/spellings/` survives printing in either form. `.ci/checks/roundtrip` asks
//! MLIR whether the same files keep their meaning.

use regionflow_ir::{Dialects, Module, PrintOptions, SourceFile};

use crate::inputs;

const GENERIC: PrintOptions = PrintOptions { generic: true, locations: false, source_names: false };

fn modules(source: &SourceFile) -> Vec<Module> {
    let read = |chunk| Module::read_chunk(source, chunk, &Dialects::builtin()).unwrap();
    source.chunks().into_iter().map(read).collect()
}

fn text(module: &Module, options: PrintOptions) -> String {
    module.op_text(module.root(), &options)
}

#[test]
fn printing_and_reading_again_changes_nothing() {
    for module in inputs("spellings").iter().flat_map(modules) {
        for bits in 0..8 {
            let options = PrintOptions {
                generic: bits & 1 != 0,
                locations: bits & 2 != 0,
                source_names: bits & 4 != 0,
            };
            let printed = text(&module, options);
            assert_eq!(text(&Module::parse(&printed).unwrap(), options), printed);
        }
    }
}

#[test]
fn a_byte_order_mark_and_other_spacing_change_nothing() {
    let texts = |source: SourceFile| {
        Vec::from_iter(
            modules(&source)
                .iter()
                .map(|module| text(module, GENERIC).replace('\t', "  ").replace('\r', "\n")),
        )
    };
    for source in &inputs("spellings") {
        for line_end in ["\r\n", "\r"] {
            let respaced = source.text().trim_end().replace("\n  ", "\n\t").replace('\n', line_end);
            let respaced = SourceFile::new(source.name(), format!("\u{feff}\0{respaced}"));
            assert_eq!(texts(respaced), texts(source.clone()));
        }
    }
}

#[test]
fn long_types_are_compared_to_their_ends() {
    let is_accepted = |aliases: &str, defined: &str, used: &str| {
        let ops = format!("%0 = \"toy.make\"() : () -> {defined} \"toy.use\"(%0) : ({used}) -> ()");
        Module::parse(&format!("{aliases}\n{ops}")).is_ok()
    };
    for fields in (505..515).chain([5000]) {
        let ending = |last: &str| format!("!llvm.struct<({}{last})>", "i8, ".repeat(fields));
        assert!(is_accepted("", &ending("ptr"), &ending("ptr<0>")), "{fields}");
        assert!(!is_accepted("", &ending("i32"), &ending("i64")), "{fields}");
        let aliases = format!("!a = {}\n!b = {}", ending("i32"), ending("i64"));
        assert!(!is_accepted(&aliases, "!toy.ref<!a>", "!toy.ref<!b>"), "{fields}");
    }
    // These stand for texts that are endless, or nearly so.
    let doubled = (1..60).map(|n| format!("!t{n} = !toy.pair<!t{0}, !t{0}>\n", n - 1));
    let aliases = format!("!own = !toy.ref<!own>\n!t0 = i8\n{}", doubled.collect::<String>());
    assert!(is_accepted(&aliases, "!toy.ref<!t59>", "!toy.ref< !t59>"));
    assert!(is_accepted(&aliases, "!own", "!toy.ref<!toy.ref<!own>>"));
}
