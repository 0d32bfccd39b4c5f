//! Runs the `// PASSES:` line of each file in `tests/passes` and `tests/programs`.

use regionflow_ir::Module;
use regionflow_testkit::{Interpreter, check_rewrite};

use crate::{assert_snapshot, inputs, optimized, run};

/// What follows `// KEY: ` on each line that starts so.
fn directives<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let prefix = format!("// {key}: ");
    text.lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
}

fn flags(text: &str) -> String {
    directives(text, "PASSES").join(" ")
}

#[test]
fn each_rewrite_happens() {
    for (name, text) in inputs("passes") {
        assert_snapshot("passes", &name, &optimized(&text, &flags(&text)));
        let module = Module::parse(&text).unwrap();
        if module.find_symbol(module.root(), "main").is_some() {
            let verdict = check_rewrite(&module, |module| run(module, &flags(&text)));
            verdict.unwrap_or_else(|message| panic!("{name}: {message}"));
        }
    }
}

#[test]
fn programs_keep_their_output() {
    for (name, text) in inputs("programs") {
        let result = optimized(&text, &flags(&text));
        let module = Module::parse(&result).unwrap_or_else(|error| panic!("{name}: {error}"));
        for count in directives(&text, "COUNT") {
            let (times, part) = count.split_once(' ').unwrap();
            assert_eq!(result.matches(part).count().to_string(), times, "'{part}' in {name}");
        }
        let output = directives(&text, "OUTPUT");
        if !output.is_empty() {
            assert_eq!(Interpreter::new(&module).run().output, output, "{name}");
        }
    }
}

#[test]
fn every_pass_leaves_every_input_valid() {
    for (_, text) in inputs("passes").into_iter().chain(inputs("programs")) {
        for flag in crate::all_flags() {
            optimized(&text, &flag);
        }
    }
}

#[test]
fn canonicalize_settles_a_long_chain_of_decided_branches() {
    let link = |n: usize| {
        let next = n + 1;
        format!(
            "^link{n}(%c{n}: i1):\n cf.cond_br %c{n}, ^link{next}(%c{n} : i1), ^other{n}\n\
             ^other{n}:\n cf.br ^link{next}(%x : i1)\n"
        )
    };
    let links: String = (0..50).map(link).collect();
    let text = format!(
        "func.func @f(%x: i1) -> i1 {{\n %true = arith.constant true\n cf.br ^link0(%true : i1)\n\
         {links}^link50(%r: i1):\n return %r : i1\n}}"
    );
    let result = optimized(&text, "--canonicalize");
    assert!(!result.contains("cf.") && result.contains("constant true"), "{result}");
}

#[test]
fn the_deepest_nest_needs_no_recursion() {
    let depth = regionflow_ir::limits::MAX_REGION_NESTING as usize - 8;
    let (open, close) = ("scf.if %c {\n".repeat(depth), "}\n".repeat(depth));
    let text = format!("func.func @f(%c: i1) {{\n{open}vector.print %c : i1\n{close}return\n}}");
    let original = Module::parse(&text).unwrap();
    for flag in crate::all_flags() {
        let mut module = original.clone();
        run(&mut module, &flag);
        module.verify().unwrap();
    }
}
