#pragma once

#include <melon/optimise/objective.hpp>

#include <armadillo>

namespace melon::linear_regression {

/// The book's matrix: these rows of attributes, each with a 1 appended.
arma::mat augmented(const arma::mat& attributes);

/// The sum of squared errors that (3.9) minimises, as printed and multiplied out.
double E(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat);
double E_by_terms(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat);

/// (3.10), and its derivative.
arma::vec gradient(const arma::mat& X, const arma::vec& y, const arma::vec& w_hat);
arma::mat hessian(const arma::mat& X);

/// E with both derivatives. It keeps its own copy of the data.
Objective squared_error(arma::mat X, arma::vec y);

/// Of XᵀX. Throws InputError if it breaks down.
arma::mat inverse(const arma::mat& A);

/// (3.11) as printed. Throws InputError if the inverse breaks down; it may be wrong long before.
arma::vec normal_solution(const arma::mat& XtX, const arma::vec& Xty);
arma::vec closed_form(const arma::mat& X, const arma::vec& y);

/// (3.12)
double prediction(const arma::vec& x_hat, const arma::mat& X, const arma::vec& y);

/// The projection on to the columns of X.
arma::mat hat_matrix(const arma::mat& X);

/// Of the entries of (3.11), given more rows than columns.
arma::vec standard_errors(const arma::mat& X, const arma::vec& y);

} // namespace melon::linear_regression
