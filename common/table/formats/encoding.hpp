#pragma once

#include <iconv.h>
#include <string>
#include <string_view>

namespace melon::table {

/// The encoding of a file that starts so: that of its byte-order mark, or else the one asked for.
/// Refuses files that are not text.
std::string encoding_of(std::string_view start, const std::string& asked, std::string_view source);

bool is_utf8(std::string_view text);

/// Turns a file into UTF-8, block by block. What cannot be decoded stays invalid, and is refused
/// later, when its line and column are known.
class Decoder {
public:
    explicit Decoder(const std::string& encoding);
    ~Decoder();
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    /// An empty block ends the file.
    std::string decode(std::string_view block);

private:
    iconv_t converter_;
    std::string pending_;
};

} // namespace melon::table
