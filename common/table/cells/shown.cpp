#include <melon/table/cells/date.hpp>
#include <melon/table/cells/missing.hpp>
#include <melon/table/cells/shown.hpp>
#include <melon/table/cells/words.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace melon::table {
namespace {

struct Currency {
    std::string_view sign;
    Unit unit;
    bool implies_point; ///< whoever writes this sign writes 1,234.5
};

constexpr auto currencies = std::to_array<Currency>({{"R$", Unit::real, false},
                                                     {"US$", Unit::dollar, true},
                                                     {"$", Unit::dollar, true},
                                                     {"USD", Unit::dollar, false},
                                                     {"€", Unit::euro, false},
                                                     {"EUR", Unit::euro, false},
                                                     {"£", Unit::pound, true},
                                                     {"¥", Unit::yuan, true},
                                                     {"￥", Unit::yuan, true},
                                                     {"元", Unit::yuan, true},
                                                     {"₹", Unit::rupee, true},
                                                     {"₩", Unit::won, true},
                                                     {"₽", Unit::rouble, false},
                                                     {"CHF", Unit::franc, false},
                                                     {"kr", Unit::crown, false},
                                                     {"zł", Unit::zloty, false}});
constexpr auto minus_signs = words("-", "−", "–");

constexpr auto group_marks = words(" ", "\u00A0", "\u202F", "\u2009", "'", "’");

/// What stands around the digits: -$12, (12), 45%.
struct Dress {
    bool negative = false;
    Unit unit = Unit::none;
    bool implies_point = false;
};

void take_currency(std::string_view& text, Dress& dress) {
    // Unrolled, it compares the text's ends with constants; every name in a table passes here.
#pragma GCC unroll 16
    for (const auto& [sign, unit, implies_point] : currencies) {
        if (take_front(text, words(sign)) || take_back(text, words(sign))) {
            dress.unit = unit;
            dress.implies_point = implies_point;
            break;
        }
    }
    text = trimmed(text);
}

Dress undress(std::string_view& text) {
    Dress dress;
    if (is_digit(text.front()) && is_digit(text.back())) {
        return dress;
    }
    take_currency(text, dress);
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
        dress.negative = true;
    } else if (!take_front(text, words("+"))) {
        dress.negative = take_front(text, minus_signs);
    }
    if (!text.empty() && (!is_digit(text.front()) || !is_digit(text.back()))) {
        if (take_back(text, words("%"))) {
            dress.unit = Unit::percent;
            text = trimmed(text);
        } else {
            take_currency(text, dress);
        }
    }
    return dress;
}

/// Moves the whole part to `plain`, without its group marks. The result says if it had the mark
/// that is not `decimal_mark`.
bool take_whole_part(std::string_view& text, char decimal_mark, std::string& plain) {
    const std::string_view first = take_digits(text);
    plain += first;
    if (first.empty() || first.size() > 3 || first.front() == '0' ||
        text.starts_with(decimal_mark)) {
        return false;
    }
    const auto other_mark = words(decimal_mark == '.' ? "," : ".");
    bool marked = false;
    std::string digits;
    for (std::string_view rest = text;;) {
        const bool other = take_front(rest, other_mark);
        if (!other && !take_front(rest, group_marks)) {
            return marked;
        }
        const std::string_view group = take_digits(rest);
        digits += group;
        if (group.size() == 3) {
            plain += std::exchange(digits, "");
            text = rest;
            marked = marked || other;
        } else if (group.size() != 2 || !other || decimal_mark != '.') { // India writes 1,23,456
            return marked;
        }
    }
}

/// The undressed number, if it can be read with this decimal mark.
Cell read_with_mark(std::string_view text, const Dress& dress, char decimal_mark) {
    std::string plain = dress.negative ? "-" : "";
    bool marked = take_whole_part(text, decimal_mark, plain);
    if (text.starts_with(decimal_mark)) {
        text.remove_prefix(1);
        plain += '.';
        plain += take_digits(text);
        marked = true;
    }
    if (text.starts_with('e') || text.starts_with('E') || text.starts_with("D+") ||
        text.starts_with("D-")) {
        plain += 'e';
        plain += text.substr(1);
    } else if (!text.empty()) {
        return {Look::word};
    }
    if (dress.unit == Unit::percent) {
        plain += "e-2"; // dividing by 100 would round a second time
    }
    const Look look = decimal_mark == '.' ? Look::point : Look::comma;
    Cell cell{.look = marked ? look : Look::whole, .unit = dress.unit};
    const char* const end = plain.data() + plain.size();
    const auto [stop, fault] = std::from_chars(plain.data(), end, cell.value);
    if (stop != end || fault == std::errc::invalid_argument) {
        return {Look::word};
    }
    return fault == std::errc() ? cell : Cell{Look::out_of_range};
}

/// U+FF05 to U+FF19 are the full-width forms of % to 9, which a Chinese keyboard types.
std::string half_width(std::string_view text) {
    std::string narrow(text);
    for (std::size_t at = 0; (at = narrow.find("\xEF\xBC", at)) != std::string::npos; ++at) {
        if (const auto last = static_cast<unsigned char>(narrow[at + 2]);
            last >= 0x85 && last <= 0x99) {
            narrow.replace(at, 3, 1, static_cast<char>(last - 0x85 + '%'));
        }
    }
    return narrow;
}

/// A spreadsheet's accounting format shows zero as a dash beside the currency.
Cell read_without_digits(std::string_view text) {
    if (is_missing_number(text)) {
        return {Look::missing};
    }
    Dress dress;
    take_currency(text, dress);
    const bool is_zero = dress.unit != Unit::none && is_among(text, minus_signs);
    return is_zero ? Cell{Look::whole, dress.unit, 0} : Cell{Look::word};
}

Cell read_dressed(std::string_view text, char decimal_mark) {
    const Dress dress = undress(text);
    if (text.empty() || (!is_digit(text.front()) && text.front() != '.' && text.front() != ',')) {
        return {Look::word};
    }
    const Cell with_point = read_with_mark(text, dress, '.');
    const Cell with_comma = read_with_mark(text, dress, ',');
    if (with_point.look == Look::word) {
        return with_comma;
    }
    if (!with_comma.is_number() || with_point.look != Look::point) {
        return with_point;
    }
    const bool has_comma = text.contains(',');
    if (dress.implies_point && has_comma) {
        return with_point;
    }
    Cell open = decimal_mark == '.' ? with_point : with_comma;
    open.look = has_comma ? Look::comma_or_group : Look::point_or_group;
    return open;
}

} // namespace

Cell read_shown(std::string_view text, char decimal_mark) {
    std::string narrow;
    if (text.size() < 100 && text.contains('\xEF')) {
        text = narrow = half_width(text);
    }
    if (std::ranges::none_of(text, is_digit) || is_missing_text(text)) {
        return read_without_digits(text);
    }
    const bool may_be_number = !text.contains(':');
    if (const Cell cell = may_be_number ? read_dressed(text, decimal_mark) : Cell{Look::word};
        !cell.is_word()) {
        return cell;
    }
    if (read_date(text)) {
        return {Look::date};
    }
    return {is_letter(text.front()) ? Look::code : Look::word};
}

} // namespace melon::table
