#include "cli/python.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <utility>

namespace ridgesim::cli {

namespace {

constexpr const char* missing =
    "this needs the Python package; in ridgesim's source folder, run `pip install .` or `./dev "
    "python`";

/// pip puts this program beside its Python, and `./dev` keeps one in the checkout.
std::string python_program() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const fs::path& python : {folder / "python3", folder / ".." / ".venv" / "bin" / "python3"}) {
    if (fs::exists(python, ignored)) return python.lexically_normal().string();
  }
  return "python3";
}

class PythonCommand {
 public:
  explicit PythonCommand(const std::vector<std::string>& arguments)
      : words_{python_program(), "-c",
               fmt::format("import sys\n"
                           "sys.path[:] = filter(None, sys.path)\n"
                           "try:\n"
                           "    from ridgesim._commands import main\n"
                           "except ImportError:\n"
                           "    sys.exit('ridgesim: ' + \"{}\")\n"
                           "sys.exit(main(*sys.argv[1:]))",
                           missing)} {
    words_.insert(words_.end(), arguments.begin(), arguments.end());
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
  }

  [[nodiscard]] const char* program() const { return pointers_.front(); }
  [[nodiscard]] char* const* words() const { return pointers_.data(); }

 private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

[[noreturn]] void fail_gone() {
  throw std::runtime_error(
      "the sweep stopped, since its Dask client did; what was finished is kept");
}

}  // namespace

void become_python(const std::vector<std::string>& words) {
  const PythonCommand command(words);
  execvp(command.program(), command.words());
  throw std::runtime_error(missing);
}

PythonRelay::PythonRelay(const std::vector<std::string>& words) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_gone();
  const PythonCommand command(words);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
  const int error =
      posix_spawnp(&process_, command.program(), &streams, nullptr, command.words(), environ);
  posix_spawn_file_actions_destroy(&streams);
  close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  close(socket_);
  throw std::runtime_error(missing);
}

PythonRelay::~PythonRelay() {
  close(socket_);
  if (process_ > 0) waitpid(process_, nullptr, 0);
}

void PythonRelay::tell(const std::string& line) const {
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent <= 0) fail_gone();
    rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

std::string PythonRelay::ask(const std::string& line) {
  tell(line);
  std::string answer;
  std::array<char, 1 << 16> buffer{};
  while (!answer.ends_with('\n')) {
    const ssize_t received = recv(socket_, buffer.data(), buffer.size(), 0);
    if (received <= 0) fail_gone();
    answer.append(buffer.data(), static_cast<std::size_t>(received));
  }
  return answer;
}

std::string PythonRelay::rest() {
  std::string text;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t received = 0; (received = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;)
    text.append(buffer.data(), static_cast<std::size_t>(received));
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  if (!WIFEXITED(status)) throw std::runtime_error("Python was killed, perhaps for want of memory");
  if (WEXITSTATUS(status) != 0) throw PythonFailure(WEXITSTATUS(status));
  return text;
}

std::string imported_yaml(const std::string& path, const std::vector<std::string>& dimensions) {
  std::vector<std::string> words{"import", path};
  words.insert(words.end(), dimensions.begin(), dimensions.end());
  return PythonRelay(words).rest();
}

}  // namespace ridgesim::cli
