#include <melon/program/report/advice.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <string_view>
#include <utility>

namespace melon {

std::string with_options(std::string message) {
    // Each column's reason comes through here, and a table may have thousands.
    if (!message.contains('`')) {
        return message;
    }
    for (const std::string name :
         {"target",       "features",   "ignore",    "classes",  "categorical", "numeric",
          "row_weights",  "header",     "separator", "encoding", "sheet",       "fill_missing",
          "drop_missing", "size",       "font_size", "ridge",    "code",        "code_length",
          "strategy",     "save_model", "holdout"}) {
        boost::replace_all(message, "`" + name + "`",
                           "--" + boost::replace_all_copy(name, "_", "-"));
    }
    for (const auto& [name, option] :
         {std::pair<std::string_view, std::string_view>("`ordinals`", "--ordinal"),
          {"`missing_marks`", "--na"},
          {"`decimal_mark`", "--decimal"},
          {"`sheet_to_predict`", "--predict-sheet"},
          {"`default_solver`", "--method auto"},
          {"`folder`", "--out"},
          {"`regression`", "melon-3.2-linear-regression"},
          {"`classification`",
           "melon-3.3-logistic-regression, melon-3.4-lda or melon-3.5-multiclass"}}) {
        boost::replace_all(message, name, option);
    }
    return message;
}

} // namespace melon
