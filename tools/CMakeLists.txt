# The design generator and the command.
