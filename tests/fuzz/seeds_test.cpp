#include "fuzz/parsers.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("The fuzzer's seeds and past findings are accepted or refused cleanly") {
  int seeds = 0;
  for (const auto& seed : std::filesystem::directory_iterator(
           std::filesystem::path(RIDGESIM_SOURCE_DIR) / "tests" / "fuzz" / "seeds")) {
    INFO(seed.path());
    CHECK_NOTHROW(feed_parsers(read_file(seed.path())));
    ++seeds;
  }
  CHECK(seeds >= 10);
}

}  // namespace ridgesim
