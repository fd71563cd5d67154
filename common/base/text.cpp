#include <melon/base/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utf8proc.h>

namespace melon {
namespace {

struct Character {
    std::string_view bytes;
    utf8proc_int32_t code; ///< negative for a byte that is not UTF-8

    std::size_t width() const {
        return code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
    }
};

std::vector<Character> characters(std::string_view text) {
    std::vector<Character> found;
    while (!text.empty()) {
        utf8proc_int32_t code = -1;
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &code);
        found.push_back({text.substr(0, length < 0 ? 1 : static_cast<std::size_t>(length)), code});
        text.remove_prefix(found.back().bytes.size());
    }
    return found;
}

/// Control codes steer a terminal, and direction overrides reorder the rest of its line.
bool steers(utf8proc_int32_t code) {
    const utf8proc_property_t& property = *utf8proc_get_property(code);
    const auto direction = property.bidi_class;
    return property.category == UTF8PROC_CATEGORY_CC ||
           (property.category == UTF8PROC_CATEGORY_CF && direction != UTF8PROC_BIDI_CLASS_BN);
}

bool may_break_between(const Character& before, const Character& after) {
    const bool closes = std::string_view("，。、；：？！）》」”").contains(after.bytes);
    const bool opens = std::string_view("（《「“").contains(before.bytes);
    return before.code == ' ' || (before.width() == 2 && after.width() == 2 && !closes && !opens);
}

std::string line_of(const Character& first, const Character& last) {
    std::string line(first.bytes.begin(), last.bytes.end());
    line.erase(line.find_last_not_of(' ') + 1);
    return line;
}

/// Text that is not UTF-8 stays as it is.
std::string mapped(std::string_view text, int options) {
    utf8proc_uint8_t* bytes = nullptr;
    const auto length = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
        static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
    return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

} // namespace

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (const Character& character : characters(text)) {
        width += character.width();
    }
    return width;
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const auto& [bytes, code] : characters(text)) {
        if (code < 0) {
            safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
        } else if (steers(code)) {
            safe += fmt::format("\\u{:04x}", code);
        } else {
            safe += bytes;
        }
    }
    return safe;
}

std::string shortened(std::string_view text, std::size_t width) {
    if (display_width(text) <= width) {
        return std::string(text);
    }
    std::string start;
    std::size_t used = 1;
    for (const Character& character : characters(text)) {
        used += character.width();
        if (used > width) {
            break;
        }
        start += character.bytes;
    }
    return start + "…";
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    const std::vector<Character> all = characters(text);
    std::vector<std::string> lines;
    for (std::size_t first = 0; first < all.size();) {
        std::size_t end = first + 1;
        std::size_t last_break = 0;
        for (std::size_t used = all[first].width(); end < all.size(); ++end) {
            if (may_break_between(all[end - 1], all[end])) {
                last_break = end;
            }
            used += all[end].width();
            if (used > width && all[end].code != ' ') {
                end = last_break == 0 ? end : last_break;
                break;
            }
        }
        lines.push_back(line_of(all[first], all[end - 1]));
        first = end;
    }
    return lines;
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string composed(std::string_view text) {
    return mapped(text, 0);
}

std::string case_folded(std::string_view text) {
    return mapped(text, UTF8PROC_CASEFOLD);
}

std::string look_of(std::string_view text) {
    return mapped(text, UTF8PROC_COMPAT | UTF8PROC_IGNORE);
}

std::string listed(const std::vector<std::string>& names, std::size_t most) {
    if (names.size() <= 1) {
        return names.empty() ? "" : names.front();
    }
    const auto before_last = static_cast<std::ptrdiff_t>(std::min(names.size(), most) - 1);
    const std::string last = names.size() <= most
                                 ? names.back()
                                 : fmt::format("{} more", std::ssize(names) - before_last);
    return fmt::format("{} and {}", fmt::join(names.begin(), names.begin() + before_last, ", "),
                       last);
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    const std::string plural = many.empty() ? std::string(one) + "s" : std::string(many);
    return fmt::format("{} {}", fmt::group_digits(count), count == 1 ? std::string(one) : plural);
}

} // namespace melon
