description: SGLang
extends: vllm
software:
  host:
    overlapped: true
  overlap:
    expert: true
  collectives:
    deduplicate: true
