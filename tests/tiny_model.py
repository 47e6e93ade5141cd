"""A language model with random weights, so that no test downloads one."""

import pytest

TEXT = "The rover saw a naïve stone (石).\r\n<s> It went on. "


def save_model(folder, seed):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from tokenizers import ByteLevelBPETokenizer

    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator([TEXT], special_tokens=["<s>"], show_progress=False)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, bos_token="<s>"
    )
    torch.manual_seed(seed)
    shape = {"n_positions": 16, "n_embd": 8, "n_layer": 1, "n_head": 1, "initializer_range": 0.5}
    config = transformers.GPT2Config(vocab_size=len(tokenizer), **shape)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
