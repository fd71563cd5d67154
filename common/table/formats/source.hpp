#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace melon::table {

/// A table's text in UTF-8, any part of which any thread can read. A large one is never in memory
/// as a whole: a file is read where it lies, and a pipe or another encoding goes through a
/// temporary file.
class Source {
public:
    /// `name` is a built-in name, "-" for standard input, or a file.
    Source(const std::string& name, const std::string& encoding);

    /// A text of the same name with nothing in it yet.
    Source empty_like() const;
    void append(std::string_view text);

    /// Whether it is a zip archive, whose bytes are then as they came.
    bool is_archive() const { return is_archive_; }
    const std::string& name() const { return name_; }
    const std::string& encoding() const { return encoding_; }
    std::size_t size() const { return size_; }

    /// The text between two offsets. It may be kept in `buffer`.
    std::string_view read(std::size_t begin, std::size_t end, std::string& buffer) const;

    /// The first offset past `offset` at which a line starts, or size().
    std::size_t next_line(std::size_t offset) const;
    /// Visits the lines with their numbers from 1, for as long as `visit` returns true.
    void for_each_line(const std::function<bool(std::string_view, std::size_t)>& visit) const;

private:
    Source() = default;

    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    using File = std::unique_ptr<std::FILE, Closer>;

    File open(const std::string& name) const;
    std::string next_block(std::FILE* stream) const;
    void copy(std::string block, std::FILE* stream);

    std::string name_;
    std::string encoding_ = "UTF-8";
    std::size_t size_ = 0;
    bool is_archive_ = false;
    File file_;
    std::string copied_;
    std::string_view builtin_;
};

} // namespace melon::table
