#include "base/units.hpp"

#include "base/format.hpp"
#include "input/arguments.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Units tell bits from bytes and decimal from binary") {
  CHECK(parse_quantity("400 Gb/s", "GB/s") == 50e9);
  CHECK(parse_quantity("400 Gbps", "GB/s") == 50e9);
  CHECK(parse_quantity("3.35TB/s", "GB/s") == Approx(3.35e12));
  CHECK(parse_quantity("16 GiB", "GB") == 16.0 * 1024 * 1024 * 1024);
  CHECK(parse_quantity("989 TFLOPS", "TFLOP/s") == 989e12);
  CHECK(parse_quantity("2 µs", "us") == 2e-6);
  CHECK(parse_quantity("1 pJ/bit", "pJ/bit") == Approx(8e-12));
  CHECK(mentions(error_of([] { parse_quantity("400 gb/s", "GB/s"); }), "bits or bytes"));
  CHECK(mentions(error_of([] { parse_quantity("1830", "MHz"); }), "'1830MHz'"));
  CHECK(mentions(error_of([] { parse_quantity("5 GB", "MHz"); }), "wrong thing"));
}

TEST_CASE("Numbers are read as people write them") {
  CHECK(parse_number("1e3") == 1000);
  CHECK(parse_number("010") == 10);
  CHECK(parse_number("1_000") == 1000);
  CHECK(parse_number("16,384") == 16384);
  CHECK(parse_number("405B") == 405e9);
  CHECK(parse_number("15.6T") == Approx(15.6e12));
  for (const char* bad : {"1,5", "nan", "inf", "1e999", "", "12 apples"})
    CHECK_FALSE(error_of([&] { parse_number(bad); }).empty());
}

TEST_CASE("A written quantity reads back to the same bits") {
  Draws draws(1);
  for (int i = 0; i < 500; ++i) {
    const double value = draws.size(1, 1e9) / 7e13;
    for (const char* unit : {"us", "pJ/bit", "Gb/s", "GiB"})
      REQUIRE(parse_quantity(exact_text(value, unit), unit) == value);
  }
}

TEST_CASE("Sizes are printed with the prefix that they are in") {
  const Bytes weights{2 * 8'030'261'248.0};
  CHECK(pretty(weights) == "16.1 GB");
  CHECK(pretty_binary(weights) == "15.0 GiB");
  CHECK(pretty(Seconds{0.9999}) == "1.00 s");
  CHECK(pretty_count(16384) == "16,384");
}

TEST_CASE("Ranges step, double and keep their unit") {
  using Values = std::vector<std::string>;
  const auto values = [](const char* text) { return expand_values({"key", text, {}}); };
  CHECK(values("8..64:x2") == Values{"8", "16", "32", "64"});
  CHECK(values("2,4..8:2") == Values{"2", "4", "6", "8"});
  CHECK(values("1GHz..2000MHz:500MHz") == Values{"1 GHz", "1.5 GHz", "2 GHz"});
  for (const char* bad : {"8..4", "1..8:0", "1..8:x1", "1..1e12"})
    CHECK_FALSE(error_of([&] { values(bad); }).empty());
}

}  // namespace ridgesim
