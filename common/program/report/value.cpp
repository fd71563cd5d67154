#include <melon/program/report/value.hpp>

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <sstream>

namespace melon {

/// All but an object is spelt out at once, as a tree of a million numbers is slow to build.
struct Value::Json {
    std::string text; ///< empty for an object
    std::vector<std::pair<std::string, Value>> members = {};

    static std::shared_ptr<Json> of(std::string text) {
        return std::make_shared<Json>(Json{std::move(text)});
    }
};

namespace {

std::string spelt(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// The fewest digits that read back as the same double. 1.0 keeps its point.
void append_json(std::string& text, double number) {
    if (!std::isfinite(number)) {
        text += "null";
        return;
    }
    std::array<char, 32> digits{};
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), number);
    const std::string_view shortest(digits.data(), end);
    text += shortest;
    if (std::ranges::none_of(shortest, [](char c) { return c == '.' || c == 'e'; })) {
        text += ".0";
    }
}

void append_json(std::string& text, arma::sword number) {
    text += std::to_string(number);
}

void append_json(std::string& text, const Value& value) {
    text += (std::ostringstream() << value).str();
}

template <class AppendItem>
void append_list(std::string& text, std::size_t count, const AppendItem& append_item) {
    text += '[';
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) {
            text += ',';
        }
        append_item(i);
    }
    text += ']';
}

template <class Items>
std::string list_of(const Items& items) {
    std::string text;
    append_list(text, items.size(), [&](std::size_t i) { append_json(text, items[i]); });
    return text;
}

template <class Number>
std::string rows_of(const arma::Mat<Number>& numbers) {
    constexpr std::size_t longest_number = 25;
    std::string text;
    text.reserve(longest_number * numbers.n_elem);
    append_list(text, numbers.n_rows, [&](std::size_t i) {
        append_list(text, numbers.n_cols, [&](std::size_t j) { append_json(text, numbers(i, j)); });
    });
    return text;
}

} // namespace

Value::Value() : json_(Json::of(spelt(nullptr))) {}
Value::Value(bool truth) : json_(Json::of(spelt(truth))) {}
Value::Value(double number) : json_(Json::of("")) {
    append_json(json_->text, number);
}
Value::Value(std::int64_t number) : json_(Json::of(spelt(number))) {}
Value::Value(const std::string& text) : json_(Json::of(spelt(text))) {}
Value::Value(const std::vector<std::string>& texts) : json_(Json::of(spelt(texts))) {}
Value::Value(const std::vector<Value>& values) : json_(Json::of(list_of(values))) {}
Value::Value(const arma::vec& numbers) : json_(Json::of(list_of(numbers))) {}
Value::Value(const arma::mat& numbers) : json_(Json::of(rows_of(numbers))) {}
Value::Value(const arma::imat& numbers) : json_(Json::of(rows_of(numbers))) {}

Value Value::object(const std::vector<std::pair<std::string, Value>>& members) {
    Value object;
    object.json_ = Json::of("");
    for (const auto& [key, value] : members) {
        object.set(key, value);
    }
    return object;
}

void Value::set(const std::string& key, Value value) {
    // Copies share their contents, so these are replaced and not changed.
    auto members = json_->members;
    const auto known = std::ranges::find(members, key, &std::pair<std::string, Value>::first);
    if (known == members.end()) {
        members.emplace_back(key, std::move(value));
    } else {
        known->second = std::move(value);
    }
    json_ = std::make_shared<Json>(Json{"", std::move(members)});
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
    if (!value.json_->text.empty()) {
        return out << value.json_->text;
    }
    out << '{';
    const char* comma = "";
    for (const auto& [key, member] : value.json_->members) {
        out << std::exchange(comma, ",") << spelt(key) << ':' << member;
    }
    return out << '}';
}

} // namespace melon
