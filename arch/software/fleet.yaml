# One ailing chip in 5,000 is assumed. The loss is fitted without the Llama 3 runs.
description: The stragglers of a real fleet, on which other profiles build
software:
  fail_slow:
    rate: 0.0002
    loss: 0.0998  # fitted
