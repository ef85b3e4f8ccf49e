#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/corpus/short_words.hpp>
#include <nnc/corpus/token_spool.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace nnc::detail {

/// The lemmas of a corpus, numbered once for each class they occur in. An inflected form that is listed, such as
/// "owls", is a further term, whose tokens belong to its lemma as well.
class Terms {
public:
    static constexpr Index none = -1;

    /// `listed` words are kept whatever their class. In plain text, each of `adjectives` is one, and its own lemma.
    Terms(const Lexicon& lexicon, const Vocabulary& adjectives, const Vocabulary& listed)
        : listed_(listed), short_forms_(lexicon.forms.size() + adjectives.size() + listed.size()) {
        const auto add_form = [&](std::string_view form, std::string_view lemma, ItemKind kind) {
            if (kind == ItemKind::other_word && !listed.contains(lemma) && !listed.contains(form)) return;
            if (forms_.add(form) < std::ssize(term_of_form_)) return;
            term_of_form_.push_back(add(name(form, lemma, kind)));
            const std::string padded = std::string(form).append(word_slack, ' ');
            if (const auto key = ShortWords::key({padded.data(), form.size()}))
                short_forms_.add(*key, term_of_form_.back());
        };
        const auto for_each_entry = [&](const auto& visit) {
            for (Index i = 0; i < adjectives.size(); ++i) visit(adjectives[i], adjectives[i], ItemKind::adjective);
            for (Index i = 0; i < lexicon.forms.size(); ++i) {
                visit(lexicon.forms[i], at(lexicon.lemmas, i).spelling, at(lexicon.lemmas, i).kind);
            }
        };
        for_each_entry(add_form);
        // In capitals "weiß" is "WEISS", which is read so unless "weiss" has a reading of its own.
        for_each_entry([&](std::string_view form, std::string_view lemma, ItemKind kind) {
            if (is_ascii(form)) return;
            if (const std::string folded = case_folded(form); !lexicon.forms.contains(folded))
                add_form(folded, lemma, kind);
        });
        for (Index i = 0; i < listed.size(); ++i) add_form(listed[i], listed[i], ItemKind::other_word);
    }

    /// What tells the term of a word in normal spelling from all others.
    std::string name(std::string_view form, std::string_view lemma, ItemKind kind) const {
        std::string name = std::string(1, static_cast<char>(kind)).append(lemma);
        if (!form.empty() && form != lemma && listed_.contains(form)) name.append(1, ' ').append(form);
        return name;
    }

    Index add(std::string_view term_name) {
        const std::size_t space = term_name.find(' ');
        const Index of_lemma = space == std::string_view::npos ? none : add(term_name.substr(0, space));
        const Index term = names_.add(term_name);
        require(term <= Token::max_term, "the corpus has more than the limit of ", Token::max_term, " lemmas");
        frequencies_.resize(as_size(names_.size()));
        if (of_lemma != none) inflections_.emplace(term, of_lemma);
        return term;
    }

    Index find(std::string_view term_name) const { return names_.find(term_name).value_or(none); }

    /// The term of a word as it stands in plain text, with `word_slack` bytes to read.
    Index of_form(std::string_view form) const {
        const auto key = ShortWords::key(form);
        return key ? short_forms_.find(*key) : of_long_form(form);
    }

    void count(Index term) { ++at(frequencies_, term); }

    /// After the last `count`, adds the inflected forms' frequencies to their lemmas'.
    void finish_counting() {
        for (const auto& [term, of_lemma] : inflections_) at(frequencies_, of_lemma) += frequency(term);
    }

    /// For the term of each listed inflected form, that of its lemma.
    const std::map<Index, Index>& inflections() const { return inflections_; }

    Index size() const { return names_.size(); }
    const Vocabulary& listed() const { return listed_; }
    /// The lemma, or the listed form.
    std::string_view spelling(Index term) const {
        const std::size_t space = names_[term].find(' ');
        return names_[term].substr(space == std::string_view::npos ? 1 : space + 1);
    }
    ItemKind kind(Index term) const { return static_cast<ItemKind>(names_[term][0]); }
    Index frequency(Index term) const { return at(frequencies_, term); }

    /// The lemmas that occur, the most frequent first, and then by spelling and class.
    template <class = void>
    std::vector<Index> by_frequency() const {
        std::vector<Index> order(as_size(size()));
        std::iota(order.begin(), order.end(), Index{0});
        std::erase_if(order, [&](Index term) { return frequency(term) == 0 || inflections_.contains(term); });
        const auto key = [&](Index term) { return std::tuple(-frequency(term), names_[term].substr(1), kind(term)); };
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
        return order;
    }

private:
    Index of_long_form(std::string_view form) const {
        const auto id = forms_.find(normal_spelling(form));
        return id ? at(term_of_form_, *id) : none;
    }

    Vocabulary names_;  // The class as one byte, then the lemma, and perhaps a space and a listed form.
    std::map<Index, Index> inflections_;
    std::vector<Index> frequencies_;
    Vocabulary listed_;
    Vocabulary forms_;
    std::vector<Index> term_of_form_;
    ShortWords short_forms_;
};

}  // namespace nnc::detail
