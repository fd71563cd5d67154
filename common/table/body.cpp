#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/numerics/parallel.hpp>
#include <melon/table/body.hpp>
#include <melon/table/encoding.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/words.hpp>

#include <fmt/format.h>

#include <memory>
#include <set>

namespace melon::table {
namespace {

/// What one thread learns from a chunk. Its levels have codes of their own until it is merged.
class ChunkReader {
public:
    ChunkReader(const Chunk& chunk, std::span<Column> columns) : chunk_(chunk) {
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
                refuse_ragged(source, records.line(), records.cells().size(), layout.names);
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
        for (Numbers& numbers : numbers_) {
            const Cell cell = records.read(numbers.index, numbers.decimal_mark);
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
            texts.tally.add(read_cell(texts.levels[code]), counts[code]);
        }
    }

    void merge_levels(const Texts& texts) const {
        Column& column = *texts.column;
        std::vector<double> merged(texts.levels.size(), arma::datum::nan);
        for (std::size_t code = 0; code < merged.size(); ++code) {
            if (const std::string_view level = texts.levels[code]; is_missing_text(level)) {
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
    std::vector<Numbers> numbers_;
    std::vector<Texts> texts_;
    Lines lines_;
};

/// Counts the classes of the rows that are sure to stay. That spares reading the rest of a large
/// file whose classes are already too many.
class ClassCount {
public:
    void add(const Chunk& chunk, std::span<const Column> columns) {
        const Column& target = columns.back();
        is_counted_.resize(target.levels.size());
        for (std::size_t row = chunk.first_row; row < chunk.first_row + chunk.rows; ++row) {
            const auto is_gap = [row](const Column& column) {
                return std::isnan(column.values[row]);
            };
            if (is_gap(target)) {
                continue;
            }
            const auto code = static_cast<std::size_t>(target.values[row]);
            if (!is_counted_[code] && std::ranges::none_of(columns, is_gap)) {
                is_counted_[code] = true;
                count(read_cell(target.levels[code]));
            }
        }
    }

    bool is_past_limit() const { return numbers_.size() + words_ > limits::classes; }

private:
    void count(Cell label) {
        words_ += label.look == Look::word ? 1 : 0;
        if (label.is_number()) {
            numbers_.insert(label.value);
        }
    }

    std::vector<bool> is_counted_;
    std::set<double> numbers_;
    std::size_t words_ = 0;
};

/// Likewise for a text feature, once its levels have recurred too often to be names.
void require_few_levels(const Source& source, const Column& column, std::size_t rows) {
    const std::size_t levels = column.levels.size();
    if (column.wanted.all_are_features && levels > limits::features + 1 &&
        !column.tally.is_numeric() && rows - column.tally[Look::missing] >= 3 * levels) {
        refuse(fmt::format("column {} of {}", cited(column.name), source.name()),
               fmt::format("its first {} rows have {} levels, which is past the limit of {} "
                           "columns after encoding. Leave it out with --ignore",
                           grouped(rows), grouped(levels), grouped(limits::features)));
    }
}

[[noreturn]] void refuse_many_classes(const Source& source, const Column& target) {
    refuse(fmt::format("column {} of {}", cited(target.name), source.name()),
           fmt::format(
               "its classes are past the limit of {}. Name the class column with --target, keep "
               "some with --classes, or predict a number with melon-3.2-linear-regression",
               grouped(limits::classes)));
}

} // namespace

Lines read_body(const Source& source, const Layout& layout, std::span<const Chunk> chunks,
                std::span<Column> columns) {
    for (Column& column : columns) {
        column.levels = {};
        column.tally = {};
        column.has_gaps = false;
    }
    Lines lines;
    ClassCount classes;
    Progress progress("reading parts of the table", chunks.size());
    parallel_for_ordered(chunks.size(), [&](std::size_t k) -> std::function<void()> {
        const auto reader = std::make_shared<ChunkReader>(chunks[k], columns);
        reader->read(source, layout);
        progress.advance();
        return [&, reader, k] {
            reader->merge(lines);
            if (k + 1 == chunks.size() || columns.empty()) {
                return; // the whole table is judged later, with exact counts
            }
            for (const Column& column : columns) {
                require_few_levels(source, column, chunks[k + 1].first_row);
            }
            if (columns.back().wanted.all_are_classes) {
                classes.add(chunks[k], columns);
                if (classes.is_past_limit()) {
                    refuse_many_classes(source, columns.back());
                }
            }
        };
    });
    return lines;
}

} // namespace melon::table
