#include <melon/base/progress.hpp>
#include <melon/design/parallel.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/encoding.hpp>
#include <melon/table/reading/body.hpp>
#include <melon/table/reading/early_limits.hpp>
#include <melon/table/refusal.hpp>

#include <memory>

namespace melon::table {
namespace {

/// What one thread learns from a chunk. Its levels have codes of their own until it is merged.
class ChunkReader {
public:
    ChunkReader(const Chunk& chunk, std::span<Column> columns, const MissingMarks& missing)
        : chunk_(chunk), missing_(&missing) {
        for (Column& column : columns) {
            if (column.is_text) {
                texts_.push_back({&column});
            } else {
                numbers_.push_back(
                    {&column, column.wanted.index, column.values.data(), column.decimal_mark});
            }
        }
    }

    void read(const Source& source, const Layout& layout) {
        thread_local std::string buffer;
        const std::string_view text = source.read(chunk_.begin, chunk_.end, buffer);
        const bool is_valid = is_utf8(text);
        Records records(text, layout.body.separator, chunk_.first_line);
        for (std::size_t row = chunk_.first_row; row < chunk_.first_row + chunk_.rows; ++row) {
            records.next();
            if (!is_valid) {
                require_utf8(source, layout, records);
            }
            if (!fits(records.cells(), layout.names.size())) {
                refuse_ragged(source, layout, records);
            }
            lines_.add(row, records.line());
            store(records, row);
        }
        for (Texts& texts : texts_) {
            tally_levels(texts);
        }
    }

    void merge(Lines& lines) const {
        lines.add(lines_);
        for (const Numbers& numbers : numbers_) {
            numbers.column->tally += numbers.tally;
            numbers.column->has_gaps |= numbers.tally.numbers() < chunk_.rows;
        }
        for (const Texts& texts : texts_) {
            texts.column->tally += texts.tally;
            merge_levels(texts);
        }
    }

private:
    struct Numbers {
        Column* column;
        std::size_t index;
        double* values;
        char decimal_mark;
        Tally tally = {};
    };

    struct Texts {
        Column* column;
        Dictionary levels = {};
        Tally tally = {};
    };

    static void require_utf8(const Source& source, const Layout& layout, const Records& records) {
        for (std::size_t j = 0; j < std::min(records.cells().size(), layout.names.size()); ++j) {
            if (!is_utf8(records.cells()[j])) {
                refuse_bytes(source, place(source.name(), records.line(), layout.names[j]));
            }
        }
    }

    void store(const Records& records, std::size_t row) {
        const bool has_own_marks = !missing_->are_usual();
        for (Numbers& numbers : numbers_) {
            Cell cell = records.read(numbers.index, numbers.decimal_mark);
            if (has_own_marks) [[unlikely]] {
                cell = missing_->among_numbers(records.cells()[numbers.index], cell);
            }
            numbers.values[row] = cell.value;
            numbers.tally.add(cell);
        }
        for (Texts& texts : texts_) {
            const std::size_t code =
                texts.levels.code_of(records.cells()[texts.column->wanted.index]);
            texts.column->values[row] = static_cast<double>(code);
        }
    }

    std::span<double> codes_of(const Texts& texts) const {
        return texts.column->values.subspan(chunk_.first_row, chunk_.rows);
    }

    void tally_levels(Texts& texts) const {
        std::vector<std::size_t> counts(texts.levels.size());
        for (const double code : codes_of(texts)) {
            ++counts[static_cast<std::size_t>(code)];
        }
        for (std::size_t code = 0; code < counts.size(); ++code) {
            const std::string_view text = texts.levels[code];
            texts.tally.add(missing_->among_numbers(text, read_cell(text)), counts[code]);
        }
    }

    void merge_levels(const Texts& texts) const {
        Column& column = *texts.column;
        std::vector<double> merged(texts.levels.size(), arma::datum::nan);
        for (std::size_t code = 0; code < merged.size(); ++code) {
            if (const std::string_view level = texts.levels[code]; missing_->in_text(level)) {
                column.has_gaps = true;
            } else {
                merged[code] = static_cast<double>(column.levels.code_of(as_name(level)));
            }
        }
        for (double& code : codes_of(texts)) {
            code = merged[static_cast<std::size_t>(code)];
        }
    }

    Chunk chunk_;
    const MissingMarks* missing_;
    std::vector<Numbers> numbers_;
    std::vector<Texts> texts_;
    Lines lines_;
};

} // namespace

Lines read_body(const Source& source, const Layout& layout, std::span<const Chunk> chunks,
                std::span<Column> columns) {
    for (Column& column : columns) {
        column.levels = {};
        column.tally = {};
        column.has_gaps = false;
    }
    Lines lines;
    EarlyLimits early_limits(source, columns);
    Progress progress("reading parts of the table", chunks.size());
    parallel_for_ordered(chunks.size(), [&](std::size_t k) -> std::function<void()> {
        const auto reader = std::make_shared<ChunkReader>(chunks[k], columns, layout.missing);
        reader->read(source, layout);
        progress.advance();
        return [&, reader, k] {
            reader->merge(lines);
            if (k + 1 < chunks.size()) {
                early_limits.require(chunks[k + 1].first_row);
            }
        };
    });
    return lines;
}

} // namespace melon::table
