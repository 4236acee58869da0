#include "input/trace_events.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <istream>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "input/profile_patterns.hpp"

namespace ridgesim {
namespace {

constexpr const char* cut_short = "is cut short; copy it again, or let the profiler finish writing";

std::optional<Count> whole_value(const std::string& text) {
  if (text == "True" || text == "False") return text == "True" ? 1 : 0;
  Count value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

/// zlib passes a file that is not gzipped through as it is.
class UnpackedFile : public std::streambuf {
 public:
  explicit UnpackedFile(const std::string& path)
      : path_(path), file_(gzopen(path.c_str(), "rb"), gzclose) {
    if (!file_) throw InputError({path}, "", "cannot be read; check its permissions");
  }

  /// Unpacking is many times as fast as parsing, so a file's faults and size are found first.
  void check() {
    std::int64_t size = 0;
    if (gzdirect(file_.get()) != 0) {
      size = static_cast<std::int64_t>(std::filesystem::file_size(path_));
    } else {
      while (size <= largest_profile && underflow() != traits_type::eof())
        size += egptr() - eback();
    }
    if (size > largest_profile)
      throw InputError({path_}, "",
                       fmt::format("is over {} unpacked; profile fewer steps, without with_stack",
                                   pretty(Bytes{largest_profile})));
    gzrewind(file_.get());
    setg(nullptr, nullptr, nullptr);
  }

 protected:
  int_type underflow() override {
    const int count = gzread(file_.get(), buffer_.data(), static_cast<unsigned>(buffer_.size()));
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status != Z_OK)
      throw InputError({path_}, "",
                       status == Z_BUF_ERROR ? cut_short : "is damaged; copy it again");
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return count > 0 ? traits_type::to_int_type(buffer_.front()) : traits_type::eof();
  }

 private:
  std::string path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 18);
};

/// The receiver of nlohmann's SAX parser, which gives these functions their names.
class TraceReceiver {
 public:
  TraceReceiver(std::string path, const std::function<void(const TraceEvent&)>& take)
      : path_(std::move(path)), take_(take) {}

  [[nodiscard]] const TraceHeader& header() const { return header_; }

  bool key(std::string& text) {
    key_ = text;
    return true;
  }
  bool start_object(std::size_t) { return enter(within_object()); }
  bool start_array(std::size_t) { return enter(within_array()); }
  bool end_array() { return leave(); }
  bool end_object() {
    if (here() == Place::event) take_(event_);
    if (here() == Place::device) header_.devices[device_id_] = device_;
    return leave();
  }
  static bool null() { return true; }
  static bool boolean(bool) { return true; }
  static bool binary(nlohmann::json::binary_t&) { return true; }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string&) { return number(value); }

  bool string(std::string& text) {
    if (here() == Place::types) event_.inputs.types.push_back(profiled_type(text));
    if (here() == Place::values) event_.inputs.values.push_back(whole_value(text));
    if (here() == Place::device && key_ == "name") device_.name = text;
    if (here() != Place::event) return true;
    if (is("ph")) event_.phase = text;
    if (is("cat")) event_.category = text;
    if (is("name")) event_.name = text;
    if (is("pid")) event_.process = text;
    if (is("tid")) event_.thread = text;
    return true;
  }

  [[nodiscard]] bool parse_error(std::size_t byte, const std::string&,
                                 const std::exception& error) const {
    const std::string_view why = error.what();
    const bool ended = why.find("end of input") != std::string_view::npos ||
                       why.find("missing closing quote") != std::string_view::npos;
    if (ended && !places_.empty()) throw InputError({path_}, "", cut_short);
    throw InputError({path_}, "",
                     fmt::format("is not JSON at byte {}; give what the profiler's "
                                 "export_chrome_trace or tensorboard_trace_handler wrote",
                                 pretty_count(static_cast<Count>(byte))));
  }

 private:
  enum class Place : std::uint8_t {
    outside,
    top,
    events,
    event,
    args,
    shapes,
    shape,
    types,
    values,
    devices,
    device,
    group,
    other
  };

  [[nodiscard]] Place here() const { return places_.empty() ? Place::outside : places_.back(); }
  [[nodiscard]] bool is(std::string_view key) const { return key_ == key; }

  Place within_object() {
    using enum Place;
    if (here() == outside) return top;
    if (here() == top && is("distributedInfo")) return group;
    if (here() == event && is("args")) return args;
    if (here() == events) {
      event_ = {};
      return event;
    }
    if (here() != devices) return other;
    device_ = {};
    device_id_ = std::ssize(header_.devices);
    return device;
  }

  Place within_array() {
    using enum Place;
    if (here() == outside || (here() == top && is("traceEvents"))) {
      header_.has_events = true;
      return events;
    }
    if (here() == top && is("deviceProperties")) return devices;
    if (here() == args && (is("Input Dims") || is("Input dims"))) return shapes;
    if (here() == args && is("Input type")) return types;
    if (here() == args && is("Concrete Inputs")) return values;
    if (here() != shapes) return other;
    event_.inputs.dims.emplace_back();
    return shape;
  }

  bool enter(Place place) {
    constexpr std::size_t deepest = 64;
    if (places_.size() == deepest)
      throw InputError({path_}, "", "is nested too deeply to be a profile; check the file");
    places_.push_back(place);
    return true;
  }
  bool leave() {
    places_.pop_back();
    return true;
  }

  bool number(double value) {
    constexpr double largest = 4e18;
    value = std::clamp(value, -largest, largest);
    const auto whole = static_cast<Count>(value);
    if (here() == Place::shape) event_.inputs.dims.back().push_back(std::max<Count>(whole, 0));
    if (here() == Place::event) {
      if (is("ts")) event_.start = value;
      if (is("dur")) event_.duration = std::max(value, 0.0);
      if (is("pid")) event_.process = std::to_string(whole);
      // Some versions write a launch's thread as a signed number of 32 bits.
      if (is("tid")) event_.thread = std::to_string(static_cast<std::uint32_t>(whole));
    } else if (here() == Place::args) {
      if (is("correlation")) event_.correlation = whole;
      if (is("stream")) event_.stream = whole;
      if (is("device")) event_.device = whole;
    } else if (here() == Place::device) {
      if (is("id")) device_id_ = whole;
      if (is("numSms")) device_.cores = whole;
      if (is("totalGlobalMem")) device_.memory = Bytes{value};
    } else if (here() == Place::group) {
      if (is("rank")) header_.rank = whole;
      if (is("world_size")) header_.ranks = whole;
    }
    return true;
  }

  std::string path_;
  const std::function<void(const TraceEvent&)>& take_;
  std::vector<Place> places_;
  std::string key_;
  TraceEvent event_;
  ProfiledDevice device_;
  Count device_id_ = 0;
  TraceHeader header_;
};

}  // namespace

TraceHeader read_trace_events(const std::string& path,
                              const std::function<void(const TraceEvent&)>& take) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored))
    throw InputError({path}, "",
                     std::filesystem::exists(path, ignored)
                         ? "is not a file; name one rank's trace, which ends in .json or .json.gz"
                         : "there is no such file; check the path");
  UnpackedFile file(path);
  file.check();
  std::istream stream(&file);
  TraceReceiver receiver(path, take);
  nlohmann::json::sax_parse(stream, &receiver);
  return receiver.header();
}

}  // namespace ridgesim
