"""The screens that show a run."""
