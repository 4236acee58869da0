# MiniMax-Text-01 and M1, which mix lightning attention with full attention. In the publisher's
# attn_type_list, 0 is a lightning layer.
like: [mixtral]
reads: {attn_type_list: null, shared_intermediate_size: null}
ignores:
  [block_size, "*_alpha_factor", "*_beta_factor", "layernorm_*_alpha", "layernorm_*_beta", postnorm,
   shared_moe_mode]
let:
  kinds: "{full_attention = full, linear_attention = 'recurrent'}"
  full: "windowed and 'window' or 'attention'"
  usual_mixer:
    "choose(need(attn_type_list, layer), {[0] = 'recurrent', [1] = full}) or layer % 2 == 0 and full
     or 'recurrent'"
  head_width: head_dim or hidden_size // num_attention_heads
model:
  shared_ffn: shared_intermediate_size
  recurrent.heads: num_attention_heads
  recurrent.groups: num_attention_heads
  recurrent.head_dim: head_width
  recurrent.state: head_width
  recurrent.gates: 0
  recurrent.conv: 1
modules:
  recurrent_in: [self_attn.qkv_proj]
  recurrent_out: [self_attn.out_proj]
