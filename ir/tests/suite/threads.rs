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
                (module.parent_block(op), module.previous_op(op), module.successors(op)),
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

/// A function of 4000 blocks, or one block as long, with each text in the part at its position.
fn long_region(has_labels: bool, insertions: &[(usize, &str)]) -> Result<String, String> {
    let part = |n: usize| {
        let inserted = insertions.iter().filter(|(position, _)| *position == n);
        let extra: String = inserted.map(|(_, text)| format!("  {text}\n")).collect();
        let (next, far) = (n + 1, (n + 2100) % 4000);
        let label = format!(
            "  cf.cond_br %c, ^b{next}(%s{n} : i8), ^b{far}(%x : i8)\n^b{next}(%a{next}: i8 loc(#later)):\n"
        );
        let sum = format!("  %a{next} = arith.addi %s{n}, %a{} : i8 loc(#later)\n", n / 2);
        format!(
            "  %s{n} = arith.addi %a{n}, %x {{k{}}} : i8\n{extra}  scf.if %c {{\n    %in = index.sizeof\n  }}\n{}",
            n / 100,
            if has_labels { label } else { sum }
        )
    };
    let start = if has_labels {
        "cf.br ^b0(%x : i8)\n^b0(%a0: i8):"
    } else {
        "%a0 = arith.ori %x, %x : i8"
    };
    let parts: String = (0..4000).map(part).collect();
    let text = format!(
        "func.func @f(%x: i8, %c: i1) {{\n  {start}\n{parts}  return\n}}\nfunc.func private @g()\n#later = loc(\"end\")"
    );
    let alone = outcome(&text, 1);
    for threads in [2, 5] {
        assert!(outcome(&text, threads) == alone, "{threads} threads differ, with {insertions:?}");
    }
    alone
}

#[test]
fn one_long_region_is_read_alike() {
    let graph =
        "\"toy.graph\"() ({ \"toy.use\"(%v) : (index) -> () %v = index.sizeof }) : () -> ()";
    let wide = "\"toy.use\"(%x) : (i16) -> ()";
    let (define, uses) = ("%v = index.sizeof", "\"toy.use\"(%v) : (index) -> ()");
    let inner = "scf.if %c { %v = index.sizeof }";
    for has_labels in [true, false] {
        for (insertions, fault) in [
            (&[][..], None),
            (&[(500, graph), (3500, graph)], None),
            (&[(0, define), (3500, uses)], None),
            (&[(500, uses), (3500, define)], Some("does not dominate")),
            (&[(500, uses), (3500, inner)], Some("does not dominate")),
            (&[(3500, uses)], Some("%v is not defined here")),
            (&[(500, define), (3500, define)], Some("%v is already defined")),
            (&[(500, define), (3500, inner)], Some("%v is already defined")),
            (&[(3000, wide), (3100, "%a7 = index.sizeof")], Some("is used here as i16")),
            (&[(3000, wide), (3900, "?")], Some("is used here as i16")),
            (&[(500, "^again:"), (3500, "^again:")], Some("^again is defined twice")),
            (&[(3500, "cf.br ^nowhere")], Some("has no block ^nowhere")),
        ] {
            match (long_region(has_labels, insertions).err(), fault) {
                (Some(error), Some(fault)) => assert!(error.contains(fault), "{error}"),
                (error, fault) => assert_eq!(error.as_deref(), fault),
            }
        }
    }
}
