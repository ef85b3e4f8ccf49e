#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/corpus/plain_text.hpp>
#include <nnc/corpus/terms.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// What is carried from block to block of one file.
struct FileSoFar {
    Index step = 0;
    Index words = 0;
    bool has_noun_or_adjective = false;
};

/// Turns one block of text into tokens. Blocks run side by side and only read the terms, so a new term gets a
/// provisional number until `commit`.
class TokenCollector {
public:
    explicit TokenCollector(const Terms& terms) : terms_(&terms) {}

    void word(std::string_view form) {
        ++words_;
        keep(terms_->of_form(form));
    }

    void tagged(std::string_view form, std::string_view lemma, ItemKind kind) {
        ++words_;
        const Vocabulary& listed = terms_->listed();
        if ((kind == ItemKind::other_word && listed.size() == 0) || lemma.empty() || lemma.size() > longest)
            return gap();
        const std::string spelling = normal_spelling(lemma);
        const std::string inflected = listed.size() > 0 && form != lemma ? normal_spelling(form) : std::string();
        if (kind == ItemKind::other_word && !listed.contains(spelling) && !listed.contains(inflected)) return gap();
        const std::string name = terms_->name(inflected, spelling, kind);
        Index term = terms_->find(name);
        if (term == Terms::none) {
            if (!is_ascii(lemma) && !decode_utf8(lemma)) fail(not_utf8);
            provisional_.push_back(kept_);
            term = fresh_.add(name);
        }
        keep(term);
    }

    void gap() { step_ += step_ > 0 ? 1 : 0; }
    void end_sentence() { step_ = 0; }

    /// Appends the block to the spool and empties it.
    void commit(Terms& terms, TokenSpool& spool, FileSoFar& file) {
        Index& step = file.step;
        for (const Index i : provisional_) {
            Token& token = at(tokens_, i);
            token = Token::of(terms.add(fresh_[token.term]), token.step);
        }
        const auto continued = [step](Index own) { return step == 0 || own == 0 ? 0 : step + own - 1; };
        if (kept_ > 0) tokens_[0] = Token::of(tokens_[0].term, continued(tokens_[0].step));
        step = kept_ > 0 ? step_ : continued(step_);
        const std::span<const Token> tokens(tokens_.data(), as_size(kept_));
        for (const Token token : tokens) terms.count(token.term);
        const auto may_be_core = [&](Token token) { return terms.kind(token.term) <= ItemKind::adjective; };
        file.has_noun_or_adjective =
            file.has_noun_or_adjective || std::any_of(tokens.begin(), tokens.end(), may_be_core);
        const bool all_contexts = terms.listed().size() == 0;
        spool.append(tokens, [&](Index term) { return all_contexts || terms.kind(term) != ItemKind::other_word; });
        provisional_.clear();
        fresh_ = {};
        kept_ = 0;
        step_ = 1;
        file.words += std::exchange(words_, 0);
    }

private:
    /// In bytes. A longer lemma is debris, such as an address.
    static constexpr std::size_t longest = 200;

    /// Keeps the term, or notes a gap if there is none, without a branch on which.
    void keep(Index term) {
        if (kept_ == std::ssize(tokens_)) tokens_.resize(2 * tokens_.size() + 1024);
        at(tokens_, kept_) = Token::of(term, step_);
        const Index known = term != Terms::none ? 1 : 0;
        kept_ += known;
        step_ = known + (1 - known) * (step_ + std::min<Index>(step_, 1));
    }

    const Terms* terms_;
    Tokens tokens_;
    Vocabulary fresh_;
    std::vector<Index> provisional_;
    Index kept_ = 0;
    Index step_ = 1;  // That of the next token, taking a kept one to stand just before the block.
    Index words_ = 0;
};

}  // namespace nnc::detail
