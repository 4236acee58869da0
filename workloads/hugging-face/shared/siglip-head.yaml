# SigLIP's pooling head, in which one learned query attends to every patch.
reads: {vision_use_head: true}
let:
  once: "'/' .. patches"
  pooling_head:
    "vision_use_head and width .. 'x' .. 2 * width .. ', ' .. repeated(width .. 'x' .. width ..
     once, 2) .. ', ' .. width .. 'x' .. inner .. once .. ', ' .. inner .. 'x' .. width .. once ..
     ', ' or ''"
