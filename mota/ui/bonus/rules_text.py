"""The explanations that the replays and the games share."""

from mota.problems import N_

GRAVITY_RULES = N_(
    "Round blocks, or those in round brackets, fall until they rest on the bottom or on another block. "
    "Framed blocks, or those in square brackets, are fixed, even in mid-air."
)
EGG_RULES = N_(
    "Each round, every egg hits its nearest foe if that is within reach, counted in steps. Ties go to the lower "
    "number. Our eggs that did not attack then step toward their nearest foe, up or down first. The enemy "
    "never moves. Blows land together, so a dying egg still strikes, and you win only with an egg left."
)
SCORING_RULES = N_(
    "A puzzle is worth 100 points times its number. Each failed try halves that, and you get nothing if "
    "you look at the solution. A try with no change made is free."
)
