#include <melon/base/text.hpp>
#include <melon/table/formats/encoding.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <utf8proc.h>

namespace melon::table {
namespace {

struct Signature {
    std::string_view bytes;
    std::string_view meaning;
};

constexpr std::string_view old_workbook =
    "this is an old .xls workbook, or one with a password. Open it in the spreadsheet and choose "
    "Save As, .xlsx or CSV UTF-8";
constexpr std::string_view markup =
    "this is XML or a web page, not a table. Fetch the raw file, or open it in the spreadsheet and "
    "choose Save As, .xlsx or CSV UTF-8";
constexpr std::string_view compressed = "this file is compressed. Unpack it first";

constexpr std::array not_text{Signature{"\xD0\xCF\x11\xE0", old_workbook},
                              Signature{"<?xml", markup},
                              Signature{"<!DOCTYPE", markup},
                              Signature{"<html", markup},
                              Signature{"\x1F\x8B", compressed},
                              Signature{"\xFD"
                                        "7zXZ",
                                        compressed},
                              Signature{"\x28\xB5\x2F\xFD", compressed}};

constexpr std::array byte_order_marks{
    Signature{"\xEF\xBB\xBF", "UTF-8"}, Signature{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
    Signature{"\xFF\xFE", "UTF-16LE"}, Signature{"\xFE\xFF", "UTF-16BE"}};

bool starts_with_eight_ascii(std::string_view text) {
    std::uint64_t bytes = 0;
    if (text.size() < sizeof bytes) {
        return false;
    }
    std::memcpy(&bytes, text.data(), sizeof bytes);
    return (bytes & 0x8080'8080'8080'8080) == 0;
}

} // namespace

std::string encoding_of(std::string_view start, const std::string& asked, std::string_view source) {
    for (const auto& [bytes, complaint] : not_text) {
        if (start.starts_with(bytes)) {
            refuse(source, complaint);
        }
    }
    for (const auto& [bytes, encoding] : byte_order_marks) {
        if (start.starts_with(bytes)) {
            return std::string(encoding);
        }
    }
    if (const std::string name = case_folded(asked); name != "utf-8" && name != "utf8") {
        return asked;
    }
    if (start.contains('\0')) {
        refuse(source, "this is not UTF-8 text. Save the table as CSV, or name its encoding, as in "
                       "`encoding` utf-16le");
    }
    return "UTF-8";
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (starts_with_eight_ascii(text)) {
            text.remove_prefix(8);
            continue;
        }
        utf8proc_int32_t code = 0;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code);
        if (length < 0) {
            return false;
        }
        text.remove_prefix(static_cast<std::size_t>(length));
    }
    return true;
}

Decoder::Decoder(const std::string& encoding) : converter_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
        refuse("`encoding`", fmt::format("{} is not known here. Try gbk, big5, windows-1252 or "
                                         "another name that `iconv -l` lists",
                                         cited(encoding)));
    }
}

Decoder::~Decoder() {
    iconv_close(converter_);
}

std::string Decoder::decode(std::string_view block) {
    pending_ += block;
    char* in = pending_.data();
    std::size_t in_left = pending_.size();
    std::string text;
    std::array<char, 1 << 16> buffer{};
    while (in_left > 0) {
        char* out = buffer.data();
        std::size_t out_left = buffer.size();
        const int fault = iconv(converter_, &in, &in_left, &out, &out_left) == SIZE_MAX ? errno : 0;
        text.append(buffer.data(), out);
        if (fault == EINVAL && !block.empty()) {
            break; // the next block has the rest of this character
        }
        if (fault != 0 && fault != E2BIG) {
            text += '\xFF';
            ++in;
            in_left -= in_left > 0 ? 1 : 0;
        }
    }
    pending_.erase(0, pending_.size() - in_left);
    return text;
}

} // namespace melon::table
