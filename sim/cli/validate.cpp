#include <fmt/format.h>

#include "base/format.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string scores_text(const Validation& report, const std::string& subject) {
  std::string text = fmt::format("{} of {}", counted(std::ssize(report.rows), "row"), subject);
  const bool verdicts = report.rows.front().observable == Observable::fits;
  if (!report.summaries.empty()) {
    const ErrorSummary& first = report.summaries.front();
    text += fmt::format(": {} {}{}", verdicts ? "wrong for" : "mean absolute error",
                        percent(first.mean), first.grade.empty() ? "" : " on grade " + first.grade);
    if (first.inside)
      text += fmt::format(", with {} inside their 90% interval", percent(*first.inside));
  }
  text += fmt::format("; {} not predicted", pretty_count(report.unpredicted));
  if (std::holds_alternative<MeasuredRun>(report.rows.front().subject))
    text += fmt::format(", and {} predicted to run out of memory",
                        pretty_count(report.judged_not_to_fit));
  text = paragraph(text);

  TextTable table("llrrrrrr");
  std::string by;
  for (const ErrorSummary& summary : report.summaries) {
    if (summary.by == "all")
      table.row({}).row({summary.grade.empty() ? "" : "grade " + summary.grade, "", "rows", "mean",
                         "median", "90th", "bias", verdicts ? "" : "inside"});
    table.row({summary.by == by ? "" : (summary.by == "unassumed" ? "none assumed" : summary.by),
               summary.group, pretty_count(summary.rows), percent(summary.mean),
               percent(summary.median), percent(summary.p90),
               fmt::format("{:+.1f}%", 100 * summary.bias),
               summary.inside ? percent(*summary.inside) : ""});
    by = summary.by;
  }
  text += table.text();
  int shown = 0;
  constexpr int most_shown = 5;
  for (std::size_t index = 0; index < report.rows.size() && shown < most_shown; ++index) {
    if (report.predictions[index].value) continue;
    text += (shown++ == 0 ? "\nNot predicted (--out lists them all)\n" : "") +
            paragraph(report.rows[index].labels.id + ": " + report.predictions[index].note, 2);
  }
  return text;
}

std::string validation_text(const api::ValidationReport& report) {
  const bool plain = report.others.empty() && report.rows.front().observable == Observable::speed;
  std::string text = scores_text(report, report.kind + (plain ? "" : ", " + report.metric));
  for (const auto& [metric, other] : report.others)
    text += "\n" + scores_text(other, report.kind + ", " + metric);
  return text;
}

Status validate(const Arguments& arguments) {
  const api::ValidationReport report =
      api::validate(arguments.operands[0], arguments.settings, arguments.texts("where"),
                    arguments.fidelity(), arguments.text("metric").value_or(""));
  warn(report.notices);
  fmt::print("{}", arguments.json() ? api::to_json(report) : validation_text(report));
  if (const auto path = arguments.text("out")) {
    api::write_predictions(report, *path);
    if (!report.others.empty())
      warn({fmt::format("{} holds {}; choose another column with --metric", *path, report.metric)});
  }
  if (report.unpredicted == std::ssize(report.rows))
    throw InputError({arguments.operands[0]}, "",
                     "no row could be predicted; mend what the first one says: " +
                         report.predictions.front().note);
  return done;
}

}  // namespace

const Command validate_command{
    "validate",
    "FILE.csv [KEY=VALUE...]",
    "Predict a table of measurements, and report the error",
    "The header says what the file holds: products, attention, latent attention, experts, vector\n"
    "operators, collectives, training steps, inference or a server's cache. Each measured column\n"
    "(a time, watts or memory) is scored apart. KEY=VALUE changes every row's machine. The output "
    "of\n"
    "nccl-tests and the JSON of vLLM's serving benchmark are read as they are.\n\n"
    "  ridgesim validate timings.csv --out predictions.csv\n  ridgesim validate timings.csv "
    "--where chip=b200,gb200 --where 'grade!=B'",
    1,
    1,
    false,
    [](po::options_description& options) {
      options.add_options()("out", po::value<std::string>()->value_name("FILE"),
                            "write id,predicted,measured,error,note,low,high for every row")(
          "where", po::value<std::vector<std::string>>()->value_name("COL=A,B"),
          "only these rows (COL!=A,B for the others); may be repeated")(
          "metric", po::value<std::string>()->value_name("COLUMN"),
          "score only this measured column, such as power_w");
    },
    validate};

}  // namespace ridgesim::cli
