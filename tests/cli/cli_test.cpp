#include <nlohmann/json.hpp>

#include "support/testing.hpp"

namespace ridgesim {
namespace {

using Json = nlohmann::json;
const std::filesystem::path root = RIDGESIM_SOURCE_DIR;

void require_keys(const Json& json, const std::string& keys) {
  for (const std::string& key : words_of(keys)) {
    INFO(key);
    REQUIRE(json.contains(key));
  }
}

void check_page(const std::string& text) {
  CHECK_FALSE(text.empty());
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    INFO(line);
    CHECK(line.size() <= 100);
    for (const std::string& word : words_of(line))
      CHECK((word != "nan" && word != "-nan" && word != "inf"));
  }
}

}  // namespace

TEST_CASE("JSON has the keys that scripts rely on") {
  const Scratch scratch;
  const auto json = [&](const std::string& arguments) {
    return Json::parse(scratch.ridgesim(arguments + " --json").out);
  };
  const Json result = json("run dgx-h100 llama-3.1-70b");
  require_keys(result,
               "time_s tokens_per_s flops_per_chip mfu mfu_palm fits memory_bytes plan gap ops "
               "roofline time_by_bound ttft_s tpot_s");
  require_keys(result["memory_bytes"], "weights kv_cache total");
  require_keys(result["ops"][0], "name phase count flops bytes intensity cycles time_s bound");
  require_keys(result["roofline"], "peak_flops bandwidth ridge");
  CHECK(result["gap"][0]["cause"] == "marketed");
  CHECK(result["gap"][1]["cause"] == "dense");
  require_keys(json("show h100-sxm"), "peak_flops memory_bandwidth memory_capacity");
  require_keys(json("show llama-2-7b"), "parameters active_parameters kv_bytes_per_token");
  require_keys(json("kernel h100-sxm gemm m=1 n=2 k=3 dtype=bf16"),
               "time_s cycles tensor_cycles flops bytes bound");
  require_keys(json("scale h100-sxm llama-2-7b chips=1..4:x2")["points"][2],
               "settings time_s speedup efficiency");
  const Json runs = json("runs")["runs"];
  CHECK(runs.size() == 4);
  CHECK(runs[0]["time_s"] == result["time_s"]);
  CHECK(runs[3]["settings"]["chips"] == 4);
}

TEST_CASE("The exit status tells bad input from failure from not fitting") {
  const Scratch scratch;
  for (const char* bad : {"", "rnu", "run dgx-h100", "run dgx-h100 llama-2-7b --jsno",
                          "run dgx-h100 llama-2-7b plan.tp=x", "run llama-2-7b dgx-h100", "runs",
                          "kernel h100-sxm gemm m=1", "scale dgx-h100 llama-2-7b",
                          "run dgx-h100 llama-2-7b --jobs 0", "validate none.csv"}) {
    const auto outcome = scratch.ridgesim(bad);
    INFO(bad);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_FALSE(outcome.err.empty());
  }
  const auto large = scratch.ridgesim("run h100-sxm llama-3.1-70b --json --no-db");
  CHECK(large.status == 3);
  CHECK(Json::parse(large.out)["fits"] == false);
  CHECK_FALSE(std::filesystem::exists(scratch.path("ridgesim.db")));
  const auto unsaved = scratch.ridgesim("run dgx-h100 llama-2-7b --db missing/r.db");
  CHECK(unsaved.status == 1);
  CHECK(mentions(unsaved.out, "to the first token"));
}

TEST_CASE("A trace has spans that do not overlap on their tracks") {
  const Scratch scratch;
  for (const char* command :
       {"kernel h100-sxm gemm m=4096 n=4096 k=512 --fidelity detailed",
        "run llama3-cluster llama-3.1-405b-pretrain", "run dgx-h100 llama-2-7b"}) {
    REQUIRE(scratch.ridgesim(std::string(command) + " --trace t.json").status == 0);
    const Json trace = Json::parse(scratch.read("t.json"));
    std::map<int, double> ends;
    int overlaps = 0;
    for (const Json& event : trace["traceEvents"]) {
      if (event["ph"] != "X") continue;
      double& end = ends[event["tid"]];
      overlaps += event["ts"].get<double>() < end - 1e-4 ? 1 : 0;
      end = event["ts"].get<double>() + event["dur"].get<double>();
    }
    INFO(command);
    CHECK(overlaps == 0);
    CHECK(ends.size() > 4);
  }
}

TEST_CASE("The commands in the help and the docs run and fit the page") {
  const Scratch scratch;
  std::string text = read_file(root / "README.md");
  for (const auto& page : std::filesystem::directory_iterator(root / "docs"))
    text += read_file(page.path());
  for (const std::string& command :
       words_of("run scale search sweep compare kernel list show runs "
                "export report import validate calibrate design explore explain measure")) {
    const std::string help = scratch.ridgesim(command + " --help").out;
    check_page(help);
    text += help;
  }
  scratch.ridgesim("run dgx-h100 llama-2-7b");
  int commands = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  ")) continue;
    line = std::string(trim(line));
    if (line.starts_with("build/")) line.erase(0, 6);
    // Those that name a file of the reader's own cannot be run here.
    const bool needs_files = line.find_first_of(">'") != std::string::npos ||
                             mentions(line, ".csv") || mentions(line, ".json") ||
                             mentions(line, ".log") || mentions(line, ".yaml") ||
                             mentions(line, ".onnx");
    if (!line.starts_with("ridgesim ") || needs_files || mentions(line, "--keys") ||
        line.starts_with("ridgesim report") || line.starts_with("ridgesim explore"))
      continue;
    const auto outcome = scratch.ridgesim(line.substr(9, line.find('#') - 9));
    INFO(line << "\n" << outcome.err);
    CHECK(outcome.status == 0);
    check_page(outcome.out);
    ++commands;
  }
  CHECK(commands > 20);
}

TEST_CASE("A huge sweep says its size and time and does not start") {
  const Scratch scratch;
  const auto outcome = scratch.ridgesim(
      "sweep h100-sxm llama-3.1-8b chip.cores.count=1..1000 job.input_len=1..10000 "
      "job.output_len=1..1000");
  CHECK(outcome.status == 2);
  CHECK(mentions(outcome.err, "10,000,000,000 points will take about"));
  CHECK_FALSE(std::filesystem::exists(scratch.path("ridgesim.db")));
}

TEST_CASE("An implausible value is simulated with a warning") {
  const auto outcome = Scratch().ridgesim("run h100-sxm llama-3.2-1b chip.clock=1.8Hz --quick");
  CHECK(outcome.status == 0);
  CHECK(mentions(outcome.err, "chip.clock is 1.8"));
}

TEST_CASE("The key reference and the schemas are current") {
  INFO("run: ./dev results");
  for (const std::string subject : {"machine", "workload", "study"})
    CHECK((read_file(root / "schemas" / (subject + ".json")) == api::json_schema(subject)));
  CHECK((read_file(root / "docs" / "keys.md") == api::key_reference()));
}

}  // namespace ridgesim
