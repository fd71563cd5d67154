#include <melon/program/report/steps_json.hpp>

namespace melon {
namespace {

Value json_of(const std::vector<Row>& rows) {
    return std::vector<Value>(rows.begin(), rows.end());
}

Value json_of(const block::Any& any) {
    if (const auto* paragraph = std::get_if<block::Paragraph>(&any)) {
        return Value::object(
            {{"kind", paragraph->is_notice ? "notice" : "paragraph"}, {"text", paragraph->text}});
    }
    if (const auto* quantity = std::get_if<block::Quantity>(&any)) {
        return Value::object({{"kind", "value"},
                              {"equation", quantity->equation},
                              {"name", quantity->name},
                              {"cells", json_of(quantity->cells)}});
    }
    const auto& table = std::get<block::Table>(any);
    std::vector<Value> numeric;
    for (std::size_t j = 0; j < table.header.size(); ++j) {
        numeric.emplace_back(table.is_numeric(j));
    }
    return Value::object({{"kind", "table"},
                          {"header", table.header},
                          {"cells", json_of(table.rows)},
                          {"numeric", numeric},
                          {"more_rows", table.more_rows}});
}

} // namespace

Value steps_as_json(const std::vector<block::Any>& blocks) {
    std::vector<Value> steps;
    for (auto at = blocks.begin(); at != blocks.end(); ++at) {
        if (const auto* step = std::get_if<block::Step>(&*at)) {
            std::vector<Value> contents;
            for (auto next = at + 1; next != blocks.end() && !block::is_heading(*next); ++next) {
                contents.push_back(json_of(*next));
            }
            steps.push_back(Value::object(
                {{"name", step->name}, {"title", step->title}, {"blocks", contents}}));
        }
    }
    return steps;
}

} // namespace melon
