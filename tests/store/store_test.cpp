#include "api/store.hpp"

#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("A stored run has its tables and repeats after its files are gone") {
  const Scratch scratch;
  const std::string name = "it's\"; DROP TABLE runs; --";
  const std::string file =
      scratch.write("chip.yaml", "extends: h100-sxm\nchip.clock: 1234.5 MHz\n");
  const api::Inputs inputs = api::load(file, "llama-3.1-8b", {"job.batch=3", "name=" + name});
  const Result result = api::run(inputs);
  const std::string path = scratch.path("r.db");
  const Count id = api::save_run(path, inputs, result);
  std::filesystem::remove(file);
  CHECK(api::run(api::stored_inputs(path, id).inputs).time == result.time);

  Sqlite sql(path, false);
  const auto cell = [&](const char* query) { return sql.query(query).rows.at(0).at(0); };
  CHECK(std::get<std::string>(cell("SELECT machine FROM results")) == name);
  CHECK(sql.integer("SELECT json_extract(settings, '$.\"job.batch\"') FROM results") == 3);
  CHECK(std::get<double>(cell("SELECT sum(time_s) FROM ladder WHERE phase = 'all'")) ==
        Approx(result.time.value));
  CHECK(std::get<double>(cell("SELECT sum(bytes) FROM memory")) ==
        Approx(result.memory.sum().value));
  CHECK(sql.integer("SELECT count(*) FROM operators") == std::ssize(result.ops));
  CHECK(sql.integer("PRAGMA user_version") == 1);
  for (const Metric& metric : metrics())
    CHECK(sql.query("SELECT " + std::string(metric.key) + " FROM results").rows.size() == 1);
}

TEST_CASE("Each point of a study repeats") {
  const Scratch scratch;
  const std::string path = scratch.path("r.db");
  const api::Inputs inputs =
      api::load("dgx-h100", "llama-3.1-8b", {"job.kind=train", "job.batch=16"});
  const Scaling scaling = api::scale(inputs, "4,8", true);
  const api::Search search = api::search(inputs, 2);
  api::save_scaling(path, inputs, scaling);
  CHECK(api::stored_runs(path, {.study = api::save_search(path, inputs, search)}).rows.size() == 2);
  CHECK(api::run(api::stored_inputs(path, 2).inputs).time == scaling.points[1].result->time);
  CHECK(api::run(api::stored_inputs(path, 4).inputs).time == search.points[1].result->time);
}

TEST_CASE("A foreign or newer file is refused untouched") {
  const Scratch scratch;
  scratch.write("text.db", "not a database, but long enough to have a header");
  Sqlite(scratch.path("other.db"), true).script("CREATE TABLE t (x)");
  Database(scratch.path("newer.db"), true).sql().script("PRAGMA user_version = 99");
  for (const char* name : {"text.db", "other.db", "newer.db"}) {
    const std::string before = scratch.read(name);
    CHECK_THROWS_AS(Database(scratch.path(name), true), StoreError);
    CHECK(scratch.read(name) == before);
  }
}

TEST_CASE("A run that cannot be stored whole is not stored at all") {
  const Scratch scratch;
  const std::string path = scratch.path("r.db");
  Database(path, true)
      .sql()
      .script("CREATE TRIGGER t BEFORE INSERT ON memory BEGIN SELECT RAISE(FAIL, 'no'); END");
  const api::Inputs inputs = api::load("h100-sxm", "llama-3.1-8b");
  CHECK_THROWS_AS(api::save_run(path, inputs, api::run(inputs)), StoreError);
  CHECK(api::stored_runs(path).rows.empty());
}

}  // namespace ridgesim
