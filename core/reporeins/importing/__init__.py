"""From native files back into the source: `import`, `adopt`, and what `uninstall` leaves."""
