"""The editor of tower files."""
