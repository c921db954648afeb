# Makes a flow's own calls of detailed_route run Mikami. See docs/flows.md.

source [file join [file dirname [info script]] mikami.tcl]

namespace eval mikami {
  # Flows call again after they add antenna diodes, which only needs a repair.
  variable nextSubcommand route
}

# Of its options only -output_drc applies. As before, violations raise no error: the flow finds
# them in that file and in the metrics.
proc detailed_route {args} {
  set options {}
  set at [lsearch -exact $args -output_drc]
  if {$at >= 0} {lappend options --drc-report [lindex $args $at+1]}
  set result [mikami::exchange $mikami::nextSubcommand $mikami::flowLefs $options]
  set mikami::nextSubcommand eco
  if {![dict get $result clean] && [dict get $result violations] == 0} {
    error "Mikami cannot call the result clean: the LEF has rules that it does not know"
  }
}
