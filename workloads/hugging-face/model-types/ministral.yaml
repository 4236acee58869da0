# Ministral 8B, whose layer_types mix windows with full attention.
like: [mistral]
