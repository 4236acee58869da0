# OLMo 3, with three window layers to each full one.
like: [olmo2, periodic-windows]
reads: {sliding_window: 4096, sliding_window_pattern: 4}
