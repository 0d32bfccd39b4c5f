//! Modules, text and errors are the same at any number of threads.

use regionflow_ir::{Module, PrintOptions};

/// Functions that each bring types, attributes and locations of their own: enough for five threads.
fn functions() -> Vec<String> {
    let function = |n: usize| {
        format!(
            "func.func private @f{n}(%x: i32 loc(#later), %m: memref<{n}xi8, strided<[{n}]>> loc(\"m{n}\")) -> i32 {{
  %k = arith.constant {{name{n} = [#early, tensor<2xi{n}, {n}>]}} {n} : i32 loc(#later)
  %r:2 = \"toy.op{}\"(%x) ({{}}) {{to = #toy.ref<@f0>}} : (i32) -> (i1, !toy.cell<{n}>) loc(\"f\":{n}:1)
  cf.cond_br %r#0, ^a(%k : i32), ^a(%x : i32)
^a(%y: i32):
  %z = scf.for %i = %k to %y step %k iter_args(%s = %y) -> i32 : i32 {{
    scf.yield %i : i32
  }}
  return %z : i32
}}\n",
            n % 50
        )
    };
    (1..1000).map(function).collect()
}

/// All that can be seen of the outcome, handles included.
fn outcome(text: &str, threads: usize) -> Result<String, String> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let module = Module::parse(text).map_err(|error| error.to_string())?;
        let mut out = Vec::new();
        module
            .print(&mut out, &PrintOptions { locations: true, ..PrintOptions::default() })
            .unwrap();
        let handles = module.preorder(module.root()).map(|op| {
            let types = module.value_types(module.results(op));
            (
                op,
                module.op_kind(op),
                module.attributes(op),
                module.operands(op),
                types,
                module.regions(op),
            )
        });
        Ok(format!("{}{:?}", String::from_utf8(out).unwrap(), handles.collect::<Vec<_>>()))
    })
}

/// The outcome, with each text inserted before the function at its position.
fn same_outcome(insertions: &[(usize, &str)]) -> Result<String, String> {
    let mut parts = functions();
    insertions
        .iter()
        .rev()
        .for_each(|&(position, text)| parts.insert(position, format!("{text}\n")));
    let text = format!("#early = #toy.a<1>\n{}#later = loc(\"end\")", parts.concat());
    let alone = outcome(&text, 1);
    for threads in [2, 5] {
        assert!(
            outcome(&text, threads) == alone,
            "{threads} threads differ from one, with {insertions:?}"
        );
    }
    alone
}

#[test]
fn modules_are_the_same_however_the_text_is_laid_out() {
    let (define, uses) = ("%top = index.sizeof", "\"toy.use\"(%top) : (index) -> ()");
    for insertions in [
        &[][..],
        &[(0, "module {"), (999, "}")],
        &[(0, "module {"), (300, "}"), (450, "module {"), (700, "}")],
        &[(10, define), (900, uses)],
        &[(10, uses), (900, define)],
        &[(300, "#middle = 1"), (900, "\"toy.op\"() {a = #middle} : () -> ()")],
    ] {
        assert_eq!(same_outcome(insertions).err(), None);
    }
}

#[test]
fn the_first_fault_is_reported() {
    let bad_return = "func.func @bad() -> i1 { return }";
    for (insertions, expected) in [
        (&[(600, "?"), (900, "!")][..], "found '?'"),
        (&[(100, bad_return), (900, "?")], "found '?'"),
        (&[(600, bad_return), (900, "scf.yield")], "'func.return' op"),
        (&[(10, "%x = index.sizeof")], "%x is already defined"),
        (&[(900, "\"toy.br\"()[^nowhere] : () -> ()")], "has no block ^nowhere"),
        (&[(900, "func.func private @f1()")], "defines the symbol \"f1\" again"),
    ] {
        let error = same_outcome(insertions).map(drop).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn one_large_function_is_verified_and_printed_alike() {
    let text = |middle: &str| {
        let block = |n| {
            let extra = if n == 1000 { middle } else { "" };
            format!(
                "^b{n}(%a{n}: i8): %s{n} = arith.addi %a{n}, %x : i8 {extra} scf.if %c {{}} cf.br ^b{}(%s{n} : i8)\n",
                n + 1
            )
        };
        let blocks: String = (0..1500).map(block).collect();
        format!(
            "func.func @f(%x: i8, %c: i1) {{ cf.br ^b0(%x : i8)\n{blocks}^b1500(%z: i8): return }}"
        )
    };
    let (late_use, bad_op) = ("\"toy.use\"(%z) : (i8) -> ()", "%f = arith.negf %x : i8");
    for (middle, fault) in [
        (String::new(), None),
        (late_use.to_owned(), Some("does not dominate")),
        (bad_op.to_owned(), Some("must be a float")),
        (format!("{bad_op} {late_use}"), Some("must be a float")),
    ] {
        let (alone, shared) = (outcome(&text(&middle), 1), outcome(&text(&middle), 3));
        assert!(alone == shared, "threads differ, with {middle}");
        match (alone.err(), fault) {
            (Some(error), Some(fault)) => assert!(error.contains(fault), "{error}"),
            (error, fault) => assert_eq!(error.as_deref(), fault),
        }
    }
}
