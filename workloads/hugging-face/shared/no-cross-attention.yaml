# For a family that can be made the decoder of another model's encoder.
reads: {add_cross_attention: false}
refuses:
  add_cross_attention:
    when: add_cross_attention
    why: "the encoder that it attends to is not described; import the whole model through PyTorch"
