#pragma once

#include <string>
#include <vector>

#include "workload/model_parts.hpp"

namespace ridgesim {

/// One product of a tower's stem or projector, written as INPUTSxOUTPUTS[/MERGED].
struct TowerProduct {
  double inputs = 1;
  double outputs = 1;
  double merged = 1;  ///< Positions of the tower for each of its rows.
};
std::vector<TowerProduct> parse_tower_products(const std::string& text);

/// An encoder whose positions, which are patches or frames, become tokens of the prompt.
struct Tower {
  Count layers = 0;
  Count hidden = 1024;
  Count heads = 16;
  Count kv_heads = 0;
  Count head_dim = 0;
  Count ffn = 0;
  Mlp mlp = Mlp::gelu;
  Norm norm = Norm::layernorm;
  bool bias = false;
  Count positions = 0;
  Count window = 0;
  Count full_layers = 0;
  Count conformer = 0;
  Count merge = 1;
  Parsed<std::vector<TowerProduct>, parse_tower_products> stem;
  Parsed<std::vector<TowerProduct>, parse_tower_products> projector;

  [[nodiscard]] bool exists() const { return !projector.empty(); }
  bool operator==(const Tower&) const = default;
};

/// What a tower encodes for one request: so many images, tiles or clips, which attend apart.
struct Encoded {
  double pieces = 0;
  double positions = 0;  ///< In each.

  [[nodiscard]] double tokens(const Tower& tower) const {
    return pieces * std::ceil(positions / real(tower.merge));
  }
  bool operator==(const Encoded&) const = default;
};

struct VisionTower : Tower {
  Count patch = 14;
  Count side = 0;
  Count tiles = 1;
  Count most_tokens = 0;
  bool fixed_tokens = false;

  [[nodiscard]] Encoded encodes(Count images, Count width, Count height) const;
  bool operator==(const VisionTower&) const = default;
};

struct AudioTower : Tower {
  double rate = 50;
  Seconds clip;

  [[nodiscard]] Encoded encodes(Seconds audio) const;
  bool operator==(const AudioTower&) const = default;
};

void declare(const Fields& fields, VisionTower& tower);
void declare(const Fields& fields, AudioTower& tower);

}  // namespace ridgesim
