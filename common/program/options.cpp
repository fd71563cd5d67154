#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/program/options.hpp>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace melon {
namespace {

template <class Number>
std::optional<Number> whole_text_as(const std::string& typed) {
    std::string text = boost::replace_all_copy(boost::trim_copy(typed), "−", "-");
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.erase(0, 1);
    }
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

[[noreturn]] void reject(const std::string& typed, std::string_view expected) {
    throw InputError(fmt::format("expected {}, not \"{}\"", expected, typed));
}

} // namespace

double parse_number(const std::string& typed, Range range) {
    const std::optional<double> number = whole_text_as<double>(typed);
    if (!number || !(std::abs(*number) <= 1e100)) {
        reject(typed, "a number such as 0.5 or 1e-3, of size 1e100 at most");
    }
    if (range == Range::not_negative && *number < 0) {
        reject(typed, "zero or a positive number");
    }
    if (range == Range::positive && *number <= 0) {
        reject(typed, "a positive number");
    }
    if (range == Range::probability && (*number < 0 || *number > 1)) {
        reject(typed, "a probability, from 0 to 1");
    }
    return *number;
}

std::size_t parse_count(const std::string& typed, std::size_t least, std::size_t most) {
    const std::optional<std::size_t> count = whole_text_as<std::size_t>(typed);
    if (!count || *count < least || *count > most) {
        reject(typed, most == Options::unlimited
                          ? fmt::format("a whole number, {} or more", least)
                          : fmt::format("a whole number from {} to the limit of {}", least, most));
    }
    return *count;
}

std::vector<std::string> parse_list(const std::string& typed) {
    std::vector<std::string> items{""};
    bool quoted = false;
    for (const char c : boost::replace_all_copy(typed, "，", ",")) {
        if (c == '"' && (quoted || boost::trim_copy(items.back()).empty())) {
            quoted = !quoted;
        } else if (c == ',' && !quoted) {
            items.emplace_back();
        } else {
            items.back() += c;
        }
    }
    for (std::string& item : items) {
        boost::trim(item);
        if (item.empty()) {
            reject(typed, "a list such as a,b,c with no empty item");
        }
    }
    return items;
}

void Options::add(Option option) {
    option.group = group_;
    options_.push_back(std::move(option));
}

const Options::Option& Options::named(const std::string& name) const {
    return options_.at(static_cast<std::size_t>(std::ranges::find(options_, name, &Option::name) -
                                                options_.begin()));
}

void Options::flag(std::string name, bool& variable, std::string help) {
    add({std::move(name), "", std::move(help),
         [&variable](const std::string&) { variable = true; }});
}

void Options::text(std::string name, std::string placeholder, std::optional<std::string>& variable,
                   std::string help) {
    add({std::move(name), std::move(placeholder), std::move(help),
         [&variable](const std::string& typed) {
             if (typed.empty()) {
                 reject(typed, "a name");
             }
             variable = typed;
         }});
}

void Options::list(std::string name, std::string placeholder, std::vector<std::string>& variable,
                   std::string help) {
    add({.name = std::move(name),
         .placeholder = std::move(placeholder),
         .help = std::move(help),
         .set =
             [&variable](const std::string& typed) {
                 std::ranges::copy(parse_list(typed), std::back_inserter(variable));
             },
         .repeatable = true});
}

void Options::numbers(std::string name, std::optional<arma::vec>& variable, std::string help) {
    add({std::move(name), "V1,V2,...", std::move(help), [&variable](const std::string& typed) {
             // As pasted from numpy or from melon's own output, brackets and all.
             const std::string bare = boost::trim_copy_if(typed, boost::is_any_of("[]() "));
             std::vector<double> values;
             for (const std::string& item : parse_list(bare)) {
                 values.push_back(parse_number(item));
             }
             variable = arma::vec(values);
         }});
}

void Options::add_choice(std::string name, const std::vector<std::string>& words, std::string help,
                         std::function<void(std::size_t)> choose) {
    add({std::move(name), fmt::to_string(fmt::join(words, "|")), std::move(help),
         [words, choose = std::move(choose)](const std::string& typed) {
             const auto found = std::ranges::find(words, case_folded(typed));
             if (found == words.end()) {
                 reject(typed, fmt::format("one of {}", fmt::join(words, ", ")));
             }
             choose(static_cast<std::size_t>(found - words.begin()));
         }});
    options_.back().choices = words;
}

} // namespace melon
