"""The screens of a castle, and of any other tower without luck. They build on those in `ui.tower`."""
