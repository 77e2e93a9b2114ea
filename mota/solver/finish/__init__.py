"""Finds the most health with which the hero can finish a tower without luck, and a route that does it.

With no luck there is nothing to average over, so this solver fills no tables. It plays forward from the start, with a
great many heroes at once. Where two heroes have done the same things in a different order, only the healthier one goes
on. If there are still too many, it keeps the most promising, and then its answer is only the best that it knows.

To see how it proves an answer, read `maze`, `moves`, `journey`, `trees`, `ceiling` and `sweep`, in that order. To see
how it finds a good one, go on to `plans`, `guess`, `rehearsal` and `beam`. `search` puts the two together.
docs/solver.md works through a small castle.
"""
