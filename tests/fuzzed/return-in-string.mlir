// A carriage return inside a string of verbatim text was printed as a line break.
"t.op"() {a = #t.a<"xy">} : () -> ()
{-# external_resources: {tool: {note: "xy"}} #-}
