#pragma once

#include <compare>
#include <string>
#include <vector>

namespace nnc {

/// Two constituents: "olive" and "oil", or the adjective and the noun of "red car".
struct Compound {
    std::string modifier;  ///< The first, in English.
    std::string head;      ///< What the compound is a kind of.

    /// The two with a space between them.
    std::string phrase() const { return modifier + ' ' + head; }

    /// Unlike the phrase, it tells "real estate" and "agent" from "real" and "estate agent".
    std::string key() const { return modifier + '\t' + head; }

    /// By modifier, then by head.
    auto operator<=>(const Compound&) const = default;

    /// For model files.
    void serialize(auto& archive) { archive(modifier, head); }
};

/// A list, which may have repeats.
using Compounds = std::vector<Compound>;

/// Chooses one constituent: `&Compound::modifier` or `&Compound::head`.
using Side = std::string Compound::*;

}  // namespace nnc
