#pragma once

#include <compare>
#include <concepts>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace ridgesim {

template <class Text>
concept TextLike = std::convertible_to<const Text&, std::string_view>;

/// Text together with what `parse` makes of it. It is parsed once, when it is set, and copies share
/// the result. Empty text stands for `T{}`.
///
/// It also serves as the `std::string` that it holds. Like a string it takes any text: an
/// InputError from `parse` is kept, and thrown when the value is asked for.
template <class T, T (*parse)(const std::string&)>
class Parsed {
 public:
  Parsed() = default;
  template <class Text>
    requires(!std::same_as<Text, Parsed> && TextLike<Text>)
  Parsed(const Text& text) {
    set(std::string(std::string_view(text)));
  }

  /// Throws InputError if the text is malformed.
  [[nodiscard]] const T& value() const {
    if (state().error) throw InputError(state().error->problems());
    return state().value;
  }
  [[nodiscard]] const std::string& text() const { return state().text; }

  operator const std::string&() const { return text(); }
  operator std::string_view() const { return text(); }

  [[nodiscard]] bool empty() const { return text().empty(); }
  [[nodiscard]] std::size_t size() const { return text().size(); }
  [[nodiscard]] std::size_t length() const { return text().size(); }
  [[nodiscard]] const char* c_str() const { return text().c_str(); }
  [[nodiscard]] const char* data() const { return text().data(); }
  [[nodiscard]] auto begin() const { return text().begin(); }
  [[nodiscard]] auto end() const { return text().end(); }
  [[nodiscard]] char front() const { return text().front(); }
  [[nodiscard]] char back() const { return text().back(); }
  [[nodiscard]] char at(std::size_t index) const { return text().at(index); }
  char operator[](std::size_t index) const { return text()[index]; }
  [[nodiscard]] auto find(const auto&... what) const { return text().find(what...); }
  [[nodiscard]] auto rfind(const auto&... what) const { return text().rfind(what...); }
  [[nodiscard]] auto substr(const auto&... span) const { return text().substr(span...); }
  [[nodiscard]] int compare(const auto&... other) const { return text().compare(other...); }
  [[nodiscard]] bool starts_with(const auto& part) const { return text().starts_with(part); }
  [[nodiscard]] bool ends_with(const auto& part) const { return text().ends_with(part); }

  void clear() { state_.reset(); }
  Parsed& assign(const auto&... from) { return set(std::string().assign(from...)); }
  Parsed& append(const auto&... more) { return set(std::string(text()).append(more...)); }
  Parsed& operator+=(const auto& more) { return set(std::string(text()) += more); }

  bool operator==(const TextLike auto& other) const {
    return std::string_view(text()) == std::string_view(other);
  }
  std::strong_ordering operator<=>(const TextLike auto& other) const {
    return std::string_view(text()) <=> std::string_view(other);
  }
  friend std::string operator+(const Parsed& head, const Parsed& tail) {
    return head.text() + tail.text();
  }
  friend std::string operator+(const Parsed& head, const std::string& tail) {
    return head.text() + tail;
  }
  friend std::string operator+(const std::string& head, const Parsed& tail) {
    return head + tail.text();
  }
  friend std::string operator+(const Parsed& head, const char* tail) { return head.text() + tail; }
  friend std::string operator+(const char* head, const Parsed& tail) { return head + tail.text(); }
  friend std::string operator+(const Parsed& head, char tail) { return head.text() + tail; }
  friend std::ostream& operator<<(std::ostream& stream, const Parsed& parsed) {
    return stream << parsed.text();
  }
  /// For fmt.
  friend std::string_view format_as(const Parsed& parsed) { return parsed.text(); }

 private:
  struct State {
    std::string text;
    T value{};
    std::optional<InputError> error;
  };

  [[nodiscard]] const State& state() const {
    static const State blank;
    return state_ ? *state_ : blank;
  }

  Parsed& set(std::string text) {
    if (text.empty()) {
      clear();
      return *this;
    }
    auto state = std::make_shared<State>();
    state->text = std::move(text);
    try {
      state->value = parse(state->text);
    } catch (const InputError& error) {
      state->error = error;
    }
    state_ = std::move(state);
    return *this;
  }

  std::shared_ptr<const State> state_;
};

}  // namespace ridgesim
