#include "machine/libraries.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Tiling& tiling) {
  f.number("least_long_side", tiling.least_long_side, 1, 1024,
           "The smallest product tile's longer side, unless the matrix or the core is smaller");
  f.number("least_short_side", tiling.least_short_side, 1, 1024, "Its shorter side");
  f.number("grouped_rows", tiling.grouped_rows, 0, 8192,
           "The most rows in a tile of a grouped product; 0 if it is tuned like any other");
  f.number("grouped_cols", tiling.grouped_cols, 0, 8192, "The most columns in one");
  f.number("step_instructions", tiling.step_instructions, 1, 64,
           "Instructions deep that a product loads in one stage of its pipeline");
  f.number("shallowest_split", tiling.shallowest_split, 1, 1024,
           "Instructions deep, below which a sum is not split among cores");
  f.number("attention_queries", tiling.attention_queries, 16, 2048,
           "The least block of queries in prefill, where the accumulators allow it");
  f.number("attention_keys", tiling.attention_keys, 16, 2048, "The least block of keys");
  f.number("vector_block", tiling.vector_block, 32, 1e6,
           "Elements that a vector kernel gives a core at once");
}

}  // namespace

void declare(const Fields& f, KernelLibrary& kernels) {
  declare(f / "tiling", kernels.tiling);
  f.number("groups_a_launch", kernels.groups_a_launch, 0, 1e5,
           "Experts that one launch of a grouped product covers; 0 for all of them");
  f.value("asynchronous_attention", kernels.asynchronous_attention,
          "Attention uses asynchronous tensor instructions where the chip has them, as "
          "FlashAttention-3 does and FlashAttention-2 does not");
  f.number("product_duty", kernels.product_duty, 0.3, 1,
           "A flat factor: tensor issue rate of the stack's products over the best library's")
      .calibrated();
  f.number("grouped_duty", kernels.grouped_duty, 0.3, 1,
           "A flat factor: tensor issue rate of the stack's grouped products over its plain ones'")
      .calibrated();
  f.quantity("grouped_setup", kernels.grouped_setup, 0, 20, "us",
             "To lay out the groups of a grouped product")
      .calibrated();
  f.number("attention_duty", kernels.attention_duty, 0.05, 1,
           "A flat factor: tensor issue rate of the stack's attention over the best library's")
      .calibrated();
  f.number("legacy_attention_duty", kernels.legacy_attention_duty, 0.2, 1,
           "A flat factor: further share on asynchronous tensor units, for attention kernels "
           "written before them")
      .calibrated();
  f.number(
       "stream_duty", kernels.stream_duty, 0.4, 1,
       "A flat factor: memory rate of the stack's products and attention over the best library's")
      .calibrated();
  f.number("dequantise_ops", kernels.dequantise_ops, 0, 16,
           "Vector instructions to widen one stored weight or cached value")
      .calibrated();
  f.quantity("extra_weight_bits", kernels.extra_weight_bits, 0, 4, "bit",
             "Storage for each 4-bit weight beyond the type's own scales");
  for (const VectorKind kind : all<VectorKind>()) {
    (f / "access")
        .quantity(name(kind), kernels.access[kind], 0, 64, "B",
                  "Bytes that a thread loads at once from each input; 0 for a tuned kernel")
        .calibrated();
  }
}

void declare(const Fields& f, CollectiveLibrary& library) {
  for (const ProtocolKind kind : all<ProtocolKind>()) {
    const Fields own = f / name(kind);
    Protocol& protocol = library.protocols[kind];
    own.number("payload", protocol.payload, kind == ProtocolKind::simple ? 0.1 : 0, 1,
               "Share of the link's usable rate that the protocol reaches; 0 turns it off")
        .calibrated();
    own.number("hop_factor", protocol.hop_factor, 0.5, 10,
               "The protocol's hop over the link's latency")
        .calibrated();
    own.quantity("start", protocol.start, 0, 30, "us", "The protocol's handshake").calibrated();
  }
  f.value("tree", library.tree, "Offers trees across nodes");
  f.value(
      "aggregated_trees", library.aggregated_trees,
      "Offers gathers and scatters in a logarithmic count of steps, with one rank a node (PAT)");
  f.quantity("buffers", library.buffers, 0, 8, "GiB",
             "Memory that it holds on a chip that takes part in collectives")
      .calibrated();
  f.value("in_switch", library.in_switch, "Offers reduction in switches that can do it");
  f.value("hierarchical", library.hierarchical, "Offers one ring for each tier in turn");
  f.value("deduplicate", library.deduplicate,
          "A token bound for several experts in one node crosses the network once");
  f.number("tree_efficiency", library.tree_efficiency, 0.3, 1,
           "Rate of a tree's chain inside a node, over a ring's")
      .calibrated();
  f.number("exchange_efficiency", library.exchange_efficiency, 0.3, 1.2,
           "Rate of an all-to-all over a ring's")
      .calibrated();
  f.quantity("in_switch_start", library.in_switch_start, 0, 80, "us",
             "Handshake of a reduction in the switch")
      .calibrated();
  f.quantity("exchange_start", library.exchange_start, 0, 30, "us",
             "To push the first chunk of a point-to-point transfer through one channel")
      .calibrated();
  f.quantity("one_shot.limit", library.one_shot_limit, 0, 1e6, "MiB",
             "Largest all-reduce done by reading peers' memory directly; 0 turns it off");
  f.number("one_shot.ranks", library.one_shot_ranks, 0, 1e4,
           "One-shot kernels exist for 2, 4 or 6 ranks and for multiples of 8, up to this many, "
           "and for only 2 over a host's bus; 0 for any count");
  f.quantity("one_shot.start", library.one_shot_start, 0, 20, "us",
             "Kernel start of such an all-reduce")
      .calibrated();
  f.number("one_shot.efficiency", library.one_shot_efficiency, 0.2, 1, "Its rate over a ring's")
      .calibrated();
}

}  // namespace ridgesim
