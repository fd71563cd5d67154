#include <melon/table/cells/words.hpp>
#include <melon/table/formats/sheet.hpp>
#include <melon/table/formats/transcript.hpp>
#include <melon/table/refusal.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cmath>
#include <map>

namespace melon::table {
namespace {

constexpr std::size_t most_sheet_rows = 1 << 20;
constexpr std::size_t most_sheet_columns = 1 << 14;

std::size_t count_from(std::string_view digits, std::size_t otherwise) {
    std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
    return otherwise;
}

/// A string comes in runs of <t>. Those in <rPh> only say how to pronounce it.
class RichText {
public:
    void open(const Tag& tag) { is_phonetic_ = is_phonetic_ || tag.name() == "rPh"; }

    void close(std::string_view name, std::string_view text) {
        is_phonetic_ = is_phonetic_ && name != "rPh";
        if (name == "t" && !is_phonetic_) {
            text_ += text;
        }
    }

    std::string take() {
        boost::replace_all(text_, "_x000D_", "");
        return std::exchange(text_, "");
    }

private:
    std::string text_;
    bool is_phonetic_ = false;
};

/// The built-in formats of dates and times, with those of the Chinese, Japanese and Korean editions.
bool is_date_format(std::size_t id) {
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
}

/// Whether the code shows a year, a day or an hour. [h]:mm and mm:ss are durations, and so numbers.
bool is_date_format(std::string_view code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        const char c = code[i];
        if (c == '"' || c == '[') {
            i = std::min(code.find(c == '"' ? '"' : ']', i + 1), code.size());
        } else if (c == '\\' || c == '_' || c == '*') {
            ++i;
        } else if (std::string_view("ydhYDH").contains(c)) {
            return true;
        }
    }
    return false;
}

/// Days count from the end of 1899, and Excel takes 1900 for a leap year.
std::string date_of(double serial, bool counts_from_1904) {
    using namespace std::chrono;
    const sys_days origin =
        counts_from_1904 ? 1904y / January / 1 : 1899y / December / (serial < 60 ? 31 : 30);
    const auto moment = origin + seconds(std::llround(serial * 86'400));
    const year_month_day date(floor<days>(moment));
    const hh_mm_ss time(moment - floor<days>(moment));
    std::string clock = fmt::format("{:02}:{:02}:{:02}", time.hours().count(),
                                    time.minutes().count(), time.seconds().count());
    const std::string day =
        fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                    static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (serial < 1) {
        return clock;
    }
    return clock == "00:00:00" ? day : day + " " + clock;
}

/// "B12" is row 12 of column 2.
std::pair<std::size_t, std::size_t> row_and_column(std::string_view address) {
    std::size_t column = 0;
    for (int k = 0; k < 4 && !address.empty() && address[0] >= 'A' && address[0] <= 'Z'; ++k) {
        column = (26 * column) + static_cast<std::size_t>(address[0] - 'A') + 1;
        address.remove_prefix(1);
    }
    return {count_from(address, 0), column};
}

/// For the first cell of each range that is merged down one column, its last row.
using Merges = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

class SheetReader {
public:
    SheetReader(const Source& source, const Package& package, const SharedParts& shared,
                Merges merges)
        : source_(&source), package_(&package), shared_(&shared), cells_(source),
          merges_(std::move(merges)) {}

    const Merges& merges() const { return merges_; }

    void open(const Tag& tag) {
        if (tag.name() == "c") {
            start_cell(tag);
        } else if (tag.name() == "row") {
            start_row(count_from(tag["r"], row_ + 1));
        } else if (tag.name() == "mergeCell") {
            const std::string_view range = tag["ref"];
            const auto first = row_and_column(range);
            const auto [last_row, last_column] = row_and_column(range.substr(range.find(':') + 1));
            if (last_column == first.second && last_row > first.first) {
                merges_[first] = last_row;
            }
        } else {
            has_formula_ = has_formula_ || tag.name() == "f";
            inline_text_.open(tag);
        }
    }

    void close(std::string_view name, std::string_view text) {
        if (name == "v") {
            stored_ = text;
        } else if (name == "c") {
            add(value());
        } else if (name == "row" && filled_ > 0 && !spans_.empty()) {
            pass_to(spans_.rbegin()->first + 1);
        } else {
            inline_text_.close(name, text);
        }
    }

    Sheet finish() { return {cells_.finish(), width_, rows_of_several_cells_}; }

private:
    void start_row(std::size_t row) {
        if (row <= row_ || row > most_sheet_rows) {
            package_->refuse_as_damaged();
        }
        cells_.start_row(row_ = row);
        column_ = written_ = filled_ = 0;
    }

    void start_cell(const Tag& tag) {
        const std::size_t column = row_and_column(tag["r"]).second;
        column_ = column > 0 ? column : column_ + 1;
        if (column_ <= written_ || column_ > most_sheet_columns) {
            package_->refuse_as_damaged();
        }
        type_ = tag["t"];
        style_ = count_from(tag["s"], 0);
        stored_.clear();
        has_formula_ = false;
    }

    std::string value() {
        if (type_ == "inlineStr") {
            return inline_text_.take();
        }
        if (stored_.empty()) {
            if (has_formula_ && type_ != "str") {
                refuse(fmt::format("{}, column {}", place(source_->name(), row_), column_),
                       "this formula was saved without its value. Open the workbook in a "
                       "spreadsheet and save it");
            }
            return "";
        }
        if (type_ == "s") {
            const std::size_t index = count_from(stored_, shared_->strings.size());
            if (index >= shared_->strings.size()) {
                package_->refuse_as_damaged();
            }
            return shared_->strings[index];
        }
        if (type_ == "b") {
            return stored_ == "0" ? "FALSE" : "TRUE";
        }
        return type_.empty() || type_ == "n" ? number() : stored_;
    }

    std::string number() const {
        constexpr double year_10000 = 2'958'466;
        const double number = read_cell(stored_).value;
        const bool is_date =
            style_ < shared_->style_is_date.size() && shared_->style_is_date[style_];
        if (is_date && number >= 0 && number < year_10000) {
            return date_of(number, shared_->counts_from_1904);
        }
        // Excel stores 0.1 as 0.10000000000000001, which would be an odd name for a class.
        return std::isnan(number) ? stored_ : fmt::to_string(number);
    }

    void add(std::string_view text) {
        if (trimmed(text).empty()) {
            return;
        }
        if (const auto merge = merges_.find({row_, column_}); merge != merges_.end()) {
            spans_[column_] = {merge->second, std::string(text)};
        }
        pass_to(column_);
        write(text);
        rows_of_several_cells_ += ++filled_ == 2 ? 1 : 0;
    }

    /// The cells before this column are empty, or belong to a merged cell above.
    void pass_to(std::size_t column) {
        while (written_ + 1 < column) {
            const auto span = spans_.find(written_ + 1);
            write(span != spans_.end() && span->second.first >= row_ ? span->second.second : "");
        }
    }

    void write(std::string_view text) {
        cells_.add(text);
        width_ = std::max(width_, ++written_);
        package_->require_size(cells_.size());
    }

    const Source* source_;
    const Package* package_;
    const SharedParts* shared_;
    Transcript cells_;
    Merges merges_;
    std::map<std::size_t, std::pair<std::size_t, std::string>>
        spans_; ///< by column: last row, text
    std::size_t width_ = 0;
    std::size_t rows_of_several_cells_ = 0;

    std::size_t row_ = 0;
    std::size_t written_ = 0; ///< of the row's cells
    std::size_t filled_ = 0;

    std::size_t column_ = 0;
    std::string type_;
    std::size_t style_ = 0;
    std::string stored_;
    bool has_formula_ = false;
    RichText inline_text_;
};

} // namespace

void SharedParts::read_strings(Package& package, const std::string& part) {
    RichText text;
    package.read(part, {[&](const Tag& tag) { text.open(tag); },
                        [&](std::string_view name, std::string_view content) {
                            text.close(name, content);
                            if (name == "si") {
                                strings.push_back(text.take());
                            }
                        }});
}

void SharedParts::read_styles(Package& package, const std::string& part) {
    std::map<std::size_t, bool> own_formats;
    bool in_cell_styles = false;
    const auto open = [&](const Tag& tag) {
        const std::size_t format = count_from(tag["numFmtId"], 0);
        in_cell_styles = in_cell_styles || tag.name() == "cellXfs";
        if (tag.name() == "numFmt") {
            own_formats[format] = is_date_format(tag["formatCode"]);
        } else if (tag.name() == "xf" && in_cell_styles) {
            style_is_date.push_back(own_formats.contains(format) ? own_formats[format]
                                                                 : is_date_format(format));
        }
    };
    package.read(part, {open, [&](std::string_view name, std::string_view /*text*/) {
                            in_cell_styles = in_cell_styles && name != "cellXfs";
                        }});
}

Sheet read_sheet(const Source& source, Package& package, const std::string& part,
                 const SharedParts& shared) {
    const auto read = [&](Merges merges) {
        SheetReader reader(source, package, shared, std::move(merges));
        package.read(part, {[&](const Tag& tag) { reader.open(tag); },
                            [&](std::string_view name, std::string_view text) {
                                reader.close(name, text);
                            }});
        return reader;
    };
    // The merged ranges are listed after the cells, so a sheet that has some is read twice.
    SheetReader first = read({});
    return first.merges().empty() ? first.finish() : read(first.merges()).finish();
}

} // namespace melon::table
