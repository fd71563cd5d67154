#pragma once

#include <melon/table/dataset.hpp>

// A picture has room for two attributes. Which to show, and what to assume of the others.

namespace melon {

/// The two attributes that a picture of the samples shows. They are equal if there is only one.
struct Plane {
    arma::uword across = 0;
    arma::uword up = 0;
    bool asked_for = true; ///< false if telling_plane chose them

    arma::uvec shown() const { return across == up ? arma::uvec{across} : arma::uvec{across, up}; }
};

/// Whether an axis has room for the attribute's levels, if it has any.
bool fits_an_axis(const Dataset& data, arma::uword attribute);

/// The attributes that say most about the target, each taken alone.
Plane telling_plane(const Dataset& data);

/// Made-up samples with these values of the attributes shown. A hidden numeric attribute follows
/// its least-squares line on those shown, so the samples stay amid the data; a text one takes its
/// commonest level.
Design typical_samples(const Dataset& data, const arma::uvec& shown, const arma::mat& at);

/// Enough rows to judge a column by.
Dataset some_rows(const Dataset& data);

} // namespace melon
