#include "input/text_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"

namespace ridgesim {
namespace {

namespace conv = boost::locale::conv;

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
  }
  return conv::utf_to_utf<char>(units);
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0))
    return from_utf16(bytes, true);
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0))
    return from_utf16(bytes, false);
  try {
    return conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size(), conv::stop);
  } catch (const conv::conversion_error&) {
    std::u16string latin1;
    for (const char byte : bytes) latin1 += static_cast<unsigned char>(byte);
    return conv::utf_to_utf<char>(latin1);
  }
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string clean_text(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  for (const auto& [typed, plain] : {std::pair<const char*, const char*>("\u00A0", " "),
                                     {"\u202F", " "},
                                     {"\u2009", " "},
                                     {"\r\n", "\n"},
                                     {"\r", "\n"}}) {
    if (text.find(typed) != std::string::npos)
      boost::replace_all(text, std::string_view(typed), std::string_view(plain));
  }
  return text;
}

std::string read_text(const std::filesystem::path& path, std::size_t largest) {
  const Location where{path.string()};
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw InputError(where, "", "is a folder; name a file in it");
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError(where, "", fmt::format("cannot be read ({}); check the path", last_error()));
  const auto too_large = [&] {
    return InputError(
        where, "",
        fmt::format("is larger than the limit of {} MiB; check that it is the right file",
                    largest >> 20));
  };
  if (std::filesystem::is_regular_file(path, ignored) &&
      std::filesystem::file_size(path, ignored) > largest)
    throw too_large();
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (file.read(buffer.data(), buffer.size()) || file.gcount() > 0) {
    bytes.append(buffer.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > largest) throw too_large();
  }
  return clean_text(bytes);
}

void write_text(const std::filesystem::path& path, std::string_view text) {
  write_pieces(path, [&](std::ostream& file) { file << text; });
}

void write_pieces(const std::filesystem::path& path,
                  const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  // A device or a pipe cannot be replaced, and a link should keep pointing where it does.
  const bool special =
      std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error);
  const auto target = !special && std::filesystem::is_symlink(path, error)
                          ? std::filesystem::weakly_canonical(path)
                          : path;
  const std::filesystem::path draft =
      special ? path.string() : fmt::format("{}.{}.tmp", target.string(), getpid());
  std::ofstream file(draft, std::ios::binary);
  try {
    if (file) write(file);
  } catch (...) {
    if (!special) std::filesystem::remove(draft, error);
    throw;
  }
  file.close();
  error.clear();
  const std::string reason = last_error();
  if (file && !special) std::filesystem::rename(draft, target, error);
  if (file && !error) return;
  const std::string message =
      fmt::format("{}: cannot be written ({})", path.string(), error ? error.message() : reason);
  if (!special) std::filesystem::remove(draft, error);
  throw std::runtime_error(message);
}

}  // namespace ridgesim
