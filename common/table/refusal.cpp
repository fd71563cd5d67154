#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/table/refusal.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace melon::table {

std::string cited(std::string_view text) {
    return fmt::format("\"{}\"", shortened(printable(text.substr(0, 400)), 60));
}

std::string cited(const std::vector<std::string>& names) {
    constexpr std::size_t shown = 12;
    std::vector<std::string> items(names.size());
    for (std::size_t k = 0; k < std::min(shown, names.size()); ++k) {
        items[k] = cited(names[k]);
    }
    return listed(items, shown);
}

std::string place(std::string_view source, std::size_t line) {
    return fmt::format("line {} of {}", line, source);
}

std::string place(std::string_view source, std::size_t line, std::string_view column) {
    return fmt::format("{}, column {}", place(source, line), cited(column));
}

std::string option_value(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items) {
        const bool has_comma = item.contains(',');
        list += fmt::format("{0}{1}{2}{1}", list.empty() ? "" : ",", has_comma ? "\"" : "", item);
    }
    if (list.find_first_of(" \t\"'`$&|;<>()[]{}*?!#~\\") == std::string::npos) {
        return list;
    }
    return "'" + boost::replace_all_copy(list, "'", R"('\'')") + "'";
}

std::string grouped(std::size_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

void refuse(std::string_view where, std::string_view what) {
    throw InputError(fmt::format("{}: {}", where, what));
}

} // namespace melon::table
