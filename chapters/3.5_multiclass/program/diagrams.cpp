#include "diagrams.hpp"

#include <melon/base/text.hpp>
#include <melon/multiclass/correction.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace melon::multiclass {
namespace {

constexpr Style positive_side{0};
constexpr Style negative_side{1};
constexpr Style sitting_out{Style::guide};
constexpr Style outcome{2};

/// A sheet on which line 0 is at the top and lines are one unit apart.
Panel sheet(Text title, double left, double right, double last_line) {
    return {.title = std::move(title),
            .x = {.range = {{left, right}}, .hidden = true},
            .y = {.range = {{last_line + 0.6, -1.6}}, .hidden = true}};
}

void boxed(Panel& panel, double x, double y, double width, Text words, Style style) {
    panel.boxes({{x - (width / 2), y - 0.4, x + (width / 2), y + 0.4}}, {}, style);
    panel.text(x, y, std::move(words));
}

std::string drawn_sign(double entry) {
    return entry < 0 ? "−" : sign_of(entry);
}

void boxed_signs(Panel& panel, double y, const arma::mat& word) {
    for (arma::uword j = 0; j < word.n_elem; ++j) {
        const Style side = word(j) > 0 ? positive_side : negative_side;
        boxed(panel, static_cast<double>(j), y, 0.86, {drawn_sign(word(j))},
              word(j) == 0 ? sitting_out : side);
    }
}

std::string classes_on(const arma::vec& column, double side) {
    std::vector<std::string> names;
    for (const arma::uword k : arma::uvec(arma::find(column == side))) {
        names.push_back(fmt::format("C{}", k + 1));
    }
    return fmt::format("{}", fmt::join(names, " "));
}

/// A line per classifier: its two sides, its score and its answer. Below them, the winner.
Panel contests(Text title, const Code& M, const arma::rowvec& f, bool votes) {
    constexpr double last_line = 6.5;
    Panel panel = sheet(std::move(title), -0.4, 9, last_line);
    panel.text(1.2, -1, {"+"});
    panel.text(3.5, -1, {"−"});
    panel.text(6, -1, {"score", "线性输出"});
    panel.text(8, -1, {"answer", "预测"});
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        const auto y = static_cast<double>(j);
        panel.text(0, y, {fmt::format("f{}", j + 1)});
        boxed(panel, 1.2, y, 1.2, {classes_on(M.col(j), +1)}, positive_side);
        boxed(panel, 3.5, y, votes ? 1.2 : 3, {classes_on(M.col(j), -1)}, negative_side);
        panel.text(6.6, y, {fmt::format("{}{:.2f}", drawn_sign(f(j)), std::abs(f(j)))},
                   Align::right);
        panel.text(8, y, {votes ? classes_on(M.col(j), f(j) > 0 ? +1 : -1) : drawn_sign(f(j))});
    }
    const arma::uword winner = Decoder(M, Distance::hamming).decode(f)(0);
    panel.text(7.1, last_line, {"the result", "最终结果"}, Align::right);
    boxed(panel, 8, last_line, 1.2, {fmt::format("C{}", winner + 1)}, outcome);
    return panel;
}

/// The root of a whole number as the book writes it: 4, √10, 2√3.
std::string as_root(double distance) {
    const long square = std::lround(distance * distance);
    long whole = std::lround(std::floor(distance));
    while (whole > 1 && square % (whole * whole) != 0) {
        --whole;
    }
    if (whole * whole == square) {
        return std::to_string(whole);
    }
    return fmt::format("{}√{}", whole > 1 ? std::to_string(whole) : "", square / (whole * whole));
}

/// The code words, the word below them, and the distances beside them with the least one boxed.
Panel decoding(Text title, const Example& example, const std::vector<Text>& names) {
    const Code& M = example.code;
    const auto L = static_cast<double>(M.n_cols);
    const double word_line = static_cast<double>(M.n_rows) + 0.4;
    const double margin = 0.4 + (0.2 * L); // the room for a name or a distance
    Panel panel = sheet(std::move(title), -0.7 - margin, L + (2.9 * margin), word_line);
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        panel.text(static_cast<double>(j), -0.9, {fmt::format("f{}", j + 1)});
    }
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        panel.text(-0.7, static_cast<double>(k), names[k], Align::right);
        boxed_signs(panel, static_cast<double>(k), M.row(k));
    }
    panel.text(-0.7, word_line, {"test", "测试"}, Align::right);
    boxed_signs(panel, word_line, example.word);

    for (const Distance distance : {Distance::hamming, Distance::euclidean}) {
        const bool hamming = distance == Distance::hamming;
        const double x = L - 0.4 + ((hamming ? 0.85 : 2.5) * margin);
        const arma::vec d = distances(M, example.word, distance);
        panel.text(x, -0.9, hamming ? Text{"Hamming", "海明距离"} : Text{"Euclid", "欧氏距离"});
        for (arma::uword k = 0; k < M.n_rows; ++k) {
            const Text words{hamming ? fmt::format("{}", d(k)) : as_root(d(k))};
            if (d(k) == d.min()) {
                boxed(panel, x, static_cast<double>(k), margin, words, outcome);
            } else {
                panel.text(x, static_cast<double>(k), words);
            }
        }
    }
    return panel;
}

std::vector<Text> as_texts(const std::vector<std::string>& classes) {
    std::vector<Text> texts;
    texts.reserve(classes.size());
    for (const std::string& name : classes) {
        texts.push_back({shortened(name, 10)});
    }
    return texts;
}

} // namespace

std::string sign_of(double entry) {
    if (entry == 0) {
        return "0";
    }
    return entry > 0 ? "+" : "-";
}

Figure ovo_ovr_figure(const arma::rowvec& ovo_scores, const arma::rowvec& ovr_scores) {
    const arma::uword N = ovr_scores.n_elem;
    return {.title = {"Two ways to ask about four classes", "四个类别的两种拆解方式"},
            .caption = {"The book's figure 3.4, with the scores of trained classifiers on one new "
                        "sample. OvO asks about each pair and counts the votes; OvR asks about "
                        "each class and takes the one that says yes.",
                        "原书图 3.4，线性输出来自实际训练的分类器对同一个新样本的输出。"
                        "OvO 对每两个类别各问一次，再统计票数；OvR 对每个类别各问一次，"
                        "取预测为正的那一类。"},
            .panels = {contests({"One against one (OvO)", "一对一（OvO）"}, one_vs_one(N),
                                ovo_scores, true),
                       contests({"One against the rest (OvR)", "一对其余（OvR）"}, one_vs_rest(N),
                                ovr_scores, false)}};
}

Figure ecoc_figure() {
    const std::vector<Text> names = as_texts(binary_example().classes);
    return {
        .title = {"The nearest code word wins", "距离最小的编码获胜"},
        .caption =
            {"The book's figure 3.5, with the distances computed and the least ones boxed. The "
             "binary code gives C3 although f2 disagrees with it. In the ternary code a zero costs "
             "½ in Hamming distance.",
             "原书图 3.5，距离均由计算得到，最小者加框。二元码中 f2 与 C3 的编码不符，结果仍是 C3。"
             "三元码中每个 0 在海明距离里计 ½。"},
        .panels = {decoding({"A binary code", "二元码"}, binary_example(), names),
                   decoding({"A ternary code", "三元码"}, ternary_example(), names)}};
}

Figure animals_figure() {
    return {.title = {"A code that corrects nothing", "没有纠错能力的编码"},
            .caption = {"The word is the cat's. But the bird is only one sign away, so a single "
                        "error by f3 changes the answer; and f2 is f1 negated, so it adds nothing.",
                        "测试编码与猫的编码相同。但鸟只差一位，f3 一旦出错结果就变；"
                        "f2 只是 f1 取反，不提供新信息。"},
            .panels = {decoding({}, animal_example(),
                                {{"cat", "猫"}, {"dog", "狗"}, {"bird", "鸟"}, {"fish", "鱼"}})}};
}

Figure flips_figure() {
    const Code M = exhaustive_code(4);
    // The worst order: first the columns in which C2 opposes C1.
    const arma::uvec order = arma::stable_sort_index(M.row(0) % M.row(1));
    const auto at = [=](double count) -> Snapshot {
        const arma::uvec flipped = order.head(static_cast<arma::uword>(count));
        Example example{numbered_classes(M.n_rows), M, M.row(0).t()};
        example.word(flipped) *= -1;
        Panel panel = decoding({}, example, as_texts(example.classes));
        const arma::vec places = arma::conv_to<arma::vec>::from(flipped);
        panel.points(places, arma::vec(places.n_elem).fill(static_cast<double>(M.n_rows) - 0.15),
                     {"flipped", "被翻转的位"}, {Style::ink});
        const arma::vec d = hamming_distances(M, example.word);
        if (d(0) > d.min()) {
            return {{panel},
                    {"Wrong: another class is nearer than C1", "错误：别的类别比 C1 更近"}};
        }
        return {{panel},
                arma::accu(d == d(0)) > 1
                    ? Text{"A tie: another class is as near as C1", "平局：别的类别与 C1 一样近"}
                    : Text{"Right: C1 is the nearest", "正确：C1 最近"}};
    };
    const arma::uword d = min_distance(M);
    const arma::uword safe = correctable_errors(M).value_or(0);
    return {.title = {"How many wrong classifiers a code survives", "编码能容忍多少个分类器出错"},
            .caption =
                {fmt::format("The exhaustive code for four classes has d = {}, so "
                             "⌊(d − 1)/2⌋ = {}. The test word starts as that of C1. Its signs "
                             "are flipped in the worst order: first those that lead to C2.",
                             d, safe),
                 fmt::format(
                     "四个类别的穷举码 d = {}，所以 ⌊(d − 1)/2⌋ = {}。测试编码起初就是 C1 的编码，"
                     "然后按最不利的顺序翻转：先翻转使它靠近 C2 的那些位。",
                     d, safe)},
            .slider = Slider{{"flipped signs", "翻转的位数"},
                             arma::regspace(0, static_cast<double>(M.n_cols)),
                             static_cast<double>(safe),
                             at}};
}

bool fits_in_a_diagram(const Code& M) {
    return M.n_rows <= 12 && M.n_cols <= 15;
}

Figure word_figure(const Example& example) {
    return {.title = {"The word's distance from each code word", "测试编码到各类编码的距离"},
            .caption = {"The least distances are boxed. A zero costs ½ in Hamming distance.",
                        "最小的距离加框。每个 0 在海明距离里计 ½。"},
            .panels = {decoding({}, example, as_texts(example.classes))}};
}

Figure code_figure(const std::vector<std::string>& classes, const Code& M) {
    const Code corner = M.submat(
        0, 0, arma::size(std::min<arma::uword>(M.n_rows, 20), std::min<arma::uword>(M.n_cols, 45)));
    Panel panel{.x = {.label = {"classifier", "分类器"}}, .y = {.label = {"class", "类别"}}};
    for (arma::uword j = 0; j < corner.n_cols; j += 1 + (corner.n_cols / 16)) {
        panel.x.ticks.emplace_back(j, Text{std::to_string(j + 1)});
    }
    std::vector<Text> entries;
    for (arma::uword k = 0; k < corner.n_rows; ++k) {
        panel.y.ticks.emplace_back(k, Text{shortened(classes[k], 20)});
        for (arma::uword j = 0; j < corner.n_cols; ++j) {
            entries.push_back({drawn_sign(corner(k, j))});
        }
    }
    panel.cells(corner, entries);
    const bool whole = corner.n_elem == M.n_elem;
    return {
        .title = whole ? Text{"The code matrix", "编码矩阵"}
                       : Text{fmt::format("The first {} × {} entries of the code matrix",
                                          corner.n_rows, corner.n_cols),
                              fmt::format("编码矩阵左上角的 {} × {} 个元素", corner.n_rows,
                                          corner.n_cols)},
        .caption =
            {fmt::format(
                 "A row for each of {} classes and a column for each of {} classifiers{}. Any two "
                 "rows have opposite signs in at least {} of the columns.",
                 M.n_rows, M.n_cols, whole ? "" : "; only the first are drawn", min_distance(M)),
             fmt::format(
                 "{} 个类别各占一行，{} 个分类器各占一列{}。任意两行至少在 {} 列上符号相反。",
                 M.n_rows, M.n_cols, whole ? "" : "，图中只画出开头部分", min_distance(M))},
        .panels = {panel}};
}

} // namespace melon::multiclass
