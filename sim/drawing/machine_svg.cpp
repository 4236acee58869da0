#include "drawing/machine_svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>

#include "base/format.hpp"
#include "drawing/floorplan.hpp"

namespace ridgesim {
namespace {

using Busy = std::optional<double>;

struct PartStyle {
  std::string_view title;
  std::string_view colour;  ///< Where there is no run. They are from Okabe and Ito's palette.
  std::optional<Resource> resource;
};

PartStyle style_of(AreaPart part) {
  switch (part) {
    case AreaPart::tensor: return {"tensor units", "#0072B2", Resource::tensor};
    case AreaPart::vector: return {"vector units", "#56B4E9", Resource::vector};
    case AreaPart::sram: return {"SRAM", "#F0E442", Resource::sram};
    case AreaPart::control: return {"control", "#bbbbbb", {}};
    case AreaPart::cache: return {"cache", "#E69F00", Resource::cache};
    case AreaPart::memory_interface: return {"memory interface", "#D55E00", Resource::dram};
    case AreaPart::links: return {"links", "#009E73", {}};
    case AreaPart::noc: return {"on-chip network", "#8f6bb3", Resource::noc};
    case AreaPart::die_links: return {"die links", "#CC79A7", Resource::die_links};
    case AreaPart::uncore: break;
  }
  return {"uncore", "#dddddd", {}};
}

/// From pale yellow to dark red. Its lightness falls steadily, so it reads without colour too.
std::string heat_colour(double busy) {
  constexpr std::array<std::array<double, 3>, 4> stops{
      {{255, 247, 205}, {253, 186, 92}, {230, 85, 45}, {128, 10, 40}}};
  const double along = std::clamp(busy, 0.0, 1.0) * 3;
  const auto first = std::min<std::size_t>(2, static_cast<std::size_t>(along));
  const auto channel = [&](std::size_t index) {
    return std::lround(std::lerp(stops[first][index], stops[first + 1][index],
                                 along - static_cast<double>(first)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

class MachineDrawing {
 public:
  MachineDrawing(const Machine& machine, const Result* run)
      : machine_(machine),
        run_(run),
        silicon_(silicon_cost(machine)),
        plan_(floorplan_of(machine)),
        memories_(memories_of(machine.chip)),
        scale_(std::min(stage.width / plan_.bounds.width, stage.height / plan_.bounds.height)) {}

  std::string draw() {
    heading();
    links();
    package();
    ruler();
    const double height = std::max(legend(), stage.y + stage.height + 44);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0} {1:.0f}" font-family="Liberation Sans, Arial, Helvetica, sans-serif" )"
        R"(font-size="11" fill="#222"><rect width="{0}" height="{1:.0f}" fill="white"/>{2}</svg>)"
        "\n",
        page_width, height, body_);
  }

 private:
  static constexpr double page_width = 760;
  static constexpr Rectangle stage{44, 62, 410, 380};
  static constexpr double legend_x = 480;

  template <class... Values>
  void add(fmt::format_string<Values...> text, Values&&... values) {
    fmt::format_to(std::back_inserter(body_), text, std::forward<Values>(values)...);
  }
  void text(double x, double y, const std::string& words, std::string_view attributes = "") {
    add(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", x, y, attributes,
        boost::property_tree::xml_parser::encode_char_entities(words));
  }
  void box(const Rectangle& at, std::string_view fill, std::string_view stroke = "none") {
    add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}"/>)",
        at.x, at.y, at.width, at.height, fill, stroke);
  }
  static std::string outline(const Rectangle& at) {
    return fmt::format("M{:.2f} {:.2f}h{:.2f}v{:.2f}h-{:.2f}z", at.x, at.y, at.width, at.height,
                       at.width);
  }
  /// In the middle of a box, if it fits there.
  void label(const Rectangle& at, const std::string& words, Busy busy) {
    const bool upright = at.height > 2 * at.width;
    const double length = 5.4 * static_cast<double>(words.size());
    if ((upright ? at.height : at.width) < length || (upright ? at.width : at.height) < 10) return;
    const double x = at.x + at.width / 2;
    const double y = at.y + at.height / 2;
    text(
        x, y + 3.5, words,
        fmt::format(
            R"svg(font-size="10" text-anchor="middle" fill="{}" transform="rotate({} {:.1f} {:.1f})")svg",
            busy > 0.55 ? "white" : "#222", upright ? -90 : 0, x, y));
  }

  [[nodiscard]] Rectangle pixels(const Rectangle& mm) const {
    const Rectangle& all = plan_.bounds;
    return {stage.x + (stage.width - all.width * scale_) / 2 + (mm.x - all.x) * scale_,
            stage.y + (stage.height - all.height * scale_) / 2 + (mm.y - all.y) * scale_,
            mm.width * scale_, mm.height * scale_};
  }
  [[nodiscard]] Busy tier_busy(std::size_t tier) const {
    return run_ != nullptr && tier < run_->network.size() ? Busy(run_->network[tier].utilisation)
                                                          : std::nullopt;
  }
  [[nodiscard]] Busy busy_of(AreaPart part) const {
    if (part == AreaPart::links) return tier_busy(0);
    const std::optional<Resource> resource = style_of(part).resource;
    // Without a width, the on-chip network is not timed.
    const bool timed =
        resource && (part != AreaPart::noc || machine_.chip.noc.link_width.positive());
    return run_ != nullptr && timed ? Busy(run_->utilisation[*resource]) : std::nullopt;
  }
  [[nodiscard]] Busy stack_busy(std::size_t memory) const {
    return memory == 0 && machine_.chip.memory.stacks > 0 ? busy_of(AreaPart::memory_interface)
                                                          : std::nullopt;
  }
  [[nodiscard]] std::string colour(Busy busy, std::string_view plain) const {
    return busy ? heat_colour(*busy) : std::string(run_ != nullptr ? "#d9dde1" : plain);
  }
  [[nodiscard]] std::string colour(AreaPart part) const {
    return colour(busy_of(part), style_of(part).colour);
  }
  /// White on the dark colours of a drawing that has no run.
  [[nodiscard]] Busy darkness(AreaPart part) const {
    const bool dark =
        part == AreaPart::tensor || part == AreaPart::memory_interface || part == AreaPart::links;
    return run_ != nullptr ? busy_of(part) : Busy(dark ? 1 : 0);
  }
  [[nodiscard]] std::string memory_title(std::size_t memory) const {
    const std::size_t own = machine_.chip.memory.stacks > 0 ? 1 : 0;
    if (memory >= own) return machine_.chip.memory_tiers[memory - own].name;
    return memories_[memory].kind.empty() ? "memory" : memories_[memory].kind;
  }

  void heading() {
    const Chip& chip = machine_.chip;
    text(14, 26,
         run_ != nullptr ? fmt::format("One chip of {}, running {}", machine_.name, run_->workload)
                         : "One chip of " + machine_.name,
         R"(font-size="14" font-weight="bold")");
    const Count bases = chip.silicon.base.dies;
    text(14, 44,
         fmt::format("{} of {} mm²{}, and {}{}. Areas are to scale, and places are a sketch.",
                     counted(silicon_.dies, "die"), pretty_number(silicon_.die_mm2()),
                     bases > 0 ? " on " + counted(bases, "base die") : "",
                     counted(chip.cores.count, "core"),
                     plan_.cores_a_cell > 1
                         ? fmt::format(" ({} to a cell)", pretty_count(plan_.cores_a_cell))
                         : ""));
  }

  void links() {
    const Rectangle package = pixels(plan_.package);
    const auto tiers = std::ssize(machine_.network);
    for (std::size_t tier = 0; tier < machine_.network.size(); ++tier) {
      const double y =
          package.y + package.height / 2 + 14 * static_cast<double>(tier) - 7 * real(tiers);
      box({package.x - 30, y + 3, 30, 8}, colour(tier_busy(tier), "#009E73"), "#555");
    }
  }

  void package() {
    box(pixels(plan_.package), "#f1f3f5", "#999");
    EnumMap<AreaPart, std::string> paths;
    for (const auto& [part, place] : plan_.parts) paths[part] += outline(pixels(place));
    for (const AreaPart part : all<AreaPart>()) {
      if (!paths[part].empty())
        add(R"(<path class="{}" d="{}" fill="{}" stroke="white" stroke-width="0.3"/>)", name(part),
            paths[part], colour(part));
    }
    for (const auto& [edges, width] : {std::pair(&plan_.cores, 0.3), {&plan_.dies, 1.0}}) {
      std::string path;
      for (const Rectangle& place : *edges) path += outline(pixels(place));
      add(R"(<path d="{}" fill="none" stroke="#333" stroke-width="{}"/>)", path, width);
    }
    for (const auto& [part, place] : plan_.parts) {
      if (part > AreaPart::control || plan_.cores.size() <= 8)
        label(pixels(place), std::string(style_of(part).title), darkness(part));
    }
    for (const auto& [memory, place] : plan_.stacks) {
      box(pixels(place), colour(stack_busy(memory), "#f6c9a8"), "#333");
      label(pixels(place), memory_title(memory), stack_busy(memory));
    }
    if (const Rectangle upper = pixels(plan_.upper_dies); upper.area() > 0)
      text(upper.x, upper.y - 5, "on top of the base dies:", R"(font-size="10")");
  }

  void ruler() {
    const double mm = std::pow(10, std::floor(std::log10(150 / scale_)));
    const double y = stage.y + stage.height + 22;
    box({stage.x, y, mm * scale_, 2}, "#222");
    text(stage.x + mm * scale_ + 6, y + 5, fmt::format("{} mm", pretty_number(mm)));
  }

  /// Returns where it ends.
  double legend() {
    double y = stage.y + 8;
    const auto row = [&](const std::string& fill, const std::string& title, const std::string& size,
                         Busy busy) {
      y += 16;
      box({legend_x, y - 10, 12, 12}, fill, "#999");
      text(legend_x + 18, y, title);
      text(page_width - 60, y, size, R"(text-anchor="end")");
      if (busy)
        text(page_width - 14, y, fmt::format("{:.0f}%", 100 * *busy), R"(text-anchor="end")");
    };
    if (run_ != nullptr)
      text(page_width - 14, y, "busy", R"(text-anchor="end" font-weight="bold")");
    for (const AreaPart part : all<AreaPart>()) {
      if (silicon_.area_mm2[part] > 0)
        row(colour(part), std::string(style_of(part).title),
            pretty_number(silicon_.area_mm2[part]) + " mm²", busy_of(part));
    }
    y += 6;
    for (std::size_t index = 0; index < memories_.size(); ++index) {
      const Memory& memory = memories_[index];
      const std::string_view where = memory.in_host                              ? ", in the host"
                                     : memory.stack.mounting == Mounting::bonded ? ", on the dies"
                                                                                 : "";
      row(colour(stack_busy(index), "#f6c9a8"),
          fmt::format("{} x {}{}", memory.stacks, memory_title(index), where),
          pretty(memory.stack.capacity * real(memory.stacks)), stack_busy(index));
    }
    for (std::size_t tier = 0; tier < machine_.network.size(); ++tier)
      row(colour(tier_busy(tier), "#009E73"), machine_.network[tier].name + " link",
          pretty(chip_bandwidth(machine_.network, tier)), tier_busy(tier));

    text(legend_x, y += 28, "One core, enlarged", R"(font-weight="bold")");
    for (const auto& [part, place] : core_parts(silicon_.area_mm2, {legend_x, y + 8, 190, 96})) {
      box(place, colour(part), "#555");
      label(place, std::string(style_of(part).title), darkness(part));
    }
    y += 124;
    if (run_ == nullptr) return y;
    constexpr int steps = 20;
    for (int step = 0; step < steps; ++step)
      box({legend_x + 9.5 * step, y, 9.6, 9}, heat_colour((step + 0.5) / steps));
    text(legend_x, y + 22, "idle");
    text(legend_x + 190, y + 22, "always busy", R"(text-anchor="end")");
    box({legend_x + 205, y, 9, 9}, colour({}, ""));
    text(legend_x + 205, y + 22, "not timed");
    return y + 36;
  }

  const Machine& machine_;
  const Result* run_;
  SiliconCost silicon_;
  Floorplan plan_;
  std::vector<Memory> memories_;
  double scale_;  ///< Pixels a millimetre.
  std::string body_;
};

}  // namespace

std::string machine_svg(const Machine& machine, const Result* run) {
  return MachineDrawing(machine, run).draw();
}

}  // namespace ridgesim
