#include <melon/table/cells/plain.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/records.hpp>
#include <melon/table/refusal.hpp>

#include <algorithm>
#include <csv.h>

namespace melon::table {
namespace {

bool is_padding(char c) {
    return c == ' ' || c == '\t';
}

/// Whether a cell that starts or ends with this byte has nothing to trim there.
bool is_visible_ascii(char c) {
    return static_cast<signed char>(c) > ' ';
}

std::string_view tidied(std::string_view cell) {
    const bool tidy =
        cell.empty() || (is_visible_ascii(cell.front()) && is_visible_ascii(cell.back()));
    return tidy ? cell : trimmed(cell);
}

} // namespace

/// libcsv, fed a line at a time.
class Records::QuoteParser {
public:
    enum class State { complete, open, malformed };

    explicit QuoteParser(char separator) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, 4096);
    }
    ~QuoteParser() { csv_free(&parser_); }
    QuoteParser(const QuoteParser&) = delete;
    QuoteParser& operator=(const QuoteParser&) = delete;

    void restart(unsigned char options) {
        csv_fini(&parser_, nullptr, nullptr, nullptr);
        csv_set_opts(&parser_, options);
        text_.clear();
        ends_.clear();
        complete_ = false;
    }

    State feed(std::string_view line) {
        for (const std::string_view part : {line, std::string_view("\n")}) {
            if (csv_parse(&parser_, part.data(), part.size(), on_cell, on_record, this) !=
                part.size()) {
                return State::malformed;
            }
        }
        return complete_ ? State::complete : State::open;
    }

    void list_cells(std::vector<std::string_view>& cells) const {
        cells.clear();
        std::size_t begin = 0;
        for (const std::size_t end : ends_) {
            cells.push_back(tidied(std::string_view(text_).substr(begin, end - begin)));
            begin = end;
        }
    }

private:
    static void on_cell(void* bytes, std::size_t size, void* self) {
        auto& parser = *static_cast<QuoteParser*>(self);
        parser.text_.append(static_cast<const char*>(bytes), size);
        parser.ends_.push_back(parser.text_.size());
    }

    static void on_record(int /*terminator*/, void* self) {
        static_cast<QuoteParser*>(self)->complete_ = true;
    }

    csv_parser parser_{};
    std::string text_;
    std::vector<std::size_t> ends_;
    bool complete_ = false;
};

Records::Records(std::string_view text, Separator separator, std::size_t first_line)
    : text_(text), separator_(separator), line_(first_line), cursor_line_(first_line),
      next_feed_(text.find('\n')), next_return_(text.find('\r')), next_quote_(text.find('"')),
      quotes_(std::make_unique<QuoteParser>(separator.byte)) {}

Records::~Records() = default;

bool Records::next() {
    const bool moved = advance(true);
    if (cells_.size() < separator_.least_cells) {
        numbers_.resize(std::min(numbers_.size(), cells_.size()));
        cells_.resize(separator_.least_cells);
    }
    return moved;
}

bool Records::advance(bool want_cells) {
    for (;;) {
        offset_ = cursor_;
        line_ = cursor_line_;
        if (cursor_ == text_.size()) {
            return false;
        }
        const std::size_t quote = find('"', next_quote_);
        const std::string_view raw = take_line();
        const std::string_view line = unified(raw, false);
        if (is_blank(line)) {
            continue;
        }
        if (quote < cursor_) {
            return (!want_cells && surely_closed(line)) || split_quoted(raw);
        }
        if (want_cells) {
            split_plain(line);
        }
        return true;
    }
}

/// Searches again only once the cursor has passed the place that is `known`.
std::size_t Records::find(char c, std::size_t& known) const {
    if (known < cursor_) {
        known = text_.find(c, cursor_);
    }
    return known;
}

std::string_view Records::take_line() {
    const std::size_t end =
        std::min({find('\n', next_feed_), find('\r', next_return_), text_.size()});
    const std::string_view line = text_.substr(cursor_, end - cursor_);
    cursor_ = std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size());
    ++cursor_line_;
    return line;
}

/// The line with each separator as one byte, which is all that libcsv takes.
std::string_view Records::unified(std::string_view line, bool is_quoted) {
    const bool runs = separator_.byte == ' ';
    if (!runs && separator_.wide.empty()) {
        return line;
    }
    unified_.clear();
    char last = separator_.byte; // the last byte that was not padding inside a cell
    for (std::size_t i = 0; i < line.size(); ++i) {
        char c = line[i];
        if (c == '"') {
            is_quoted = !is_quoted && (last == separator_.byte || last == '"');
        } else if (!is_quoted && runs && is_padding(c)) {
            c = ' ';
            if (last == ' ') {
                continue;
            }
        } else if (!is_quoted && !runs && c == separator_.wide.front() &&
                   line.substr(i).starts_with(separator_.wide)) {
            c = separator_.byte;
            i += separator_.wide.size() - 1;
        }
        unified_ += c;
        last = c == separator_.byte || !is_padding(c) ? c : last;
    }
    if (runs && !is_quoted && unified_.ends_with(' ')) {
        unified_.pop_back();
    }
    return unified_;
}

bool Records::is_blank(std::string_view line) const {
    while (!(line = tidied(line)).empty()) {
        const char c = line.front();
        const bool markdown_rule =
            separator_.byte == '|' && separator_.skips_rules && (c == '-' || c == ':');
        const bool dos_end_of_file = c == '\x1A';
        if (line.starts_with("\"\"")) {
            line.remove_prefix(2);
        } else if (c == separator_.byte || markdown_rule || dos_end_of_file) {
            line.remove_prefix(1);
        } else {
            return false;
        }
    }
    return true;
}

/// A last quote between a cell's text and its end leaves no cell open, whatever came before.
bool Records::surely_closed(std::string_view line) const {
    const std::size_t last = line.rfind('"');
    const char before = last == 0 ? '"' : line[last - 1];
    return before != '"' && before != separator_.byte && !is_padding(before) &&
           (last + 1 == line.size() || line[last + 1] == separator_.byte);
}

/// Most cells are plain numbers, and reading one finds its end too.
[[gnu::flatten]] void Records::split_plain(std::string_view line) {
    const char separator = separator_.byte;
    for (std::size_t k = 0;; ++k) {
        if (k >= std::min(cells_.size(), numbers_.size())) {
            cells_.resize(k + 1);
            numbers_.resize(k + 1);
        }
        auto [number, end] = leading_number(line);
        if (end == line.size() || line[end] == separator) {
            cells_[k] = line.substr(0, end);
        } else {
            number.look = Look::word;
            end = std::min(line.find(separator, end), line.size());
            cells_[k] = tidied(line.substr(0, end));
        }
        numbers_[k] = number;
        if (end == line.size()) {
            cells_.resize(k + 1);
            return;
        }
        line.remove_prefix(end + 1);
    }
}

/// The lax mode reads 5" pipe, but would swallow the rows after an unclosed quote. So only the
/// strict mode may go on to the next line.
bool Records::split_quoted(std::string_view line) {
    using State = QuoteParser::State;
    quotes_->restart(0);
    State state = quotes_->feed(unified(line, false));
    if (state == State::open) {
        quotes_->restart(CSV_STRICT);
        state = quotes_->feed(unified(line, false));
        while (state == State::open && cursor_ < text_.size()) {
            state = quotes_->feed(unified(take_line(), true));
        }
    }
    quotes_->list_cells(cells_);
    numbers_.clear();
    return state == State::complete;
}

std::string in_quotes(std::string_view text) {
    std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(cell.data(), cell.size(), text.data(), text.size());
    return cell;
}

void refuse_unclosed_quote(std::string_view source, std::size_t line) {
    refuse(place(source, line), "a quote opens here and does not close at the end of its cell. "
                                "Close it, or remove it");
}

} // namespace melon::table
