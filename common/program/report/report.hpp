#pragma once

#include <melon/base/text.hpp>
#include <melon/figure/figure.hpp>
#include <melon/program/report/blocks.hpp>
#include <melon/program/report/value.hpp>

#include <armadillo>

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace melon {

/// Six significant digits, or as many as asked for; a vector as (a, b, c), cut short if it is long.
std::string shown(double number, int digits = 6);
std::string shown(const arma::vec& numbers, int digits = 6);
/// "12.5%"
std::string percent(double share);
/// "1 row", "20,190 rows", or with weights "12.5 rows"
std::string counted_rows(double count);
/// Counts of rows for the JSON: integers, unless weights have left a fraction.
Value count_value(double count);
Value count_value(const arma::mat& counts);

/// Everything that a run has to say: blocks for the reader, values for --json, warnings and figures.
class Report {
public:
    struct PlannedFigure {
        std::string name;
        std::function<Figure()> make;
        std::size_t follows; ///< so many blocks
    };

    void title(std::string text) { blocks_.emplace_back(block::Title{std::move(text)}); }
    /// Begins a step, which the book quotes by its name.
    void step(std::string name, std::string title) {
        blocks_.emplace_back(block::Step{std::move(name), std::move(title)});
    }
    void say(std::string text) { blocks_.emplace_back(block::Paragraph{std::move(text)}); }
    /// What the reader should take from the numbers above.
    void notice(std::string text) { blocks_.emplace_back(block::Paragraph{std::move(text), true}); }

    /// A line such as "(3.7)  slope w   0.140696". `equation` is "3.7", or empty.
    void value(std::string_view equation, std::string_view name, std::string_view words);
    /// Armadillo would otherwise offer to read the string as a vector.
    template <std::convertible_to<std::string_view> Words>
    void value(std::string_view equation, std::string_view name, const Words& words) {
        value(equation, name, std::string_view(words));
    }
    void value(std::string_view equation, std::string_view name, double number);
    void value(std::string_view equation, std::string_view name, const arma::vec& numbers);
    void matrix(std::string_view equation, std::string_view name, const arma::mat& numbers);
    /// Columns of numbers are aligned right. Rows past `most` are counted and not shown.
    void table(const Row& header, std::vector<Row> rows, std::size_t most = 40);

    /// Sets a key of the --json object.
    void record(const std::string& key, Value value) { record_.set(key, std::move(value)); }
    /// What was done to a table: it is said, and goes into the JSON.
    void note(const std::string& text) {
        say(text);
        notes_.push_back(text);
    }
    /// A caveat of the result: it goes to standard error and into the JSON.
    void warn(std::string warning);

    /// Plans a figure. `make` runs after the text is out, on any thread, and only if the figure is
    /// wanted. So it captures by value, except for the model and the data, which outlive it.
    void figure(const std::string& name, std::function<Figure()> make);

    /// A choice that shaped the model. All of them stand under every figure.
    void setting(const Text& words);
    void setting(const Text& name, double value) { setting(name + Text{" " + shown(value, 4)}); }

    /// What the names of the figures planned from here on begin with: "3.3-".
    void name_figures(std::string prefix) { figure_prefix_ = std::move(prefix); }

    const std::vector<block::Any>& blocks() const { return blocks_; }
    const Value& recorded() const { return record_; }
    const std::vector<std::string>& notes() const { return notes_; }
    const std::vector<std::string>& warnings() const { return warnings_; }
    std::vector<PlannedFigure> figures() const;

private:
    std::vector<block::Any> blocks_;
    Value record_ = Value::object({});
    std::vector<std::string> notes_;
    std::vector<std::string> warnings_;
    std::string figure_prefix_;
    Text settings_;
    std::vector<PlannedFigure> figures_;
};

} // namespace melon
