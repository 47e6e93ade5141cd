"""A causal language model as the predictor. It needs the optional extra `language-model`."""

import hashlib
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from fewwords.compression.coder import Decoder, Encoder, cumulative_counts
from fewwords.compression.guessing import guess_at, rank_of
from fewwords.core.arrays import Floats
from fewwords.errors import InputError
from fewwords.progress import progress_bar

MAX_BYTES = 100_000
MAX_CONTEXT = 1024  # tokens
_OTHER_ARITHMETIC = (
    "the model predicts differently here than where the file was made; "
    "use the same machine and the same versions of PyTorch and Transformers"
)


class LanguageModel:
    """A Hugging Face model by name or folder, run on one CPU thread, one token at a time."""

    # One more than the limit, so that a longer file is noticed and not split inside a character.
    block_bytes = MAX_BYTES + 1

    def __init__(self, name: str) -> None:
        try:
            self._torch, transformers = import_module("torch"), import_module("transformers")
        except ImportError:
            raise InputError(
                "a language model needs the extra: pip install '.[language-model]'"
            ) from None
        # The order of floating-point sums depends on the number of threads.
        self._torch.set_num_threads(1)
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False
            )
            self._network = transformers.AutoModelForCausalLM.from_pretrained(
                name, trust_remote_code=False, dtype=self._torch.float32
            ).eval()
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load {name!r} as a causal language model: {error}") from None
        start, end = self._tokenizer.bos_token_id, self._tokenizer.eos_token_id
        if start is None and end is None:
            raise InputError(f"{name!r} has no token with which to start a text")
        self._start = end if start is None else start
        longest = getattr(self._network.config, "max_position_embeddings", MAX_CONTEXT)
        self._context = min(longest, MAX_CONTEXT)
        label = Path(name).resolve().name if Path(name).is_dir() else name
        self.identity = f"lm-1-{self._digest()} {label}"

    def _digest(self) -> str:
        digest = hashlib.sha256(json.dumps(self._tokenizer.get_vocab(), sort_keys=True).encode())
        for _, weights in sorted(self._network.state_dict().items()):
            digest.update(weights.contiguous().numpy())
        return digest.hexdigest()[:16]

    def tokens(self, text: str) -> list[int]:
        tokens: list[int] = self._tokenizer.encode(text, add_special_tokens=False, verbose=False)
        if self.text(tokens) != text:
            raise InputError("the model's tokenizer does not give this text back unchanged")
        return tokens

    def text(self, tokens: list[int]) -> str:
        return self._tokenizer.decode(tokens, clean_up_tokenization_spaces=False)

    def _walk(self, count: int, choose: Callable[[int, Floats], int]) -> list[int]:
        """Offer ``choose`` each place's distribution, and go on with the token that it returns.

        Writing and reading share this one path, and so get the very same numbers.
        """
        tokens, unread, held = [self._start], 1, 0
        cache: Any = None
        with self._torch.inference_mode(), progress_bar("tokens", count) as bar:
            for place in range(count):
                if held == self._context:
                    cache, unread, held = None, self._context // 2, 0
                given = self._torch.tensor([tokens[-unread:]])
                output = self._network(given, cache=cache, use_cache=True)
                cache, unread, held = output.cache, 1, held + unread
                tokens.append(choose(place, softmax(output.logits[0, -1].double().numpy())))
                bar.update()
        return tokens[1:]

    def read(self, tokens: list[int]) -> tuple[list[float], list[int]]:
        """Each token's information in bits, and the guess at which the model would find it."""
        bits, ranks = [], []

        def note(place: int, distribution: Floats) -> int:
            bits.append(float(-np.log2(distribution[tokens[place]])))
            ranks.append(int(rank_of(distribution, tokens[place])))
            return tokens[place]

        self._walk(len(tokens), note)
        return bits, ranks

    def restore(self, ranks: list[int]) -> str:
        """The text whose tokens are found at these guesses."""
        return self.text(self._walk(len(ranks), lambda place, p: guess_at(p, ranks[place])))

    def encode(self, text: bytes) -> bytes:
        if len(text) > MAX_BYTES:
            raise InputError(f"a language model compresses at most {MAX_BYTES:,} bytes")
        try:
            tokens = self.tokens(text.decode())
        except UnicodeDecodeError:
            raise InputError("a language model compresses only UTF-8 text") from None
        encoder = Encoder(32 * len(tokens))

        def write(place: int, distribution: Floats) -> int:
            encoder.write(cumulative_counts(distribution), tokens[place])
            return tokens[place]

        self._walk(len(tokens), write)
        return len(tokens).to_bytes(4) + encoder.finish()

    def decode(self, code: bytes, length: int) -> bytes:
        count, decoder = int.from_bytes(code[:4]), Decoder(code[4:])
        # A tokenizer may add a token for a leading space.
        if count > length + 1:
            raise InputError("the file is damaged: it has more tokens than bytes")
        tokens = self._walk(count, lambda _, p: decoder.read(cumulative_counts(p)))
        try:
            decoder.finish()
        except InputError:
            raise InputError(_OTHER_ARITHMETIC) from None
        return self.text(tokens).encode()
