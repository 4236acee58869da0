# From NVIDIA's announcement of October 2024. The oversubscription is unpublished and assumed to be
# none; the storage rate is assumed.
description: xAI's 100,000 H100s on three tiers of Ethernet
chip: h100-sxm
chips: 100000
network:
  - {name: nvlink, topology: switch, size: 8, link: {kind: nvlink4, count: 18}}
  - {name: group, topology: fat-tree, size: 512, link: {kind: roce, bandwidth: 400 Gb/s}}
  - {name: core, topology: fat-tree}
reliability: {storage_bandwidth: 10 TB/s}
