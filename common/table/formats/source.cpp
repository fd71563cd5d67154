#include <melon/base/limits.hpp>
#include <melon/base/output_file.hpp>
#include <melon/base/text.hpp>
#include <melon/data/builtin.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/encoding.hpp>
#include <melon/table/formats/source.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <optional>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace melon::table {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr std::size_t most_copied_bytes = 8 << 20;
constexpr std::size_t longest_line = 16 << 20;

std::string system_reason() {
    return std::generic_category().message(errno);
}

std::FILE* nameless_file() {
    std::error_code unusable;
    std::string path = (std::filesystem::temp_directory_path(unusable) / "melon-XXXXXX").string();
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) {
        return nullptr;
    }
    unlink(path.c_str());
    return fdopen(descriptor, "w+b");
}

} // namespace

Source::Source(const std::string& name, const std::string& encoding)
    : name_(name == "-" ? "standard input" : printable(name)) {
    if (const auto text = builtin_table(name)) {
        builtin_ = *text;
        size_ = text->size();
        return;
    }
    File stream = open(name);
    protect_input(name == "-" ? "/dev/stdin" : name);
    struct stat status{};
    const bool is_whole_file = fstat(fileno(stream.get()), &status) == 0 &&
                               S_ISREG(status.st_mode) && std::ftell(stream.get()) == 0;
    std::string start = next_block(stream.get());
    is_archive_ = start.starts_with("PK\x03\x04");
    if (!is_archive_) {
        encoding_ = encoding_of(start, encoding, name_);
    }
    if (is_whole_file && encoding_ == "UTF-8" && start.size() == block_bytes) {
        size_ = static_cast<std::size_t>(status.st_size);
        file_ = std::move(stream);
    } else {
        copy(std::move(start), stream.get());
    }
}

Source Source::empty_like() const {
    Source empty;
    empty.name_ = name_;
    empty.encoding_ = encoding_;
    return empty;
}

Source::File Source::open(const std::string& name) const {
    File stream(name == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(name.c_str(), "rb"));
    if (!stream) {
        const std::string reason = system_reason();
        refuse(name_,
               fmt::format("cannot open it: {}. Give a file, - for standard input, or one of "
                           "the built-in sets {}",
                           reason, listed(builtin_names())));
    }
    return stream;
}

std::string Source::next_block(std::FILE* stream) const {
    std::string block(block_bytes, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), stream));
    if (std::ferror(stream) != 0) {
        refuse(name_, fmt::format("cannot read it: {}. Give a CSV file", system_reason()));
    }
    return block;
}

void Source::copy(std::string block, std::FILE* stream) {
    std::optional<Decoder> decoder;
    if (encoding_ != "UTF-8") {
        decoder.emplace(encoding_);
    }
#ifdef F_SETPIPE_SZ
    // The writer of a wider pipe waits less often. Anything else ignores this.
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
#endif
    if (block.size() == block_bytes) {
        copied_.reserve(most_copied_bytes + block_bytes);
    }
    for (; !block.empty(); block = next_block(stream)) {
        append(decoder ? decoder->decode(block) : std::move(block));
    }
    if (decoder) {
        append(decoder->decode(""));
    }
}

void Source::append(std::string_view text) {
    size_ += text.size();
    copied_ += text;
    if (size_ <= most_copied_bytes) {
        return;
    }
    // Even numbers written in full take under 32 bytes each, so this ends an endless pipe.
    limits::require_memory(static_cast<double>(size_) / 32, name_);
    if (!file_) {
        file_.reset(nameless_file());
    }
    if (!file_ || std::fwrite(copied_.data(), 1, copied_.size(), file_.get()) != copied_.size() ||
        std::fflush(file_.get()) != 0) {
        refuse(name_, fmt::format("cannot keep a temporary copy: {}. Set TMPDIR to a folder with "
                                  "room, or give the table as a UTF-8 file",
                                  system_reason()));
    }
    copied_.clear();
}

std::string_view Source::read(std::size_t begin, std::size_t end, std::string& buffer) const {
    const std::size_t length = std::min(end, size_) - begin;
    if (!file_) {
        return (builtin_.empty() ? copied_ : builtin_).substr(begin, length);
    }
    buffer.resize(length);
    if (pread(fileno(file_.get()), buffer.data(), length, static_cast<off_t>(begin)) !=
        std::ssize(buffer)) {
        refuse(name_, "it changed or failed while it was being read. Try again");
    }
    return buffer;
}

std::size_t Source::next_line(std::size_t offset) const {
    constexpr std::size_t step = 4096;
    std::string buffer;
    for (std::size_t begin = offset; begin < size_; begin += step) {
        const std::string_view text = read(begin, begin + step + 1, buffer);
        if (const std::size_t end = text.find_first_of("\r\n"); end < step) {
            return begin + end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        }
        if (begin - offset > longest_line) {
            refuse(name_,
                   fmt::format("a line is longer than the limit of {} MB. A table has a line "
                               "per sample, and a limit of {} columns",
                               longest_line >> 20, limits::features));
        }
    }
    return size_;
}

void Source::for_each_line(const std::function<bool(std::string_view, std::size_t)>& visit) const {
    std::string buffer;
    std::size_t number = 0;
    for (std::size_t begin = 0; begin < size_;) {
        const std::size_t end = next_line(begin + block_bytes);
        for (std::string_view text = read(std::exchange(begin, end), end, buffer); !text.empty();) {
            const std::string_view line(text.begin(), std::ranges::find_if(text, [](char c) {
                                            return c == '\n' || c == '\r';
                                        }));
            if (!visit(line, ++number)) {
                return;
            }
            text.remove_prefix(line.size());
            take_front(text, words("\r\n", "\n", "\r"));
        }
    }
}

} // namespace melon::table
