# Kimi delta attention, whose decay and output gate pass through the width of one head.
reads:
  {linear_num_heads: 32, linear_head_dim: 128, linear_conv_kernel_dim: 4, linear_attn_config: null}
within:
  linear_attn_config:
    [num_heads, head_dim, short_conv_kernel_size, full_attn_layers, kda_layers, use_full_rank_gate,
     gate_lower_bound, safe_gate]
let:
  delta_heads: "at(linear_attn_config, 'num_heads') or linear_num_heads"
  delta_width: "at(linear_attn_config, 'head_dim') or linear_head_dim"
  listed_full: "at(linear_attn_config, 'full_attn_layers')"
model:
  recurrent.heads: delta_heads
  recurrent.groups: delta_heads
  recurrent.head_dim: delta_width
  recurrent.state: delta_width
  recurrent.gate_rank: delta_width
  recurrent.gates: 1
  recurrent.conv: "at(linear_attn_config, 'short_conv_kernel_size') or linear_conv_kernel_dim"
notes:
  "the delta layers' output gate is taken as low-rank, which leaves out one matrix in each":
    "at(linear_attn_config, 'use_full_rank_gate')"
modules:
  recurrent_in: [self_attn.q_proj, self_attn.k_proj, self_attn.v_proj]
  recurrent_gates:
    [self_attn.b_proj, self_attn.f_a_proj, self_attn.f_b_proj, self_attn.g_a_proj,
     self_attn.g_b_proj]
  recurrent_out: [self_attn.o_proj]
