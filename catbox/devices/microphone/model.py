"""Fetches the speech model once, and cuts it down. `python -m` on this file does so in advance."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json

from catbox.core.errors import Refusal, install_hint, quoted
from catbox.core.files import write_durably
from catbox.core.language import _
from catbox.devices.microphone.settings import MicrophoneSettings

if TYPE_CHECKING:
    from catbox.devices.microphone.recogniser import Recogniser

MODEL = "onnx-community/moonshine-tiny-ONNX"
REVISION = "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"  # the recogniser's weights are fitted to it
ENCODER, DECODER, TOKENS = "encoder.onnx", "first-token.onnx", "tokens.json"
PATIENCE_SECONDS = 600

# The first token of each number from 1 to 12, as the model may spell it.
SPELLINGS = (
    *("one won", "two to too", "three tree", "four for", "five", "six", "seven"),
    *("eight e", "nine n", "ten", "eleven ele", "twelve tw"),
)
_START, _NEW_WORD = "<s>", "\u2581"


@contextmanager
def extra() -> Iterator[None]:
    """Goes round an import of the libraries that listen."""
    try:
        yield
    except ImportError as error:
        text = _("Listening needs {library}. Run `{command}`.")
        raise Refusal(text.format(library=error.name, command=install_hint("listen"))) from error


def folder_of(settings: MicrophoneSettings) -> Path:
    from platformdirs import user_cache_dir

    cache = Path(os.environ.get("HF_HOME") or user_cache_dir("catbox"))
    return Path(settings.model).expanduser() if settings.model else cache / "catbox-moonshine-1"


def is_fetched(settings: MicrophoneSettings) -> bool:
    return os.access(folder_of(settings) / TOKENS, os.R_OK)


def load_recogniser(settings: MicrophoneSettings) -> "Recogniser":
    with extra():
        from catbox.devices.microphone.recogniser import Recogniser

    folder = folder_of(settings)
    if not is_fetched(settings):
        _fetch_apart(folder)
    try:
        return Recogniser(folder)
    except Exception as error:  # onnxruntime's errors share no other base
        raise Refusal(
            _(
                "The speech model in {folder} is damaged. "
                "Delete that folder, and it will be fetched again.",
                folder=quoted(folder, 200),
            )
        ) from error


def _fetch_apart(folder: Path) -> None:
    """In a process of its own, so that the box does not keep the memory that it takes."""
    import subprocess

    command = [sys.executable, "-m", __name__, str(folder)]
    try:
        subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal(
            _(
                "The speech model could not be fetched into {folder}. Connect to the internet "
                "once, check that catbox may write there, and start it again.",
                folder=quoted(folder, 200),
            )
        ) from error


def fetch(folder: Path) -> None:
    """Only a word's first token is ever asked for, so the rest of the decoder is left out.

    Whole, it unpacks 32,768 tokens for each word, which takes 25 ms and 38 MB.
    """
    import onnx
    from huggingface_hub import hf_hub_download

    def download(name: str) -> Path:
        return Path(hf_hub_download(MODEL, name, revision=REVISION))

    numbers = " ".join(SPELLINGS).split()
    vocabulary = json.decode(download("tokenizer.json").read_bytes())["model"]["vocab"]
    words = [token[1:] for token in vocabulary if token.startswith(_NEW_WORD)]
    words = [word for word in words if word[:1].isupper() or word in numbers]
    rows = [vocabulary[_START], *(vocabulary[_NEW_WORD + word] for word in words)]

    model = onnx.load(download("onnx/decoder_model_merged_quantized.onnx"))
    whole = model.graph
    [first_step] = [part.g for part in whole.node[0].attribute if part.name == "else_branch"]
    [table] = [each for each in whole.initializer if "embed_tokens" in each.name and each.dims]
    table.CopyFrom(
        onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(table)[rows], table.name)
    )
    inputs = [each for each in whole.input if each.name in ("input_ids", "encoder_hidden_states")]
    logits = onnx.helper.make_tensor_value_info("logits", onnx.TensorProto.FLOAT, None)
    graph = onnx.helper.make_graph(first_step.node, "first", inputs, [logits], whole.initializer)
    model.graph.CopyFrom(graph)

    folder.mkdir(parents=True, exist_ok=True)
    for name, data in (
        (ENCODER, download("onnx/encoder_model_quantized.onnx").read_bytes()),
        (DECODER, model.SerializeToString()),
        (TOKENS, json.encode(words)),  # last, as it marks the folder as complete
    ):
        write_durably(folder / name, data)


if __name__ == "__main__":
    fetch(Path(sys.argv[1]) if sys.argv[1:] else folder_of(MicrophoneSettings()))
