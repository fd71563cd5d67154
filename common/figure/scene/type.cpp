#include <melon/base/text.hpp>
#include <melon/figure/scene/type.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace melon::drawing {
namespace {

constexpr std::size_t longest_text = 4000;

Lines paragraphs(const std::string& words) {
    Lines found;
    std::istringstream in(words);
    for (std::string line; std::getline(in, line);) {
        found.push_back(line);
    }
    return found;
}

std::vector<std::string_view> letters(std::string_view words) {
    std::vector<std::string_view> found;
    while (!words.empty()) {
        std::size_t length = 1;
        while (length < words.size() && (words[length] & 0xC0) == 0x80) {
            ++length;
        }
        found.push_back(words.substr(0, length));
        words.remove_prefix(length);
    }
    return found;
}

double width_in_ems(std::string_view letter) {
    const auto among = [letter](std::string_view all) { return all.contains(letter); };
    if (among(" ijlI.,:;'|/J")) {
        return 0.31;
    }
    if (among("frt()[]-!⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉ᵀᵢ")) {
        return 0.41;
    }
    if (among("mMW@%…—") || display_width(letter) == 2) {
        return 1;
    }
    if (among("wŵ+=<>#&~^−×±≈≠≤≥→←∞")) {
        return 0.84;
    }
    const bool lower_or_digit = letter[0] >= 'a' || (letter[0] >= '0' && letter[0] <= '9');
    return letter.size() == 1 && lower_or_digit ? 0.625
                                                : 0.72 * static_cast<double>(display_width(letter));
}

Lines even_lines(const Type& type, const std::string& paragraph, double room) {
    if (type.width(paragraph) <= room) {
        return {paragraph};
    }
    auto columns = std::min(display_width(paragraph), static_cast<std::size_t>(room / 2) + 2);
    while (columns > 2 && type.width(wrapped(paragraph, columns)) > room) {
        columns -= 1 + columns / 32;
    }
    Lines lines = wrapped(paragraph, columns);
    // Tightening stops well short of the width at which it would break words.
    for (const std::size_t least = std::max<std::size_t>(columns / 2, 20); columns > least;
         --columns) {
        Lines tighter = wrapped(paragraph, columns - 1);
        if (tighter.size() > lines.size() || type.width(tighter) > room) {
            break;
        }
        lines = std::move(tighter);
    }
    return lines;
}

/// Long names tend to differ at one end or the other.
std::string without_middle(const Type& type, const std::string& words, double room) {
    const std::vector<std::string_view> all = letters(words);
    std::string head;
    std::string tail;
    for (std::size_t k = 0; k < all.size() / 2; ++k) {
        const std::string longer_head = head + std::string(all[k]);
        const std::string longer_tail = std::string(all[all.size() - 1 - k]) + tail;
        if (type.width(longer_head) + type.width("…") + type.width(longer_tail) > room) {
            break;
        }
        head = longer_head;
        tail = longer_tail;
    }
    return head + "…" + tail;
}

} // namespace

std::string words_of(const Text& text, Language language) {
    const std::string& typed = language == Language::zh && !text.zh.empty() ? text.zh : text.en;
    Lines lines = paragraphs(typed);
    std::ranges::transform(lines, lines.begin(), printable);
    std::string words = fmt::to_string(fmt::join(lines, "\n"));
    boost::replace_all(words, "\xEF\xBF\xBF", "\\uffff"); // XML forbids these two
    boost::replace_all(words, "\xEF\xBF\xBE", "\\ufffe");
    return shortened(words, longest_text);
}

double Type::width(const std::string& words) const {
    if (terminal) {
        return column_width * static_cast<double>(display_width(words));
    }
    double ems = 0;
    for (const std::string_view letter : letters(words)) {
        const double regular = width_in_ems(letter);
        ems += bold && regular < 1 ? 1.13 * regular : regular;
    }
    return ems * size;
}

double Type::width(const Lines& lines) const {
    double widest = 0;
    for (const std::string& line : lines) {
        widest = std::max(widest, width(line));
    }
    return widest;
}

Lines Type::wrap(const std::string& words, double room, std::size_t most_lines) const {
    room = std::max(room, 2 * size);
    Lines lines;
    for (const std::string& paragraph : paragraphs(words)) {
        std::ranges::move(even_lines(*this, paragraph, room), std::back_inserter(lines));
    }
    if (lines.size() <= most_lines) {
        return lines;
    }
    const auto rest = lines.begin() + static_cast<std::ptrdiff_t>(most_lines - 1);
    const std::string left_over = most_lines == 1
                                      ? boost::replace_all_copy(words, "\n", " ")
                                      : fmt::to_string(fmt::join(rest, lines.end(), " "));
    *rest = width(left_over) <= room ? left_over : without_middle(*this, left_over, room);
    lines.resize(most_lines);
    return lines;
}

bool Type::wraps_whole(const std::string& words, double room, std::size_t most_lines) const {
    const Lines lines = wrap(words, room, most_lines + 1);
    const auto ends_a_word = [&](const std::string& line) {
        const bool chinese = !line.empty() && display_width(letters(line).back()) == 2;
        return chinese || words.ends_with(line) || words.contains(line + ' ') ||
               words.contains(line + '\n');
    };
    return lines.size() <= most_lines && width(lines) <= room &&
           std::ranges::all_of(lines, ends_a_word);
}

std::string realigned(const std::string& picture) {
    std::string aligned;
    for (const std::string& line : paragraphs(boost::replace_all_copy(picture, "\f", ""))) {
        std::size_t excess = 0;
        for (const std::string_view letter : letters(line)) {
            if (excess > 0 && letter == " " && aligned.ends_with(' ')) {
                --excess;
            } else {
                aligned += letter;
                excess += display_width(letter) / 2;
            }
        }
        aligned.erase(aligned.find_last_not_of(' ') + 1);
        aligned += '\n';
    }
    return aligned;
}

} // namespace melon::drawing
