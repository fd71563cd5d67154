#pragma once

#include <armadillo>

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace melon {

enum class Range { any, not_negative, positive, probability };

/// Each of these throws InputError, saying what was expected.
double parse_number(const std::string& typed, Range range = Range::any);
std::size_t parse_count(const std::string& typed, std::size_t least, std::size_t most);
std::vector<std::string> parse_list(const std::string& typed);

/// A program's options, each bound to the variable that it sets. An option that is not given leaves
/// its variable alone, so the variable's first value is the default.
class Options {
public:
    struct Option {
        std::string name;
        std::string placeholder; ///< empty for a flag
        std::string help;
        std::function<void(const std::string&)> set;
        std::string group = {};
        bool repeatable = false;
        std::vector<std::string> choices = {};
    };

    /// Options added from here on are listed under this heading by --help.
    void group(std::string heading) { group_ = std::move(heading); }
    void add(Option option);

    void flag(std::string name, bool& variable, std::string help);
    void text(std::string name, std::string placeholder, std::optional<std::string>& variable,
              std::string help);
    /// Given again, it adds to the list.
    void list(std::string name, std::string placeholder, std::vector<std::string>& variable,
              std::string help);
    void numbers(std::string name, std::optional<arma::vec>& variable, std::string help);

    /// For a double, or an optional one.
    template <class Number>
    void number(std::string name, std::string placeholder, Number& variable, Range range,
                std::string help) {
        add({std::move(name), std::move(placeholder), std::move(help),
             [&variable, range](const std::string& typed) {
                 variable = parse_number(typed, range);
             }});
    }

    /// For a std::size_t, or an optional one.
    template <class Count>
    void count(std::string name, Count& variable, std::size_t least, std::size_t most,
               std::string help) {
        add({std::move(name), "N", std::move(help),
             [&variable, least, most](const std::string& typed) {
                 variable = parse_count(typed, least, most);
             }});
    }

    /// The first of the choices is the default.
    template <class Value>
    void choice(std::string name, Value& variable,
                const std::vector<std::pair<std::string, Value>>& choices, std::string help) {
        std::vector<std::string> words;
        words.reserve(choices.size());
        for (const auto& choice : choices) {
            words.push_back(choice.first);
        }
        variable = choices.front().second;
        add_choice(std::move(name), words, std::move(help),
                   [&variable, choices](std::size_t k) { variable = choices[k].second; });
    }

    const std::vector<Option>& all() const { return options_; }
    const Option& named(const std::string& name) const;

    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

private:
    void add_choice(std::string name, const std::vector<std::string>& words, std::string help,
                    std::function<void(std::size_t)> choose);

    std::string group_;
    std::vector<Option> options_;
};

} // namespace melon
