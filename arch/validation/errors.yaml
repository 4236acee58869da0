left_out: {train: [0.152, 145, A, 16384]}
