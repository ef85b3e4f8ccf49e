#pragma once

#include <compare>
#include <string>
#include <vector>

namespace nnc {

/// Two constituents: "olive" and "oil", or the adjective and the noun of "red car".
struct Compound {
    std::string modifier;
    std::string head;

    std::string phrase() const { return modifier + ' ' + head; }

    /// Unlike the phrase, it tells "real estate" and "agent" from "real" and "estate agent".
    std::string key() const { return modifier + '\t' + head; }

    auto operator<=>(const Compound&) const = default;

    void serialize(auto& archive) { archive(modifier, head); }
};

using Compounds = std::vector<Compound>;

/// Chooses one constituent: `&Compound::modifier` or `&Compound::head`.
using Side = std::string Compound::*;

}  // namespace nnc
