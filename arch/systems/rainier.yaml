# The count (7,680 UltraServers), a fabric without oversubscription and the storage rate are
# assumed.
description: "AWS's Project Rainier: nearly 500,000 Trainium2s in UltraServers on EFA"
chip: trainium2
chips: 491520
reliability: {storage_bandwidth: 20 TB/s}
