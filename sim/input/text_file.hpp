#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace ridgesim {

constexpr std::size_t largest_description = std::size_t{16} << 20;
constexpr std::size_t largest_table = std::size_t{256} << 20;

/// A file's text, cleaned as by `clean_text`. Throws InputError if it is unreadable or too large.
std::string read_text(const std::filesystem::path& path, std::size_t largest);

/// UTF-8 with plain spaces and line ends, from UTF-8, UTF-16 or Latin-1 with or without a
/// byte-order mark.
std::string clean_text(std::string_view bytes);

/// Replaces a file in one step, so that a failure leaves the old one whole.
void write_text(const std::filesystem::path& path, std::string_view text);
/// The same, for text that is made a piece at a time.
void write_pieces(const std::filesystem::path& path,
                  const std::function<void(std::ostream&)>& write);

}  // namespace ridgesim
