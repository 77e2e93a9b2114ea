"""The screens of the two simulations."""
