#pragma once

#include "graph/graph.hpp"
#include "workload/outline.hpp"
#include "workload/precision.hpp"
#include "workload/workload.hpp"

/// Each kind of workload becomes the same thing: an unsharded forward graph.
namespace ridgesim {

/// The parts of a job that shape its graph.
struct GraphOptions {
  bool training = false;
  bool dropout = false;
  bool sparse = false;
  Count lora_rank = 0;
  Count frozen_layers = 0;
  Routing routing = Routing::uniform;
  double expert_imbalance = 1;
  Precision precision = {};
  /// For a list of operators. With 0, a collective that names no ranks is taken to have two.
  Count chips = 0;
  CheckpointUse checkpoint = {};
  OfferedTypes offered = {};
  Encoded images = {};  ///< Of one request.
  Encoded audio = {};
  bool drafts = false;
  double expert_spread = 0;
  Count redundant_experts = 0;

  bool operator==(const GraphOptions&) const = default;

  /// What the head's product computes in.
  [[nodiscard]] DType head_compute() const {
    return bits(precision.head) <= bits(precision.compute) ? precision.compute
                                                           : precision.activations;
  }
};

GraphOptions graph_options(const Workload& workload, const Job& job, const Precision& precision,
                           Count chips, const OfferedTypes& offered = {});

/// The job with what its images and audio add to each prompt.
Job with_media(Job job, const Model& model);

ModelGraph transformer_graph(const Model& model, const GraphOptions& options);
/// These two throw InputError for a graph that cannot be.
ModelGraph imported_graph(const CustomGraph& graph, const GraphOptions& options);
ModelGraph listed_graph(const CustomGraph& graph, const GraphOptions& options);

ModelGraph graph_of(const Workload& workload, const GraphOptions& options);
Outline outline_of(const Workload& workload, const ModelGraph& graph);

}  // namespace ridgesim
