#include <melon/design/parallel.hpp>
#include <melon/table/reading/chunks.hpp>

namespace melon::table {
namespace {

constexpr std::size_t longest_quoted_cell = 4 << 20;

struct Count {
    std::size_t rows = 0;
    std::size_t lines = 0;
    std::size_t end = 0; ///< short of the chunk's end if a quote is open there
};

Count count_rows(const Source& source, Separator separator, const Chunk& chunk) {
    thread_local std::string buffer;
    Records records(source.read(chunk.begin, chunk.end, buffer), separator, 0);
    std::size_t rows = 0;
    while (records.skip()) {
        ++rows;
    }
    return {rows, records.line(), chunk.begin + records.offset()};
}

} // namespace

std::vector<Chunk> cut_into_chunks(const Source& source, const Sample& body,
                                   std::size_t chunk_bytes) {
    std::vector<Chunk> chunks;
    for (std::size_t begin = body.rows.empty() ? body.end_offset : body.rows.front().offset;
         begin < source.size(); begin = chunks.back().end) {
        chunks.push_back({begin, source.next_line(begin + chunk_bytes)});
    }
    std::vector<Count> counts(chunks.size());
    parallel_for(chunks.size(),
                 [&](std::size_t k) { counts[k] = count_rows(source, body.separator, chunks[k]); });

    std::size_t row = 0;
    std::size_t line = body.rows.empty() ? body.end_line : body.rows.front().line;
    for (std::size_t k = 0; k < chunks.size(); ++k) {
        const Count& count = counts[k];
        if (const std::size_t rest = chunks[k].end - count.end; rest > 0) {
            if (k + 1 == chunks.size() || rest > longest_quoted_cell) {
                refuse_unclosed_quote(source.name(), line + count.lines);
            }
            // The cut fell inside a quoted cell, so the next chunk takes that whole record.
            chunks[k + 1].begin = count.end;
            counts[k + 1] = count_rows(source, body.separator, chunks[k + 1]);
        }
        chunks[k] = {chunks[k].begin, count.end, count.rows, row, line};
        row += count.rows;
        line += count.lines;
    }
    return chunks;
}

} // namespace melon::table
