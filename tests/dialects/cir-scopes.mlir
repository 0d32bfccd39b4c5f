// An empty scope or switch goes. One that holds a jump or a case stays.
"cir.func"() ({
^bb0(%x: !cir.int<s, 32>):
  "cir.scope"() ({
    "cir.yield"() : () -> ()
  }) : () -> ()
  "cir.switch"(%x) ({
    "cir.yield"() : () -> ()
  }) : (!cir.int<s, 32>) -> ()
  "cir.switch"(%x) ({
    "cir.case"() ({
      "cir.scope"() ({
        "cir.break"() : () -> ()
      }) : () -> ()
      "cir.yield"() : () -> ()
    }) : () -> ()
    "cir.yield"() : () -> ()
  }) : (!cir.int<s, 32>) -> ()
  "cir.return"() : () -> ()
}) {sym_name = "f"} : () -> ()
