# Runs the mikami program, for the Tcl hooks of both flows.

namespace eval mikami {
  # $MIKAMI, or the one that was installed with this file, or the one on the PATH.
  variable program [file normalize [file join [file dirname [info script]] .. .. bin mikami]]
  if {[info exists ::env(MIKAMI)]} {
    set program $::env(MIKAMI)
  } elseif {![file executable $program]} {
    set program mikami
  }

  # Returns whether the result is clean, and raises an error if there is none. The log is passed on
  # as it comes. $MIKAMI_OPTIONS is added to the arguments.
  proc run {args} {
    variable program
    if {[info exists ::env(MIKAMI_OPTIONS)]} {lappend args {*}$::env(MIKAMI_OPTIONS)}
    set log [open |[list $program {*}$args 2>@1]]
    set last {}
    while {[gets $log line] >= 0} {
      puts $line
      if {![string match "Run with --help*" $line]} {set last $line}
    }
    try {
      close $log
    } trap CHILDSTATUS {- details} {
      if {[lindex [dict get $details -errorcode] 2] == 1} {return 0}
      error $last
    }
    return 1
  }

  # A new folder that only this user can read.
  proc scratch_folder {} {exec mktemp -d -t mikami-XXXXXX}
}
