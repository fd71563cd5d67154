#include <melon/table/cells/words.hpp>
#include <melon/table/formats/arff.hpp>
#include <melon/table/formats/transcript.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::table {
namespace {

/// One line, read from the left. A % outside quotes starts a comment.
class ArffLine {
public:
    ArffLine(std::string_view text, const Source& source, std::size_t number)
        : rest_(trimmed(text)), source_(&source), number_(number) {}

    std::size_t number() const { return number_; }
    bool at_end() const { return rest_.empty() || rest_.starts_with('%'); }
    bool is_at(char c) const { return rest_.starts_with(c); }
    bool has(char c) const { return rest_.contains(c); }

    bool take(char c) {
        const bool is_there = is_at(c);
        rest_ = trimmed(rest_.substr(is_there ? 1 : 0));
        return is_there;
    }

    /// A text in quotes, or else the text up to one of `stops`.
    std::string take_text(std::string_view stops) {
        if (is_at('\'') || is_at('"')) {
            return take_quoted();
        }
        const std::size_t end = std::min(rest_.find_first_of(stops), rest_.size());
        const std::string_view text = trimmed(rest_.substr(0, end));
        rest_ = trimmed(rest_.substr(end));
        return std::string(text);
    }

    std::string take_word() { return take_text(" \t,{}[%"); }

    /// Empty for the format's own marks of a missing value.
    std::string take_value(std::string_view stops) {
        const bool is_marked = rest_.starts_with('?') || rest_.starts_with("<null>");
        const std::string value = take_text(stops);
        return is_marked && (value == "?" || value == "<null>") ? "" : value;
    }

    [[noreturn]] void refuse(std::string_view what) const {
        table::refuse(place(source_->name(), number_), what);
    }

private:
    std::string take_quoted() {
        std::string text;
        for (std::size_t i = 1; i < rest_.size(); ++i) {
            if (rest_[i] == rest_.front()) {
                rest_ = trimmed(rest_.substr(i + 1));
                return text;
            }
            const bool is_escaped = rest_[i] == '\\' && i + 1 < rest_.size();
            const char c = rest_[is_escaped ? ++i : i];
            text += is_escaped && (c == 'n' || c == 'r' || c == 't') ? ' ' : c;
        }
        refuse_unclosed_quote(source_->name(), number_);
    }

    std::string_view rest_;
    const Source* source_;
    std::size_t number_;
};

class ArffReader {
public:
    explicit ArffReader(const Source& source) : source_(&source), cells_(source) {}

    void read(ArffLine line) {
        if (line.at_end()) {
            return;
        }
        if (!in_data_) {
            declare(line);
            return;
        }
        cells_.start_row(line.number());
        if (line.take('{')) {
            add_sparse_row(line);
        } else {
            add_row(line);
        }
        if (!line.at_end()) {
            line.refuse("a weight or other text follows this row's values. Remove it; for weights, "
                        "make them a column and give `row_weights`");
        }
    }

    Document finish() {
        if (!in_data_ || header_.cells.empty()) {
            refuse(source_->name(), "an ARFF file has @attribute lines, then @data and the rows. "
                                    "Add what it lacks");
        }
        Source text = cells_.finish();
        Layout layout = declared_layout(text, header_);
        for (std::size_t j = 0; j < declared_.size(); ++j) {
            const std::string& name = header_.cells[j];
            if (!outputs_.empty() && name == outputs_.back()) {
                layout.target = j;
            } else if (!inputs_.empty() && std::ranges::count(inputs_, name) == 0) {
                declared_[j] = Role::ignored;
            }
        }
        layout.declared = declared_;
        return {std::move(text), std::move(layout)};
    }

private:
    void declare(ArffLine& line) {
        const std::string keyword = line.take_word();
        if (is_among(keyword, words("@attribute"))) {
            declare_column(line);
        } else if (is_among(keyword, words("@inputs", "@input"))) {
            inputs_ = take_columns(line);
        } else if (is_among(keyword, words("@outputs", "@output"))) {
            outputs_ = take_columns(line);
        } else if (is_among(keyword, words("@data"))) {
            in_data_ = true;
        } else if (!in_levels_ && !is_among(keyword, words("@relation"))) {
            line.refuse("this line of the ARFF header is no declaration. Start a comment with %, "
                        "and put @data above the rows");
        }
        in_levels_ = in_levels_ && !line.has('}');
    }

    void declare_column(ArffLine& line) {
        header_.cells.push_back(line.take_word());
        header_.line = line.number();
        in_levels_ = line.take('{');
        const std::string word = in_levels_ ? line.take_text(",}") : line.take_word();
        unwritten_.push_back(in_levels_ ? word : "0");
        if (in_levels_) {
            declared_.emplace_back(Role::levels);
        } else if (is_among(word, words("numeric", "real", "integer"))) {
            declared_.emplace_back(Role::number);
        } else if (is_among(word, words("date"))) {
            declared_.emplace_back(Role::date);
        } else if (is_among(word, words("string"))) {
            declared_.emplace_back(Role::name);
        } else {
            line.refuse(fmt::format("melon does not read the type {}. Declare the column as "
                                    "numeric, string or date, or list its levels as {{a, b}}",
                                    cited(word)));
        }
    }

    std::vector<std::string> take_columns(ArffLine& line) const {
        std::vector<std::string> names;
        while (!line.at_end()) {
            names.push_back(line.take_word());
            const auto found = std::ranges::find_if(header_.cells, [&](const std::string& name) {
                return case_folded(name) == case_folded(names.back());
            });
            if (found == header_.cells.end() || found->empty()) {
                line.refuse(fmt::format("no @attribute above it is called {}. Correct the name",
                                        cited(names.back())));
            }
            names.back() = *found;
            line.take(',');
        }
        return names;
    }

    /// Commas separate the values, or else spaces do.
    void add_row(ArffLine& line) {
        const std::string_view stops = line.has(',') ? ",{%" : " \t{%";
        while (!line.at_end() && !line.is_at('{')) {
            cells_.add(line.take_value(stops));
            line.take(',');
        }
    }

    /// {index value, ...}, with indices from 0.
    void add_sparse_row(ArffLine& line) {
        std::vector<std::string> row = unwritten_;
        while (!line.take('}')) {
            const Cell index = read_cell(line.take_word());
            if (index.look != Look::whole || index.value < 0 ||
                index.value >= static_cast<double>(row.size())) {
                line.refuse(fmt::format("a sparse row is written as {{0 value, 3 value}}, with "
                                        "indices below {}. Correct it",
                                        row.size()));
            }
            row[static_cast<std::size_t>(index.value)] = line.take_value(",}");
            line.take(',');
        }
        for (const std::string& value : row) {
            cells_.add(value);
        }
    }

    const Source* source_;
    Transcript cells_;
    Row header_{};
    std::vector<std::optional<Role>> declared_;
    std::vector<std::string> unwritten_; ///< what a sparse row means by leaving a column out
    std::vector<std::string> inputs_;
    std::vector<std::string> outputs_;
    bool in_levels_ = false; ///< a list of levels may run over several lines
    bool in_data_ = false;
};

} // namespace

bool is_arff(const Source& source) {
    std::string keyword;
    source.for_each_line([&](std::string_view line, std::size_t /*number*/) {
        line = trimmed(line);
        keyword = line.substr(0, line.find_first_of(" \t"));
        return line.empty() || line.starts_with('%');
    });
    return is_among(keyword, words("@relation", "@attribute"));
}

Document read_arff(const Source& source) {
    ArffReader reader(source);
    source.for_each_line([&](std::string_view line, std::size_t number) {
        reader.read({line, source, number});
        return true;
    });
    return reader.finish();
}

} // namespace melon::table
