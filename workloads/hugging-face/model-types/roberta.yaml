# RoBERTa, which has BERT's layout.
like: [bert]
reads: {vocab_size: 50265}
