#include <melon/harness/search.hpp>
#include <melon/typeset/scope.hpp>

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace melon::verify {
namespace {

bool is_counter(const Tex& subscript) {
    return subscript.text.size() == 1 && std::string("ijklndm").contains(subscript.text);
}

bool counts(const Tex& subscript) {
    return is_counter(subscript) || std::isdigit(subscript.text[0]) != 0;
}

/// The key that x_i, x_k and x_1 share.
std::string family_of(const Tex& symbol) {
    std::string key = symbol.text;
    for (const Tex& subscript : symbol.parts) {
        key += "_" + (counts(subscript) ? "?" : subscript.text);
    }
    return key;
}

std::string with_arity(const std::string& key, std::size_t arity) {
    return arity == 0 ? key : fmt::format("{}({})", key, arity);
}

Tex symbol_named(const std::string& name) {
    return parse_tex(name).at(0).sole();
}

arma::mat times(const arma::mat& a, const arma::mat& b) {
    if (a.n_elem == 1) {
        return a[0] * b;
    }
    return b.n_elem == 1 ? arma::mat(a * b[0]) : arma::mat(a * b);
}

} // namespace

bool relation_holds(const arma::mat& a, const std::string& relation, const arma::mat& b) {
    const double gap = arma::as_scalar(a - b);
    if (gap == 0) {
        return relation != "<" && relation != ">";
    }
    return gap < 0 ? relation == "<" || relation == "\\le" : relation == ">" || relation == "\\ge";
}

Scope::Scope() {
    let("e", arma::datum::e);
    let("\\pi", arma::datum::pi);
}

void Scope::let(const std::string& name, const arma::mat& value) {
    meanings_[key_of(symbol_named(name))] = {value};
}

void Scope::range(const std::string& counter, int first, int last) {
    ranges_[counter] = {first, last};
    let(counter, last);
}

void Scope::entries(const std::string& name, const arma::mat& values) {
    const Tex symbol = symbol_named(name);
    const auto counted = [&](std::size_t place, arma::uword offset) {
        const int first = ranges_.at(symbol.parts[place].text).first;
        return fmt::format("_{}", first + static_cast<int>(offset));
    };
    for (arma::uword i = 0; i < values.n_rows; ++i) {
        for (arma::uword j = 0; j < values.n_cols; ++j) {
            const std::string column = symbol.parts.size() == 2 ? counted(1, j) : "";
            meanings_[symbol.text + counted(0, i) + column] = {arma::mat{values(i, j)}};
        }
    }
}

void Scope::rows(const std::string& name, const arma::mat& values) {
    const Tex symbol = symbol_named(name);
    int index = ranges_.at(symbol.parts.at(0).text).first;
    for (arma::uword i = 0; i < values.n_rows; ++i) {
        meanings_[fmt::format("{}_{}", symbol.text, index++)] = {values.row(i).t()};
    }
}

void Scope::define(const std::string& tex) {
    for (const Tex& equation : parse_tex(tex)) {
        const Tex& head = equation.parts.at(0).sole();
        const bool is_call = head.kind == Tex::Kind::call;
        const Tex& symbol = is_call ? head.parts[0] : head;
        Meaning meaning{.body = {equation.parts.at(1).parts[0]}};
        for (const Tex& subscript : symbol.parts) {
            if (is_counter(subscript)) {
                meaning.parameters.push_back(subscript.text);
            }
        }
        const std::string key = meaning.parameters.empty() ? key_of(symbol) : family_of(symbol);
        const std::size_t arity = is_call ? head.parts[1].parts.size() : 0;
        for (std::size_t k = 0; k < arity; ++k) {
            meaning.parameters.push_back(key_of(head.parts[1].parts[k].sole()));
        }
        meanings_[with_arity(key, arity)] = meaning;
    }
}

arma::mat Scope::value(const Tex& tex) {
    switch (tex.kind) {
    case Tex::Kind::number:
        return {std::stod(tex.text)};
    case Tex::Kind::symbol:
        return look_up(tex, {});
    case Tex::Kind::call:
        return call(tex);
    case Tex::Kind::function:
        return function(tex);
    case Tex::Kind::fraction:
        return value(tex.parts[0]) / number(tex.parts[1]);
    case Tex::Kind::power:
        return power(tex);
    case Tex::Kind::transpose:
        return value(tex.parts[0]).t();
    case Tex::Kind::big:
        if (tex.text == "\\min" || tex.text == "\\max") {
            return value(tex.parts.back());
        }
        return tex.text == "\\argmin" ? minimiser(tex) : series(tex);
    case Tex::Kind::derivative:
        return derivative(tex, tex.text.empty() ? 1 : 2);
    case Tex::Kind::joined:
        return tex.text == "-" ? arma::mat(-value(tex.parts[0])) : value(tex.parts[0]);
    case Tex::Kind::group:
        return group(tex);
    default:
        return list(tex);
    }
}

double Scope::number(const Tex& tex) {
    return arma::as_scalar(value(tex));
}

arma::mat Scope::value_with(const Locals& locals, const Tex& tex) {
    const std::size_t before = locals_.size();
    locals_.insert(locals_.end(), locals.begin(), locals.end());
    try {
        arma::mat result = value(tex);
        locals_.resize(before);
        return result;
    } catch (const std::exception&) {
        locals_.resize(before);
        throw;
    }
}

/// x_i is "x_3" while i is 3.
std::string Scope::key_of(const Tex& symbol) {
    std::string key = symbol.text;
    for (const Tex& subscript : symbol.parts) {
        key += "_" + (is_counter(subscript) ? std::to_string(std::lround(number(subscript)))
                                            : subscript.text);
    }
    return key;
}

arma::mat Scope::look_up(const Tex& symbol, std::vector<arma::mat> arguments) {
    const std::string key = with_arity(key_of(symbol), arguments.size());
    const auto local =
        std::ranges::find(locals_.rbegin(), locals_.rend(), key, &Locals::value_type::first);
    if (local != locals_.rend()) {
        return local->second;
    }
    auto found = meanings_.find(key);
    if (found == meanings_.end()) {
        found = meanings_.find(with_arity(family_of(symbol), arguments.size()));
        if (found == meanings_.end()) {
            throw std::runtime_error("nothing is bound to " + key);
        }
        auto place = arguments.begin();
        for (const Tex& subscript : symbol.parts) {
            if (counts(subscript)) {
                const double index =
                    is_counter(subscript) ? number(subscript) : std::stod(subscript.text);
                place = arguments.insert(place, arma::mat{index}) + 1;
            }
        }
    }
    const Meaning& meaning = found->second;
    Locals locals;
    for (std::size_t k = 0; k < arguments.size(); ++k) {
        locals.emplace_back(meaning.parameters.at(k), arguments[k]);
    }
    return meaning.body.empty() ? meaning.value : value_with(locals, meaning.body[0]);
}

/// The argument "y = 1" of a probability passes the 1.
arma::mat Scope::call(const Tex& tex) {
    std::vector<arma::mat> arguments;
    for (const Tex& item : tex.parts[1].parts) {
        arguments.push_back(value(item.parts[0].parts.back()));
    }
    return look_up(tex.parts[0], arguments);
}

arma::mat Scope::function(const Tex& tex) {
    using Matrix = const arma::mat&;
    static const std::map<std::string, double (*)(Matrix)> functions{
        {"/", [](Matrix a) { return 1 / arma::as_scalar(a); }},
        {"\\ln", [](Matrix a) { return std::log(arma::as_scalar(a)); }},
        {"\\sin", [](Matrix a) { return std::sin(arma::as_scalar(a)); }},
        {"\\cos", [](Matrix a) { return std::cos(arma::as_scalar(a)); }},
        {"\\sqrt", [](Matrix a) { return std::sqrt(arma::as_scalar(a)); }},
        {"\\lvert", [](Matrix a) { return std::abs(arma::as_scalar(a)); }},
        {"\\lVert", [](Matrix a) { return arma::norm(a, "fro"); }},
        {"\\det", [](Matrix a) { return arma::det(a); }},
        {"\\tr", [](Matrix a) { return arma::trace(a); }},
        {"\\max", [](Matrix a) { return a.max(); }},
        // Values and conditions alternate, and just one condition may hold.
        {"\\cases", [](Matrix a) {
             const arma::mat cases = arma::reshape(a, 2, a.n_elem / 2);
             const arma::mat chosen = cases.cols(arma::find(cases.row(1)));
             return arma::as_scalar(chosen.row(0));
         }}};
    return {functions.at(tex.text)(value(tex.parts[0]))};
}

arma::mat Scope::power(const Tex& tex) {
    const arma::mat base = value(tex.parts[0]);
    const double exponent = number(tex.parts[1]);
    if (base.n_elem == 1) {
        return {std::pow(base[0], exponent)};
    }
    return arma::powmat(base, static_cast<int>(exponent));
}

/// Below the sign stands "i", "i = 1", or "x \in X" for the rows of a matrix.
arma::mat Scope::series(const Tex& tex) {
    const Tex& below = tex.parts[0].sole();
    const bool is_bare = below.kind == Tex::Kind::symbol;
    const std::string counter = is_bare ? below.text : below.parts.at(0).sole().text;
    arma::mat steps;
    if (is_bare) {
        steps = arma::regspace(ranges_.at(counter).first, ranges_.at(counter).second);
    } else if (below.parts.at(1).text == "\\in") {
        steps = value(below.parts[1]);
    } else {
        steps = arma::regspace(number(below.parts[1]), number(tex.parts.at(1)));
    }
    arma::mat total;
    for (arma::uword k = 0; k < steps.n_rows; ++k) {
        const arma::mat term = value_with({{counter, steps.row(k).t()}}, tex.parts.back());
        if (k == 0) {
            total = term;
        } else {
            total = tex.text == "\\sum" ? arma::mat(total + term) : times(total, term);
        }
    }
    return total;
}

/// Below the sign stands a vector, or a row of numbers.
arma::mat Scope::minimiser(const Tex& tex) {
    const Tex& below = tex.parts[0].sole();
    const arma::mat shape = value(below);
    const auto objective = [&](const arma::vec& point) {
        Locals locals;
        if (below.kind == Tex::Kind::symbol) {
            locals.emplace_back(key_of(below), point);
        } else {
            for (std::size_t k = 0; k < below.parts.size(); ++k) {
                locals.emplace_back(key_of(below.parts[k].sole()), arma::mat{point(k)});
            }
        }
        return arma::as_scalar(value_with(locals, tex.parts.back()));
    };
    return arma::reshape(search_minimum(objective, arma::zeros(shape.n_elem)), arma::size(shape));
}

/// By the first `order` variables. The result has the shape of the variable, or for a transposed
/// variable a column for each of its entries.
arma::mat Scope::derivative(const Tex& tex, std::size_t order) {
    if (order + 1 != tex.parts.size()) {
        throw std::runtime_error("the order of a derivative is not the number of its variables");
    }
    Tex inner = tex.parts[0];
    if (order == 2) {
        inner = {Tex::Kind::derivative, "", {tex.parts[0], tex.parts[1]}};
    }
    const bool by_row = tex.parts[order].kind == Tex::Kind::transpose;
    const Tex& variable = by_row ? tex.parts[order].parts[0] : tex.parts[order];
    const arma::mat point = value(variable);
    arma::mat slopes;
    for (arma::uword k = 0; k < point.n_elem; ++k) {
        const auto at = [&](double step) {
            arma::mat moved = point;
            moved[k] += step;
            return value_with({{key_of(variable), moved}}, inner);
        };
        const double h = 1e-3; // The error goes with h⁴, and the rounding with ε/h² at worst.
        const arma::mat slope = (8 * (at(h) - at(-h)) - (at(2 * h) - at(-2 * h))) / (12 * h);
        slopes = arma::join_rows(slopes, slope);
    }
    if (by_row || point.n_elem == 1) {
        return slopes;
    }
    if (slopes.n_elem != point.n_elem) {
        throw std::runtime_error("a vector is differentiated by a column, and not by a row");
    }
    return arma::reshape(slopes, arma::size(point));
}

arma::mat Scope::list(const Tex& tex) {
    arma::mat result = value(tex.parts.at(0));
    bool holds = true;
    for (std::size_t k = 1; k < tex.parts.size(); ++k) {
        const arma::mat next = value(tex.parts[k]);
        if (tex.kind == Tex::Kind::chain) {
            holds = holds && relation_holds(result, tex.parts[k].text, next);
            result = next;
        } else {
            result = tex.kind == Tex::Kind::sum ? arma::mat(result + next) : times(result, next);
        }
    }
    const bool is_condition = tex.kind == Tex::Kind::chain && tex.parts.size() > 1;
    return is_condition ? arma::mat{holds ? 1.0 : 0.0} : result;
}

/// Commas lay side by side, and semicolons stack.
arma::mat Scope::group(const Tex& tex) {
    arma::mat above;
    arma::mat row;
    for (const Tex& item : tex.parts) {
        if (item.text == ";") {
            above = arma::join_cols(above, row);
            row.reset();
        }
        row = arma::join_rows(row, value(item));
    }
    return arma::join_cols(above, row);
}

} // namespace melon::verify
