"""Checks text_vectors.py against transformers itself, on tiny models with random weights. Needs nnc-words."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77
try:
    import numpy as np
    import tokenizers
    import torch
    import transformers
except ImportError:
    sys.exit(SKIPPED)

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "export"))
import text_vectors  # noqa: E402

WORDS = ["[UNK]", "[CLS]", "olive", "oil", "tree", "[END]"]
PHRASES = ["olive oil", "oil", "olive tree"]
SIZES = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}


class TextVectors(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, model: torch.nn.Module, **special: str) -> list[torch.Tensor]:
        """Save the model with a tokenizer, and return each phrase's tokens."""
        words = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: i for i, w in enumerate(WORDS)}, "[UNK]"))
        words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
        words.post_processor = tokenizers.processors.TemplateProcessing(
            "[CLS] $A [END]", special_tokens=[("[CLS]", 1), ("[END]", 5)]
        )
        transformers.PreTrainedTokenizerFast(tokenizer_object=words, **special).save_pretrained(self.folder)
        model.eval().requires_grad_(False).save_pretrained(self.folder)
        return [torch.tensor([words.encode(phrase).ids]) for phrase in PHRASES]

    def declare(self, config: dict[str, object], *further: str) -> None:
        modules = [{"type": f"sentence_transformers.models.{kind}", "path": kind} for kind in ("Pooling", *further)]
        (self.folder / "modules.json").write_text(json.dumps(modules))
        (self.folder / "Pooling").mkdir(exist_ok=True)
        (self.folder / "Pooling" / "config.json").write_text(json.dumps(config))

    def check(self, expected: list[torch.Tensor], pooling: str | None = None) -> None:
        found = text_vectors.encode(PHRASES, str(self.folder), pooling)
        np.testing.assert_allclose(found, torch.cat(expected).numpy(), atol=1e-5)

    def test_tables_are_read_by_the_programs_reader(self) -> None:
        table, words = self.folder / "table.csv", self.folder / "words.txt"
        table.write_text("label,w1,w2\nMATERIAL,olive,oil\n")
        words.write_text("tree\nolive_oil\nred car\n")
        self.assertEqual(
            text_vectors.read_phrases([table, words], []), ["olive", "oil", "olive oil", "tree", "red car"]
        )
        table.write_text("olive,oil\nred,\n")
        with self.assertRaisesRegex(ValueError, "line 2"):
            text_vectors.read_phrases([table], [])

    def test_a_model_is_pooled_as_it_declares(self) -> None:
        model = transformers.BertModel(transformers.BertConfig(vocab_size=len(WORDS), **SIZES))
        states = [model(tokens).last_hidden_state for tokens in self.save(model, cls_token="[CLS]")]
        self.check([one.mean(dim=1) for one in states])
        self.declare({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, "Normalize")
        self.check([one[:, 0] for one in states])
        self.check([one.mean(dim=1) for one in states], "mean")
        self.declare({"pooling_mode": "lasttoken"})
        self.check([one[:, -1] for one in states])
        for config, further in [({"pooling_mode_weightedmean_tokens": True}, []), ({"pooling_mode": "cls"}, ["Dense"])]:
            self.declare(config, *further)
            with self.assertRaisesRegex(ValueError, "does not run"):
                text_vectors.encode(PHRASES, str(self.folder), None)

    def test_a_model_with_no_cls_token_is_not_pooled_by_it(self) -> None:
        self.save(transformers.GPT2Model(transformers.GPT2Config(vocab_size=len(WORDS), n_embd=8, n_layer=1, n_head=2)))
        with self.assertRaisesRegex(ValueError, "no CLS token"):
            text_vectors.encode(PHRASES, str(self.folder), "cls")

    def test_clip_gives_its_text_features(self) -> None:
        text = {"vocab_size": len(WORDS), "bos_token_id": 1, "eos_token_id": 5, **SIZES}
        vision = {"image_size": 4, "patch_size": 2, **SIZES}
        model = transformers.CLIPModel(
            transformers.CLIPConfig(text_config=text, vision_config=vision, projection_dim=4)
        )
        picture = torch.zeros(1, 3, 4, 4)
        expected = [model(tokens, picture).text_embeds for tokens in self.save(model)]
        found = text_vectors.encode(PHRASES, str(self.folder), None)
        found /= np.linalg.norm(found, axis=1, keepdims=True)
        np.testing.assert_allclose(found, torch.cat(expected).numpy(), atol=1e-5)


if __name__ == "__main__":
    unittest.main()
