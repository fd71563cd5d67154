#include <melon/typeset/tex.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/spirit/home/x3.hpp>

#include <cctype>
#include <stdexcept>
#include <utility>

namespace melon::verify {
namespace {

namespace x3 = boost::spirit::x3;
using Kind = Tex::Kind;
using x3::lit;

/// One spelling for each meaning. What only sets the layout becomes a space.
const std::vector<std::pair<std::string, std::string>> spellings{
    {"\\\\", " "},
    {"&", " "},
    {"\\,", " "},
    {"\\;", " "},
    {"\\qquad", " "},
    {"\\quad", " "},
    {"\\big", " "},
    {"\\Big", " "},
    {"\\begin{aligned}", " "},
    {"\\end{aligned}", " "},
    {"\\begin{gathered}", " "},
    {"\\end{gathered}", " "},
    {"\\begin{pmatrix}", " ("},
    {"\\end{pmatrix}", ")"},
    {"\\begin{cases}", "\\cases("},
    {"\\end{cases}", ")"},
    {"\\boldsymbol", "#"},
    {"\\mathbf", "#"},
    {"\\mathit", "\\mathrm"},
    {"\\mathrm d", "\\partial"},
    {"\\tfrac", "\\frac"},
    {"\\times", "\\cdot"},
    {"\\simeq", "\\approx"},
    {R"(\mathop{\arg\min}\limits)", "\\argmin"},
    {"\\operatorname{tr}", "\\tr"},
    {"^{-\\top}", "^{-1}^\\top"},
    {"g^{-1}", "\\mathrm{ginverse}"},
};

/// Without spaces, with a matrix as (a, b; c, d), and with an @ before each bracket that touches.
std::string simplified(std::string tex) {
    for (std::size_t at = 0; (at = tex.find("\\begin{pmatrix}", at)) != std::string::npos; ++at) {
        std::string matrix = tex.substr(at, tex.find("\\end{pmatrix}", at) - at);
        const std::size_t length = matrix.size();
        boost::replace_all(matrix, "&", ",");
        boost::replace_all(matrix, "\\\\", ";");
        tex.replace(at, length, matrix);
    }
    for (const auto& [from, to] : spellings) {
        boost::replace_all(tex, from, to);
    }
    std::string simple;
    bool touching = false;
    for (const char letter : tex) {
        simple += letter == '(' && touching ? "@" : "";
        touching = std::isspace(static_cast<unsigned char>(letter)) == 0;
        simple.append(touching ? 1 : 0, letter);
    }
    return simple;
}

const auto become = [](auto& context) { _val(context) = std::move(_attr(context)); };
const auto add = [](auto& context) { _val(context).parts.push_back(std::move(_attr(context))); };
const auto add_first = [](auto& context) {
    _val(context).parts.insert(_val(context).parts.begin(), std::move(_attr(context)));
};
const auto add_text = [](auto& context) {
    std::ranges::remove_copy_if(_attr(context), std::back_inserter(_val(context).text),
                                [](char letter) { return letter == '{' || letter == '}'; });
};

/// What has been read so far becomes the first part of a new node.
auto wrap(Kind kind) {
    return x3::eps[([kind](auto& context) { _val(context) = Tex{kind, "", {_val(context)}}; })];
}

/// Starts a new node, on which the actions in the subject work. A rule defined in place would do
/// that too, but each would have the whole grammar compiled again.
template <class Subject>
struct Node : x3::parser<Node<Subject>> {
    using attribute_type = Tex;
    Kind kind;
    Subject subject;

    bool parse(auto& at, const auto& end, const auto& context, auto& /*outer*/,
               auto& result) const {
        Tex made{kind};
        const bool matched = subject.parse(at, end, context, made, x3::unused);
        result = std::move(made);
        return matched;
    }
};

template <class Subject>
auto node(Kind kind, const Subject& subject) {
    return Node<Subject>{{}, kind, subject};
}

auto text(const auto& parser) {
    return x3::raw[parser][add_text];
}

auto joined(const auto& sign, const auto& operand) {
    return node(Kind::joined, text(sign) >> operand[add])[add];
}

x3::symbols<> one_of(std::initializer_list<const char*> words) {
    x3::symbols<> table;
    for (const char* word : words) {
        table.add(word);
    }
    return table;
}

const x3::rule<struct Statements, Tex> statements;
const x3::rule<struct Chain, Tex> chain;
const x3::rule<struct Sum, Tex> sum;
const x3::rule<struct Product, Tex> product;
const x3::rule<struct Factor, Tex> factor;
const x3::rule<struct Atom, Tex> atom;
const x3::rule<struct Argument, Tex> argument;
const x3::rule<struct Symbol, Tex> symbol;
const x3::rule<struct Group, Tex> group;

const auto letter =
    x3::alpha | ("\\mathrm{" >> +x3::alpha >> '}') |
    one_of({"\\beta", "\\delta", "\\ell", "\\eta", "\\kappa", "\\lambda", "\\mu", "\\phi", "\\pi",
            "\\rho", "\\Sigma", "\\sigma", "\\theta", "\\varepsilon", "\\dots", "\\vdots"});
const auto bold = '#' >> (letter | x3::digit);
const auto name = -one_of({"\\hat", "\\bar", "\\nabla"}) >> (letter | bold | ('{' >> bold >> '}'));
const auto marks = text(*one_of({"'", "^*", "^+", "^-", "^t", "^{t+1}"}));
const auto subscript =
    node(Kind::symbol, text(letter | x3::digit | one_of({"\\min", "\\max", "\\perp"})))[add];
const auto symbol_def =
    node(Kind::symbol,
         text(name) >> -('_' >> (subscript | ('{' >> +(subscript | '_') >> '}'))) >> marks)[become];

const auto argument_def = ('{' >> chain[become] >> '}') |
                          node(Kind::number, text(x3::digit))[become] |
                          node(Kind::symbol, text(name))[become];
const auto group_def =
    node(Kind::group, -lit('@') >> '(' >> joined(x3::eps, chain) >>
                          *joined(one_of({",", ";", "\\mid"}), chain) >> -lit('.') >> ')')[become];

const auto variables = "}{" >> +("\\partial" >> factor[add]) >> '}';
const auto atom_def =
    node(Kind::number, text(+x3::digit >> -('.' >> +x3::digit)))[become] |
    node(Kind::derivative,
         "\\frac{\\partial" >> text(-lit("^2")) >> sum[add] >> variables)[become] |
    node(Kind::derivative, "\\frac{\\partial" >> variables >> product[add_first])[become] |
    node(Kind::fraction, "\\frac" >> argument[add] >> argument[add])[become] |
    node(Kind::function, text(lit("\\sqrt")) >> argument[add])[become] |
    node(Kind::function, text(lit("\\lVert")) >> sum[add] >> "\\rVert" >> -lit("_2"))[become] |
    node(Kind::function, text(lit("\\lvert")) >> sum[add] >> "\\rvert")[become] | group[become] |
    (symbol[become] >> -(&lit('@') >> wrap(Kind::call) >> group[add]));

const auto factor_def =
    node(Kind::big, text(one_of({"\\sum", "\\prod"})) >> '_' >> argument[add] >>
                        -('^' >> argument[add]) >> product[add])[become] |
    node(Kind::big,
         text(one_of({"\\argmin", "\\min", "\\max"})) >> '_' >> argument[add] >> sum[add])[become] |
    node(Kind::function,
         text(one_of({"/", "\\ln", "\\sin", "\\cos", "\\det", "\\tr", "\\max", "\\cases"})) >>
             factor[add])[become] |
    (atom[become] >>
     *(("^\\top" >> wrap(Kind::transpose)) | ('^' >> wrap(Kind::power) >> argument[add])));

const auto product_def = node(Kind::product, +joined(-lit("\\cdot"), factor))[become];
const auto sum_def =
    node(Kind::sum, joined(-lit('-'), product) >> *joined(one_of({"+", "-"}), product))[become];
const auto relation = one_of({"=", "<", ">", "\\le", "\\ge", "\\approx", "\\in"});
const auto chain_def = node(Kind::chain, joined(x3::eps, sum) >> *joined(relation, sum))[become];

const auto pause = one_of({",", "."}) | ((lit("\\text{") | "\\tag{") >> *~x3::char_('}') >> '}');
const auto statements_def = *pause >> chain[add] % +pause >> *pause;

BOOST_SPIRIT_DEFINE(statements, chain, sum, product, factor, atom, argument, symbol, group)

} // namespace

const Tex& Tex::sole() const {
    const bool is_list = kind >= Kind::joined && kind != Kind::group;
    return is_list && parts.size() == 1 && text != "-" ? parts[0].sole() : *this;
}

std::vector<Tex> parse_tex(std::string tex) {
    tex = simplified(std::move(tex));
    auto at = tex.cbegin();
    Tex all;
    if (!x3::parse(at, tex.cend(), statements, all) || at != tex.cend()) {
        throw std::runtime_error("cannot read the TeX from " + std::string(at, tex.cend()));
    }
    return all.parts;
}

} // namespace melon::verify
