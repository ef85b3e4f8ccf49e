#!/usr/bin/env python3
"""Write corpus.txt and lexicon.tsv beside this script: artificial sentences with a planted structure.

A noun's contexts come from its topic. An adjective brings the contexts of its class, and shifts the topic in a way of
its own, which a matrix can learn and a sum of vectors cannot.
"""

import random
from pathlib import Path

# Nouns, then verbs.
TOPICS = [
    ("dog cat horse bird cow goat wolf lion duck frog deer bear", "feed hunt chase tame bite"),
    ("bread soup cake apple pie salad egg bean meal nut pear stew", "eat cook bake serve taste"),
    ("car train ship truck bike boat plane van tram cart jet taxi", "drive ride park steer fuel"),
    ("house tower barn hall hotel shop roof wall door room gate hut", "build paint rent enter own"),
    ("coat hat shirt boot sock belt cap glove robe skirt tie vest", "wear sew fold iron knit"),
    ("law plan rule vote court pact union quota bill deal debt fund", "sign pass draft amend veto"),
    ("song book film poem play tale novel opera tune myth hymn essay", "read sing write edit quote"),
    ("river hill lake field wood coast road farm cave bay moor isle", "cross map roam climb reach"),
]
# Adjectives, then the nouns that go with them.
CLASSES = [
    ("big great huge large major small little", "size scale bulk width"),
    ("american european national", "flag nation border state"),
    ("mental historical electronic", "study theory record signal"),
    ("white black red green", "hue shade tint dye"),
    ("nice excellent important appropriate good bad", "value merit worth grade"),
    ("old recent new young current", "age year era date"),
    ("necessary possible difficult easy", "task effort need chance"),
    ("special general different common", "kind sort type case"),
]
PHRASES_PER_ADJECTIVE = 36
PLAIN_SENTENCES = 1500


def main() -> None:
    # Only random() is the same in every version of Python.
    draw = random.Random(1).random

    def pick(words: list[str]) -> str:
        return words[int(len(words) * draw())]

    nouns = [topic[0].split() for topic in TOPICS]
    verbs = [topic[1].split() for topic in TOPICS]
    topic_of = {noun: t for t, words in enumerate(nouns) for noun in words}

    def favoured(words: list[str], noun: str) -> str:
        """Each noun leans to other words of a list than its neighbours do."""
        place = nouns[topic_of[noun]].index(noun)
        return words[(place + int(len(words) * draw() ** 2)) % len(words)]

    sentences = []
    for c, (adjectives, companions) in enumerate(CLASSES):
        for adjective in adjectives.split():
            for noun in sorted(topic_of, key=lambda _: draw())[:PHRASES_PER_ADJECTIVE]:
                own, shifted = topic_of[noun], (topic_of[noun] + c + 1) % len(TOPICS)
                for _ in range(3 + int(5 * draw() ** 2)):
                    sentences.append(
                        f"We {favoured(verbs[own], noun)} the {adjective} {noun} for its {pick(companions.split())}, "
                        f"and {favoured(verbs[shifted], noun)} {favoured(nouns[own], noun)}s."
                    )
    for _ in range(PLAIN_SENTENCES):
        noun = pick(list(topic_of))
        topic = topic_of[noun]
        sentences.append(f"They {favoured(verbs[topic], noun)} the {noun} with the {favoured(nouns[topic], noun)}.")
    sentences.sort(key=lambda _: draw())

    entries = [(form, noun, "noun") for noun in topic_of for form in (noun, f"{noun}s")]
    entries += [(verb, verb, "verb") for words in verbs for verb in words]
    for adjectives, companions in CLASSES:
        entries += [(word, word, "adjective") for word in adjectives.split()]
        entries += [(word, word, "noun") for word in companions.split()]

    folder = Path(__file__).parent
    paragraphs = (" ".join(sentences[i : i + 5]) + "\n" for i in range(0, len(sentences), 5))
    (folder / "corpus.txt").write_text("".join(paragraphs))
    rows = [("form", "lemma", "class"), *sorted(entries)]
    (folder / "lexicon.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()
