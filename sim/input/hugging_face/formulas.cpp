#include "input/hugging_face/formulas.hpp"

#include <charconv>
#include <lua.hpp>

namespace ridgesim::hugging_face {
namespace {

// Lists start from 0, so that formulas read like the Python that they follow.
constexpr const char* prelude = R"lua(
local keys, lets = ...
local first, last
names = {min = math.min, max = math.max, floor = math.floor}

local function refuse(message) error({message = message}) end
local function listed(items) return table.move(items, 1, #items, 0, {}) end
local function count(list)
  local n = 0
  while list and list[n] ~= nil do n = n + 1 end
  return n
end
names.count = count
function names.is_list(value) return type(value) == "table" end
function names.contains(text, part) return text ~= nil and string.find(text, part, 1, true) ~= nil end
function names.starts(text, part) return string.sub(text or "", 1, #part) == part end
function names.ends(text, part) return string.sub(text or "", -#part) == part end
function names.has(list, value)
  for _, item in pairs(list or {}) do if item == value then return true end end
  return false
end
function names.entries(map)
  local n = 0
  for _ in pairs(map or {}) do n = n + 1 end
  return n
end
function names.at(value, ...)
  for _, key in ipairs({...}) do
    if type(value) ~= "table" then return nil end
    value = value[key]
  end
  return value
end
local function pieces(pattern, convert)
  local known = {}
  return function(text)
    if text ~= nil and not known[text] then
      local items = {}
      for piece in string.gmatch(text, pattern) do items[#items + 1] = convert(piece) end
      known[text] = listed(items)
    end
    return text and known[text]
  end
end
names.letters, names.numbers = pieces(".", tostring), pieces("%d+", tonumber)
function names.repeated(text, times)
  if times > 1000 then refuse("is too large; lower it") end
  return string.rep(text, times, ",")
end
function names.choose(label, options)
  if label ~= nil and options[label] == nil then
    refuse("has '" .. tostring(label) .. "', which ridgesim cannot read in this family; describe "
      .. "the model in YAML, or import it through PyTorch")
  end
  return options[label]
end
function names.need(list, index)
  if list ~= nil and type(list) ~= "table" then refuse("must be a list with an item for each layer") end
  if list ~= nil and list[index] == nil then
    refuse("has " .. count(list) .. " items, which is fewer than the layers; give one for each")
  end
  return list and list[index]
end

local scope, compiled = {}, {}
local function run(formula)
  if type(formula) ~= "string" then return formula end
  compiled[formula] = compiled[formula] or assert(load("return " .. formula, "=", "t", scope))
  return (compiled[formula]())
end
setmetatable(scope, {__index = function(_, name)
  if names[name] ~= nil then return names[name] end
  if lets[name] ~= nil then return run(lets[name]) end
  if keys[name] ~= nil then first, last = first or name, name end
  return keys[name]
end})

-- Gives whether it worked, the value or the fault, and the key to name.
function evaluate(formula)
  first, last = nil, nil
  local worked, result = pcall(run, formula)
  if worked then return true, result, first or "" end
  if type(result) == "table" then return false, result.message, last or "" end
  return false, "has a value that this family cannot use (" .. result:gsub("^.-: ", "")
    .. "); mend it, or leave it out for the default", result:match("global '(.-)'") or last or ""
end
)lua";

}  // namespace

Formulas::Formulas(const Json& keys, const Json& lets) : state_(luaL_newstate(), lua_close) {
  lua_State* state = state_.get();
  for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                 {LUA_STRLIBNAME, luaopen_string},
                                 {LUA_TABLIBNAME, luaopen_table},
                                 {LUA_MATHLIBNAME, luaopen_math}})
    luaL_requiref(state, library.name, library.func, 1);
  lua_settop(state, 0);
  luaL_loadstring(state, prelude);
  push(keys);
  push(lets.is_object() ? lets : Json::object());
  if (lua_pcall(state, 2, 0, 0) != LUA_OK) throw std::logic_error(lua_tostring(state, -1));
}

void Formulas::push(const Json& value) {
  lua_State* state = state_.get();
  lua_checkstack(state, 3);
  if (value.is_structured()) {
    lua_newtable(state);
    for (const auto& [key, item] : value.items()) {
      lua_Integer index = 0;
      const char* end = key.data() + key.size();
      const bool whole = !key.empty() && std::from_chars(key.data(), end, index).ptr == end;
      push(whole ? Json(index) : Json(key));
      push(item.is_null() && value.is_array() ? Json(false) : item);
      lua_settable(state, -3);
    }
  } else if (value.is_string()) {
    lua_pushstring(state, value.get_ref<const std::string&>().c_str());
  } else if (value.is_boolean()) {
    lua_pushboolean(state, value.get<bool>() ? 1 : 0);
  } else if (constexpr double exact = 1e15;
             value.is_number_integer() && value.get<double>() < exact) {
    lua_pushinteger(state, value.get<lua_Integer>());
  } else if (value.is_number()) {
    lua_pushnumber(state, value.get<double>());
  } else {
    lua_pushnil(state);
  }
}

Json Formulas::top() const {
  lua_State* state = state_.get();
  lua_checkstack(state, 2);
  switch (lua_type(state, -1)) {
    case LUA_TBOOLEAN: return lua_toboolean(state, -1) != 0;
    case LUA_TSTRING: return lua_tostring(state, -1);
    case LUA_TNUMBER:
      return lua_isinteger(state, -1) != 0 ? Json(lua_tointeger(state, -1))
                                           : Json(lua_tonumber(state, -1));
    case LUA_TTABLE: break;
    default: return nullptr;
  }
  Json list = Json::array();
  for (lua_Integer index = 0;; ++index) {
    const bool there = lua_geti(state, -1, index) != LUA_TNIL;
    if (there) list.push_back(top());
    lua_pop(state, 1);
    if (!there && index > 0) return list;
  }
}

void Formulas::set(const char* name, const Json& value) {
  lua_State* state = state_.get();
  lua_settop(state, 0);
  lua_getglobal(state, "names");
  push(value);
  lua_setfield(state, -2, name);
}

Formulas::Result Formulas::evaluate(const Json& formula) {
  if (!formula.is_string()) return {formula, ""};
  lua_State* state = state_.get();
  lua_settop(state, 0);
  lua_getglobal(state, "evaluate");
  push(formula);
  if (lua_pcall(state, 1, 3, 0) != LUA_OK) throw std::logic_error(lua_tostring(state, -1));
  const std::string key = top();
  lua_pop(state, 1);
  const Json value = top();
  if (lua_toboolean(state, 1) == 0) throw InputError(key, value);
  return {value, key};
}

}  // namespace ridgesim::hugging_face
