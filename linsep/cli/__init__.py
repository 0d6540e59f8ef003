"""The `linsep` command."""
