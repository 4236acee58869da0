# Several residual streams, which are mixed before and after each branch.
reads: {hc_mult: 4}
ignores: [hc_sinkhorn_iters]
model: {streams.count: hc_mult, streams.mixing: "'branch'"}
