#include "input/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include "base/error.hpp"

namespace ridgesim {
namespace {

namespace conv = boost::locale::conv;

/// What is not of that encoding is left out.
std::string decoded(std::string bytes, const char* encoding) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8//IGNORE", encoding),
                                                          iconv_close);
  std::string text(2 * bytes.size(), ' ');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  for (std::size_t before = unread + 1; unread < before;) {
    before = unread;
    iconv(converter.get(), &from, &unread, &to, &room);
  }
  text.resize(text.size() - room);
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && bytes[0] == 0))
    return decoded(std::string(bytes), "UTF-16BE");
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0))
    return decoded(std::string(bytes), "UTF-16LE");
  try {
    return conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size(), conv::stop);
  } catch (const conv::conversion_error&) {
    return decoded(std::string(bytes), "ISO-8859-1");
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
  std::string text = clean_text(bytes);
  if (text.starts_with("```"))
    throw InputError({where.file, 1}, "", "is wrapped in Markdown; remove the lines of backticks");
  return text;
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
  // The stream throws at its first failure, before anything else can change errno.
  const auto discard = [&] {
    if (!special) std::filesystem::remove(draft, error);
  };
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  std::string reason;
  try {
    file.open(draft, std::ios::binary);
    write(file);
    file.close();
    if (!special) std::filesystem::rename(draft, target);
    return;
  } catch (const std::ios::failure&) {
    reason = last_error();
  } catch (const std::filesystem::filesystem_error& failure) {
    reason = failure.code().message();
  } catch (...) {
    discard();
    throw;
  }
  discard();
  throw std::runtime_error(fmt::format("{}: cannot be written ({})", path.string(), reason));
}

}  // namespace ridgesim
