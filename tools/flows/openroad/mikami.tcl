# mikami_route and mikami_eco for OpenROAD. See docs/flows.md.

source [file join [file dirname [info script]] .. mikami_program.tcl]

namespace eval mikami {
  # The LEFs that OpenROAD-flow-scripts and LibreLane name. They are noted now, because the first
  # erases its variables later.
  variable flowLefs [apply {{} {
    set lefs {}
    foreach name {TECH_LEF SC_LEF ADDITIONAL_LEFS CELL_LEFS MACRO_LEFS PAD_LEFS EXTRA_LEFS} {
      if {[info exists ::env($name)]} {lappend lefs {*}$::env($name)}
    }
    return $lefs
  }}]

  # The range of set_routing_layers. A maximum that was never set is negative.
  proc layer_range {} {
    set block [ord::get_db_block]
    set highest [$block getMaxRoutingLayer]
    if {$highest <= 0} {set highest [[ord::get_db_tech] getRoutingLayerCount]}
    return [expr {max([$block getMinRoutingLayer], 1)}]:$highest
  }

  # Gives the flow the metrics that detailed_route would, and returns the number of violations.
  proc record_metrics {path} {
    set file [open $path]
    set report [read $file]
    close $file
    foreach metric {route__net route__vias route__wirelength route__drc_errors} {
      regexp "\"$metric\": *(\[0-9\]+)" $report -> value
      utl::metric_integer $metric $value
    }
    return $value
  }

  # Runs the subcommand on the loaded design, and reads its wires back. Returns a dictionary with
  # `clean` and `violations`.
  proc exchange {subcommand lefs options} {
    if {$lefs eq {}} {error "mikami_$subcommand needs the LEF files: -lef {tech.lef cells.lef}"}
    set folder [scratch_folder]
    try {
      write_def $folder/placed.def
      write_guides $folder/route.guide
      foreach lef $lefs {lappend options --lef $lef}
      if {[file size $folder/route.guide] > 0} {lappend options --guide $folder/route.guide}
      if {"--layers" ni $options} {lappend options --layers [layer_range]}
      set isClean [run $subcommand {*}$options --def $folder/placed.def \
        --wires-only --output $folder/wires.def --report $folder/report.json]
      # -incremental would pass over the nets.
      read_def -floorplan_initialize $folder/wires.def
      dict create clean $isClean violations [record_metrics $folder/report.json]
    } finally {
      file delete -force $folder
    }
  }

  proc command {subcommand arguments} {
    variable flowLefs
    set lefs $flowLefs
    set mustBeClean 1
    set options {}
    while {[llength $arguments] > 0} {
      set arguments [lassign $arguments word]
      switch -- $word {
        -lef {set arguments [lassign $arguments lefs]}
        -allow_violations {set mustBeClean 0}
        default {lappend options $word}
      }
    }
    set result [exchange $subcommand $lefs $options]
    if {$mustBeClean && ![dict get $result clean]} {
      error "mikami_$subcommand: the result is not clean; its wires have been read back"
    }
    dict get $result clean
  }
}

# Each takes `-lef FILES`, `-allow_violations` and the options of its subcommand, and returns
# whether the result is clean.
proc mikami_route {args} {mikami::command route $args}
proc mikami_eco {args} {mikami::command eco $args}
