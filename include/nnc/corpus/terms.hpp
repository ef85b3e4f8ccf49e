#pragma once

#include <algorithm>
#include <cstdint>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/corpus/plain_text.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace nnc::detail {

/// The lemmas of a corpus, numbered once for each class they occur in.
class Terms {
public:
    static constexpr Index none = -1;

    /// `listed` words are kept whatever their class, and each is its own lemma. In plain text so are `adjectives`.
    Terms(const Lexicon& lexicon, const Vocabulary& adjectives, const Vocabulary& listed) : listed_(listed) {
        const auto add_form = [&](std::string_view form, std::string_view lemma, ItemKind kind) {
            if (kind == ItemKind::other_word && !listed.contains(lemma)) return;
            if (forms_.add(form) == std::ssize(term_of_form_)) term_of_form_.push_back(add(name(lemma, kind)));
        };
        for (Index i = 0; i < adjectives.size(); ++i) add_form(adjectives[i], adjectives[i], ItemKind::adjective);
        for (Index i = 0; i < lexicon.forms.size(); ++i) {
            const std::string_view form = lexicon.forms[i];
            add_form(form, listed.contains(form) ? form : at(lexicon.lemmas, i).spelling, at(lexicon.lemmas, i).kind);
        }
        for (Index i = 0; i < listed.size(); ++i) add_form(listed[i], listed[i], ItemKind::other_word);
    }

    static std::string name(std::string_view lemma, ItemKind kind) {
        return std::string(1, static_cast<char>(kind)).append(lemma);
    }

    Index add(std::string_view term_name) {
        const Index term = names_.add(term_name);
        require(term <= Token::max_term, "the corpus has more than the limit of ", Token::max_term, " lemmas");
        frequencies_.resize(as_size(names_.size()));
        return term;
    }

    Index find(std::string_view term_name) const { return names_.find(term_name).value_or(none); }
    Index of_form(std::string_view form) const {
        const auto id = forms_.find(form);
        return id ? at(term_of_form_, *id) : none;
    }

    void count(Index term) { ++at(frequencies_, term); }

    Index size() const { return names_.size(); }
    const Vocabulary& listed() const { return listed_; }
    std::string_view lemma(Index term) const { return names_[term].substr(1); }
    ItemKind kind(Index term) const { return static_cast<ItemKind>(names_[term][0]); }
    Index frequency(Index term) const { return at(frequencies_, term); }

    /// The terms that occur, the most frequent first, and then by spelling and class.
    std::vector<Index> by_frequency() const {
        std::vector<Index> order(as_size(size()));
        std::iota(order.begin(), order.end(), Index{0});
        std::erase_if(order, [&](Index term) { return frequency(term) == 0; });
        const auto key = [&](Index term) { return std::tuple(-frequency(term), lemma(term), kind(term)); };
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
        return order;
    }

private:
    Vocabulary names_;  // The class as one byte, then the lemma.
    std::vector<Index> frequencies_;
    Vocabulary listed_;
    Vocabulary forms_;
    std::vector<Index> term_of_form_;
};

/// How far the text has come since its last kept token.
struct Stride {
    bool ended = false;
    Index tokens = 0;

    Stride then(Stride later) const { return {ended || later.ended, tokens + later.tokens}; }
    std::uint32_t step() const {
        return ended ? 0 : static_cast<std::uint32_t>(std::min<Index>(tokens + 1, Token::max_step));
    }
};

/// Turns one block of text into tokens. Blocks run side by side and only read the terms, so a new term gets a
/// provisional number until `commit`.
class TokenCollector {
public:
    explicit TokenCollector(const Terms& terms) : terms_(&terms) {}

    void word(std::string_view form) {
        ++words_;
        keep(terms_->of_form(normal_spelling(form)));
    }

    void tagged(std::string_view form, std::string_view lemma, ItemKind kind) {
        ++words_;
        const Vocabulary& listed = terms_->listed();
        if ((kind == ItemKind::other_word && listed.size() == 0) || lemma.empty() || lemma.size() > longest)
            return gap();
        std::string spelling = listed.size() > 0 ? normal_spelling(form) : "";
        if (!listed.contains(spelling)) spelling = normal_spelling(lemma);
        if (kind == ItemKind::other_word && !listed.contains(spelling)) return gap();
        const std::string name = Terms::name(spelling, kind);
        Index term = terms_->find(name);
        if (term == Terms::none) {
            if (!is_ascii(lemma) && !decode_utf8(lemma)) fail(not_utf8);
            provisional_.push_back(std::ssize(tokens_));
            term = fresh_.add(name);
        }
        keep(term);
    }

    void gap() { ++stride_.tokens; }
    void end_sentence() { stride_.ended = true; }

    /// Appends the block to the spool and empties it. `before` is carried from block to block. Returns its words.
    Index commit(Terms& terms, TokenSpool& spool, Stride& before) {
        for (const Index i : provisional_) {
            Token& token = at(tokens_, i);
            token.term = static_cast<std::uint32_t>(terms.add(fresh_[token.term])) & Token::max_term;
        }
        if (!tokens_.empty()) tokens_[0].step = before.then(opening_).step() & Token::max_step;
        before = tokens_.empty() ? before.then(stride_) : stride_;
        for (const Token token : tokens_) terms.count(token.term);
        spool.append(tokens_);
        tokens_.clear();
        provisional_.clear();
        fresh_ = {};
        stride_ = {};
        return std::exchange(words_, 0);
    }

private:
    /// In bytes. A longer lemma is debris, such as an address.
    static constexpr std::size_t longest = 200;

    void keep(Index term) {
        if (term == Terms::none) return gap();
        if (tokens_.empty()) opening_ = stride_;
        tokens_.push_back({static_cast<std::uint32_t>(term) & Token::max_term, stride_.step() & Token::max_step});
        stride_ = {};
    }

    const Terms* terms_;
    Tokens tokens_;
    Vocabulary fresh_;
    std::vector<Index> provisional_;
    Stride opening_, stride_;
    Index words_ = 0;
};

}  // namespace nnc::detail
