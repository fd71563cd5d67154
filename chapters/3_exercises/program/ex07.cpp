#include <melon/exercises/ex07_best_code.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/program/exercise.hpp>

namespace melon::exercises {
namespace {

Figure nine_bits_figure(const arma::uvec& codes_by_distance, arma::uword bound) {
    const auto counts = arma::conv_to<arma::vec>::from(codes_by_distance.head(bound + 1));
    const arma::vec distances = arma::regspace(0, static_cast<double>(bound));
    Panel panel{.x = {.label = {"minimum distance d", "最小距离 d"}},
                .y = {.label = {"codes", "编码个数"}, .range = {{0, 1.12 * counts.max()}}}};
    panel.bars(distances, counts);
    for (arma::uword d = 0; d <= bound; ++d) {
        panel.text(distances(d), counts(d) + (0.04 * counts.max()), {shown(counts(d))});
    }
    return {
        .title = {"One code of nine bits reaches distance 6", "只有一种九位编码达到距离 6"},
        .caption =
            {"All binary codes of nine columns for four classes, up to the order and signs of the "
             "columns, by their minimum distance. None passes the counting bound, and exactly one "
             "meets it.",
             "四个类别、码长为 9 的全部二元码（不计列的顺序与正负），按最小距离统计。"
             "没有编码超过计数上界，恰有一种达到上界。"},
        .panels = {panel}};
}

void best_code(Report& report, std::uint64_t /*seed*/) {
    report.step("all-codes-of-nine-bits", "All codes of nine bits");
    report.say("We try every choice of nine among the seven splits of four classes.");
    const arma::uword bound = counting_bound(4, 9);
    const CodeSearch found = search_codes(4, 9);
    const arma::uword d = multiclass::min_distance(found.best);
    report.value("", "the counting bound on d", std::to_string(bound));
    report.value("", "codes tried", std::to_string(arma::accu(found.codes_by_distance)));
    report.value("", "the largest d", std::to_string(d));
    report.value("", "codes that reach it", std::to_string(found.codes_by_distance(d)));
    report.matrix("", "the best code", found.best);
    report.value("", "the largest d with all 7 splits",
                 std::to_string(multiclass::min_distance(found.best_using_all)));
    report.notice(
        "The search meets the bound. The best code is three columns, each taken three times.");
    report.figure("nine-bits", [=] { return nine_bits_figure(found.codes_by_distance, bound); });
}

const Exercise exercise_7("3.7", "The best code of nine bits (最优二元码)", best_code);

} // namespace
} // namespace melon::exercises
