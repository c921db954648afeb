# Runs the OpenROAD hook with the real mikami, against a model of the OpenROAD commands that it
# calls. The model keeps the design as DEF text, and reads a DEF on top of it as OpenROAD's source
# does under -floorplan_initialize.
#
#   MIKAMI=build/mikami tclsh tests/flows/openroad_test.tcl

package require tcltest
namespace import tcltest::test

set hooks [file normalize [file dirname [info script]]/../../tools/flows/openroad]
set env(MIKAMI) [file normalize $env(MIKAMI)]
set env(MIKAMI_OPTIONS) --quiet
# With a space and a bracket, which a careless script would split or evaluate.
set folder [exec mktemp -d -t {mikami [test]-XXXXXX}]
exec $env(MIKAMI) generate --nets 100 -o $folder 2>@1
set lefs [list $folder/tech.lef $folder/cells.lef]

proc text_of {path} {
  set file [open $path]
  try {read $file} finally {close $file}
}

proc write_text {path text} {
  set file [open $path w]
  try {puts -nonewline $file $text} finally {close $file}
}

proc write_def {path} {write_text $path $::design}
proc write_guides {path} {write_text $path $::guides}

proc read_def {mode path} {
  if {$mode ne "-floorplan_initialize"} {error "$mode does not replace wires"}
  set text [text_of $path]
  if {[regexp -line {^(DIEAREA|ROW|TRACKS|VIAS|BLOCKAGES|SPECIALNETS)} $text twice]} {
    error "$twice would be created twice"
  }
  regexp {\nNETS .*END NETS} $text nets
  regexp -indices {\nNETS .*END NETS} $::design old
  set ::design [string replace $::design {*}$old $nets]
}

namespace eval ord {
  proc get_db_block {} {return ::database}
  proc get_db_tech {} {return ::database}
}
proc database {method} {dict get $::settings $method}
namespace eval utl {
  proc metric_integer {name value} {set ::metrics($name) $value}
}

proc load_placed {{highest -1}} {
  set ::design [text_of $::folder/placed.def]
  set ::guides {}
  set ::settings [dict create getMinRoutingLayer 2 getMaxRoutingLayer $highest \
    getRoutingLayerCount 6]
  array unset ::metrics
}

proc is_clean {} {
  write_def $::folder/check.def
  expr {![catch {exec $::env(MIKAMI) check -q --lef {*}$::lefs --def $::folder/check.def}]}
}

proc wire_layers {} {
  set found [regexp -all -inline {(?:ROUTED|NEW) M\d(?= \( \d+ \d+ \) \()} $::design]
  lsort -unique [lmap path $found {lindex $path 1}]
}

# No wire can leave the pins under this.
set wall {--block M2:0,0,5,5 --block M1:0,0,5,5}

source $hooks/mikami.tcl

test route {The wires come back, and the flow gets its metrics} -setup load_placed -body {
  list [is_clean] [mikami_route -lef $lefs] [is_clean] $metrics(route__drc_errors) \
    [expr {$metrics(route__vias) > 100}]
} -match glob -output * -result {0 1 1 0 1}

test layers {set_routing_layers is kept to} -setup {load_placed 3} -body {
  mikami_route -lef $lefs -allow_violations --time-limit 2
  wire_layers
} -match glob -output * -result {M2 M3}

test guides {They are passed on} -setup {load_placed; set guides "n1\n(\nbroken"} -body {
  mikami_route -lef $lefs
} -returnCodes error -match glob -output * -result {*route.guide:3*}

test violations {They are an error, unless they are allowed} -setup load_placed -body {
  list [catch {mikami_route -lef $lefs {*}$wall} message] $message [llength [wire_layers]] \
    [load_placed] [mikami_route -lef $lefs -allow_violations {*}$wall]
} -match glob -output * -result {1 {*not clean*} [2-5] {} 0}

test failure {The design is left as it was} -setup load_placed -body {
  list [catch {mikami_route -lef absent.lef} message] $message \
    [string equal $design [text_of $folder/placed.def]]
} -match glob -output * -result {1 {*absent.lef*} 1}

test eco {A net that lost its wires gets them back} -setup load_placed -body {
  mikami_route -lef $lefs
  set at [string first "\nNETS " $design]
  regsub -start $at {\+ ROUTED[^;]*} $design {} design
  list [is_clean] [mikami_eco -lef $lefs] [is_clean]
} -match glob -output * -result {0 1 1}

test replacement {A flow's two calls of detailed_route} -setup load_placed -body {
  set env(TECH_LEF) [lrange $lefs 0 0]
  set env(SC_LEF) [lrange $lefs 1 1]
  source $hooks/replace_detailed_route.tcl
  unset env(TECH_LEF) env(SC_LEF)
  detailed_route -output_drc $folder/first.rpt -verbose 1
  set routed $design
  detailed_route -or_seed 42 -output_drc $folder/second.rpt
  list [is_clean] [string equal $design $routed] [file size $folder/second.rpt]
} -match glob -output * -result {1 1 0}

file delete -force $folder
exit [expr {$tcltest::numTests(Failed) > 0}]
