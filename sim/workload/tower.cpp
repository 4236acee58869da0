#include "workload/tower.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim {
namespace {

void declare_encoder(const Fields& f, Tower& tower) {
  f.value("projector", tower.projector,
          "The products that turn the tower's output into tokens, each as INxOUT, or as INxOUT/4 "
          "for a row every 4 positions; empty for no tower");
  f.value("stem", tower.stem, "The products before its layers, with convolutions as products");
  f.number("merge", tower.merge, 1, 1e5, "Positions for each token that enters the prompt");
  f.number("layers", tower.layers, 0, 1e4, "Its layers");
  f.number("hidden", tower.hidden, 1, widest_layer, "Their width");
  f.number("heads", tower.heads, 1, 1e5, "Their query heads");
  f.number("kv_heads", tower.kv_heads, 0, 1e5, "Their key and value heads; 0 for one a query head");
  f.number("head_dim", tower.head_dim, 0, 1e5, "Width of a head; 0 for hidden / heads");
  f.number("ffn", tower.ffn, 0, widest_layer, "Inner width of their MLP; 0 for 4 x hidden");
  f.choice("mlp", tower.mlp, "swiglu for an MLP of three matrices, gelu for one of two");
  f.choice("norm", tower.norm, "Kind of norm");
  f.value("bias", tower.bias, "Its projections have biases");
  f.number("positions", tower.positions, 0, 1e8, "Rows of a learned position table");
  f.number("window", tower.window, 0, 1e9, "Positions that a local layer sees; 0 for all");
  f.number("full_layers", tower.full_layers, 0, 1e4, "Layers that see all, despite a window");
  f.number("conformer", tower.conformer, 0, 1024,
           "Length of a convolution in each layer, which then has two MLPs; 0 for none");
}

}  // namespace

std::vector<TowerProduct> parse_tower_products(const std::string& text) {
  std::vector<TowerProduct> products;
  for (const std::string& item : layer_items(lower(text))) {
    TowerProduct& product = products.emplace_back();
    FieldTable table;
    const Fields parts(table);
    const std::size_t times = item.find('x');
    const std::size_t slash = item.find('/');
    if (times == std::string::npos || slash < times)
      throw InputError("", fmt::format("'{}' is not a product; write it as 4608x4096/4", item));
    parts.number("", product.inputs, 1, widest_layer, "").set(item.substr(0, times));
    parts.number("", product.outputs, 1, widest_layer, "")
        .set(item.substr(0, slash).substr(times + 1));
    if (slash != std::string::npos)
      parts.number("", product.merged, 1e-4, 1e6, "").set(item.substr(slash + 1));
  }
  return products;
}

Encoded VisionTower::encodes(Count images, Count width, Count height) const {
  if (!exists() || images == 0) return {};
  if (side > 0) {
    const Count cut = std::min(tiles, ceil_div(width, side) * ceil_div(height, side));
    const Count thumbnails = cut > 1 ? 1 : 0;
    const double across = real(std::max<Count>(1, side / patch));
    return {real(images * (cut + thumbnails)), across * across};
  }
  // An image is scaled to the nearest whole number of tokens each way.
  const double token_side = real(patch) * std::sqrt(real(merge));
  const auto along = [&](Count pixels) {
    return std::max(1.0, std::round(real(pixels) / token_side));
  };
  double tokens = along(width) * along(height);
  if (most_tokens > 0 && (fixed_tokens || tokens > real(most_tokens))) tokens = real(most_tokens);
  return {real(images), tokens * real(merge)};
}

Encoded AudioTower::encodes(Seconds audio) const {
  if (!exists() || !audio.positive()) return {};
  if (clip.positive()) return {std::ceil(audio / clip), std::ceil(clip.value * rate)};
  return {1, std::ceil(audio.value * rate)};
}

void declare(const Fields& f, VisionTower& tower) {
  declare_encoder(f, tower);
  f.number("patch", tower.patch, 1, 1e4, "Pixels on a side of a patch");
  f.number("side", tower.side, 0, 1e5,
           "Pixels on a side of the square that it sees; 0 if it takes images at their own size");
  f.number("tiles", tower.tiles, 1, 1e3,
           "Most squares that a large image is cut into, besides one for the whole");
  f.number("most_tokens", tower.most_tokens, 0, 1e8,
           "Tokens to which a larger image is scaled down; 0 for no limit");
  f.value("fixed_tokens", tower.fixed_tokens, "A smaller image is scaled up to that many too");
}

void declare(const Fields& f, AudioTower& tower) {
  declare_encoder(f, tower);
  f.number("rate", tower.rate, 1e-2, 1e5, "Positions for each second of audio");
  f.quantity("clip", tower.clip, 0, 1e5, "s",
             "Length of the clips that audio is cut and padded to; 0 if it is heard whole");
}

}  // namespace ridgesim
