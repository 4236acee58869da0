# MiniMax-M1 under the publisher's own name.
like: [minimax]
