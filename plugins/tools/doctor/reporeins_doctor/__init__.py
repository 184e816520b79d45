"""The `doctor` command, and the checks that hold for every harness."""
