# A sigmoid gate on the output of attention, with one value for each head or for each channel.
reads: {gating: null}
let:
  gate_per_head: "gating == nil or gating == true or gating == 'per-head'"
model: {qk_norm: true, head_gate: gate_per_head, attention_gate: not gate_per_head}
