# One ailing chip in 5,000 is assumed.
description: The stragglers of a real fleet, on which other profiles build
software:
  fail_slow:
    rate: 0.0002
    loss: 0.174  # fitted
