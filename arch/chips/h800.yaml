# That its clock and peaks are the H100's is unverified.
description: "NVIDIA H800 SXM: an H100 with 200 GB/s of NVLink"
extends: h100-sxm
chip:
  evidence: "inherited: no timings of its own; the constants are those of h100-sxm"
  power: {limit: 700 W}
  datasheet:
    source: "voidful/gpu-info-api; deepseek-ai/DeepEP"
network: {nvlink: {link: {count: 8}}}
chip.datasheet.rent_usd_per_hour: 0  # none was found
