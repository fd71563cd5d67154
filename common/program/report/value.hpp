#pragma once

#include <armadillo>

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace melon {

/// A JSON value. The JSON library stays behind it, since its header is slow to compile.
class Value {
public:
    /// null, which also stands for an empty optional and for a number that is not finite
    Value();
    Value(bool truth);
    Value(double number);
    Value(std::int64_t number);
    template <std::integral Integer>
    Value(Integer number) : Value(static_cast<std::int64_t>(number)) {}
    Value(const std::string& text);
    Value(const char* text) : Value(std::string(text)) {}
    Value(const std::vector<std::string>& texts);
    Value(const std::vector<Value>& values);
    Value(const arma::vec& numbers);
    /// A list of rows.
    Value(const arma::mat& numbers);
    Value(const arma::imat& numbers);
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

    static Value object(const std::vector<std::pair<std::string, Value>>& members);
    void set(const std::string& key, Value value);

    friend std::ostream& operator<<(std::ostream& out, const Value& value);

private:
    struct Json;
    std::shared_ptr<Json> json_;
};

} // namespace melon
