description: A B200 held under a lower power limit, as in the node that SimuMax measured
extends: b200
chip.evidence: "measured: a b200 whose power limit alone is calibrated, with one node's training kernels"
chip.power.limit: 707 W  # fitted
