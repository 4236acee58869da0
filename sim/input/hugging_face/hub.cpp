#include "input/hugging_face/hub.hpp"

#include <boost/regex.hpp>
#include <map>
#include <mutex>

#include "base/error.hpp"

namespace ridgesim {
namespace {

HubFetcher& hub_fetcher() {
  static HubFetcher fetcher;
  return fetcher;
}

}  // namespace

void use_hub_fetcher(HubFetcher fetcher) { hub_fetcher() = std::move(fetcher); }

bool is_hub_id(const std::string& name) {
  static const boost::regex id(
      R"((?!.*\.(ya?ml|json|onnx|pt2|csv|txt)$)\w[\w.-]{0,95}/\w[\w.-]{0,95}(@\w[\w./-]{0,200})?)",
      boost::regex::icase);
  constexpr std::size_t longest = 400;
  return name.size() < longest && boost::regex_match(name, id);
}

// The lock is not held while fetching, since the fetcher may wait for Python's own lock.
std::filesystem::path hub_folder(const std::string& id) {
  static std::mutex mutex;
  static std::map<std::string, std::string> folders;
  if (const std::scoped_lock lock(mutex); folders.contains(id)) return folders[id];
  if (!hub_fetcher())
    throw InputError(
        {id}, "",
        "is no file, and this program cannot fetch from the Hugging Face hub; download "
        "the model's config.json, and give its path");
  const std::string folder = hub_fetcher()(id);
  const std::scoped_lock lock(mutex);
  return folders[id] = folder;
}

}  // namespace ridgesim
