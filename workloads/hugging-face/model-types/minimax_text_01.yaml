# MiniMax-Text-01 under the publisher's own name.
like: [minimax]
