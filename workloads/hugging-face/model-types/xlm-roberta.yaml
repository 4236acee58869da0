# XLM-RoBERTa, which has BERT's layout.
like: [bert]
