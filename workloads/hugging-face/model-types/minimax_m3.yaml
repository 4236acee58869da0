# MiniMax-M3's language model under the name that configs without the tower use.
like: [minimax_m3_vl_text]
