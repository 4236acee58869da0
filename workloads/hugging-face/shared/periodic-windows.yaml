# Sliding windows in every layer but the last of each period.
reads: {sliding_window_pattern: null}
let:
  usual_mixer:
    "windowed and ((layer + 1) % max(sliding_window_pattern or 1, 1) == 0 and 'attention' or
     'window') or nil"
