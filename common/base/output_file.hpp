#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string_view>

namespace melon {

/// From now on write_file refuses this file, under whatever name or link it is reached.
void protect_input(const std::filesystem::path& file);

/// Throws InputError if write_file is sure to fail, so that a run can stop before its long work.
void require_writable(const std::filesystem::path& file);

/// Likewise for a file that the reader names, and also if it was claimed before.
void claim_output(const std::filesystem::path& file);

/// Whether a claimed file is standard output, which then has room for nothing else.
bool standard_output_is_claimed();

/// Writes the whole file or leaves it as it was. Throws InputError, with the system's reason.
void write_file(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);
void write_file(const std::filesystem::path& file, std::string_view content);

} // namespace melon
