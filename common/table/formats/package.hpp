#pragma once

#include <melon/table/formats/source.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

struct zip;

namespace melon::table {

/// An XML tag as it opens. Names have no prefix of a namespace.
class Tag {
public:
    Tag(std::string_view name, const char* const* attributes)
        : name_(name), attributes_(attributes) {}

    std::string_view name() const { return name_; }
    /// The value of an attribute; empty if there is none.
    std::string_view operator[](std::string_view attribute) const;

private:
    std::string_view name_;
    const char* const* attributes_;
};

struct XmlVisitor {
    std::function<void(const Tag&)> open;
    /// With the text since the last tag.
    std::function<void(std::string_view name, std::string_view text)> close = {};
};

/// A zip archive of XML parts, as a workbook is. libzip unpacks a part and Expat reads it, a block
/// at a time, so no part is ever in memory as a whole.
class Package {
public:
    explicit Package(const Source& source);

    bool has(const std::string& part) const;
    void read(const std::string& part, const XmlVisitor& visitor);

    [[noreturn]] void refuse_as_damaged() const;
    /// Refuses a size past the limit for workbooks.
    void require_size(std::uint64_t bytes) const;

private:
    std::string name_;
    std::string buffer_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::set<std::string> counted_;
    std::uint64_t unpacked_ = 0; ///< of those parts
};

} // namespace melon::table
