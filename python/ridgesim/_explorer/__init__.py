"""The live page of `ridgesim explore`, built on Panel."""
