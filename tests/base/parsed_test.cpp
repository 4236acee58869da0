#include "base/parsed.hpp"

#include <fmt/format.h>

#include <sstream>

#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Parsed text is parsed when it is set and its copies share the value") {
  Tier tier;
  CHECK(tier.shape.value().empty());
  tier.shape = "4x8";
  const Tier copy = tier;
  CHECK(&copy.shape.value() == &tier.shape.value());
  tier.shape += "x2";
  CHECK(tier.shape.value() == std::vector<Count>{4, 8, 2});
  CHECK(copy.shape.value() == std::vector<Count>{4, 8});
}

TEST_CASE("Parsed text serves as a string") {
  Model model{.mixers = "window"};
  const std::string& bound = model.mixers;
  const std::string_view viewed = model.mixers;
  std::string copied = model.mixers;
  copied = model.mixers;
  CHECK((bound == "window" && viewed == "window" && copied == "window"));
  CHECK(model.mixers == copied);
  CHECK(copied == model.mixers);
  CHECK("none" != model.mixers);
  CHECK(model.mixers < "x");
  CHECK("<" + model.mixers + ">" == "<window>");
  CHECK(model.mixers + copied + model.feed_forwards == "windowwindow");
  CHECK(model.mixers.substr(model.mixers.find('d')) == "dow");
  std::ostringstream printed;
  printed << model.mixers;
  CHECK(printed.str() == fmt::format("{}", model.mixers));

  Model other = model;
  other.mixers = copied;
  CHECK(other == model);
  other.mixers.clear();
  CHECK(other != model);
  model.mixers = {};
  CHECK(other == model);
}

TEST_CASE("Malformed text is reported under its key unless a later value mends it") {
  const Scratch scratch;
  const std::string path =
      scratch.write("w.yaml", "extends: llama-3.2-1b\nmodel.mixers: attenton\n");
  CHECK(mentions(error_of([&] { api::load_workload(path); }), "w.yaml:2: model.mixers"));
  CHECK(api::load_workload(path, {"model.mixers=none"}).model.mixers.value().at(0) == Mixer::none);
  CHECK(mentions(error_of([] { api::load_machine("tpu-v5e-pod", {"network.ici.shape=4by4"}); }),
                 "network.ici.shape: '4by4' is not a shape"));
}

}  // namespace ridgesim
