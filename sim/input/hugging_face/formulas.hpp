#pragma once

#include <memory>
#include <string>

#include "input/hugging_face/config_file.hpp"

struct lua_State;

namespace ridgesim::hugging_face {

/// Evaluates the Lua expressions of a family's file. Only built-in text is ever run: a config
/// supplies nothing but values.
class Formulas {
 public:
  /// `keys` are the config's values, and `lets` are named formulas.
  Formulas(const Json& keys, const Json& lets);

  /// Gives formulas a further name, such as `layer`.
  void set(const char* name, const Json& value);

  struct Result {
    Json value;
    std::string key;  ///< The first of the config's keys that had a part in it.
  };
  /// A formula that is not text is its own value. Throws InputError, naming a key of the config,
  /// if the config's values do not suit the formula.
  Result evaluate(const Json& formula);

 private:
  void push(const Json& value);
  Json top() const;

  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};

}  // namespace ridgesim::hugging_face
