"""`catbox voice`: a natural voice for a language, in place of espeak-ng's."""

from pathlib import Path

import click

from catbox import locales
from catbox.app.cli import options
from catbox.core.errors import Refusal, install_hint, quoted
from catbox.core.language import ENGLISH, current, in_english, pgettext
from catbox.devices.audio.vocabulary import all_lines, clip_words, is_call
from catbox.devices.audio.voice import Rendered
from catbox.journal.database import data_folder

NUMBERS = range(301)  # that are rendered whole, outside English


@click.command("voice")
@click.argument("language", type=click.Choice(locales.languages(), case_sensitive=False))
@click.option("--voice", "name", metavar="NAME", help="A Piper voice, such as fr_FR-tom-medium.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Look here for its .onnx and .onnx.json files, and fetch nothing.",
)
@options.data
def voice_command(language: str, name: str | None, folder: Path | None, data: Path | None) -> None:
    """Render a natural voice for a language. If it is stopped, run it again to carry on."""
    try:
        from catbox.devices.audio.piper_voice import Piper, fetched
    except ImportError as error:
        raise Refusal(f"This needs {error.name}. Run `{install_hint('voice')}`.") from error

    data = data_folder(data)
    locales.speak(language)
    model = _found_in(folder, name) if folder else fetched(name or usual_voice())
    piper, clips = Piper(model), wanted_clips()
    store = Rendered(data, language, model.stem)
    left_out = []
    try:
        with click.progressbar(clips.items(), label=model.stem, show_pos=True) as progress:
            for key, words in progress:
                if store.clip(words, is_call(key)):
                    continue
                if take := next(piper.takes(key, words), None):
                    store.keep(words, is_call(key), take)
                else:
                    left_out.append(key)
        if calls := [key for key in left_out if is_call(key)]:  # no number may stand out
            raise Refusal(
                f"{model.stem} gave no good take of {', '.join(calls)}, so it is not in use. "
                "Run this again, or try another with --voice."
            )
        store.finish({(words, is_call(key)) for key, words in clips.items()})
    except OSError as error:
        raise Refusal(
            f"The clips cannot be kept in {store.folder}: {error.strerror}. "
            "Free some space or make the data folder writable, then run this again."
        ) from error
    if left_out:
        click.echo(f"No good take of {', '.join(left_out)}. Run this again to retry them.")
    click.echo(f"Restart the box to hear it. To go back, delete {store.folder.parent}.")


def wanted_clips() -> dict[str, str]:
    clips = clip_words(all_lines())
    whole = () if current() == ENGLISH else NUMBERS
    return clips | {f"number_{number}": str(number) for number in whole}


def usual_voice() -> str:
    name = _catalogued_voice()
    with in_english():
        is_english = name == _catalogued_voice()
    if is_english and current() != ENGLISH:
        raise Refusal(f"{current()}.po names no Piper voice. Give one with --voice.")
    return name


def _catalogued_voice() -> str:
    # Translators: not words, but the name of a voice for your language in rhasspy/piper-voices:
    # de_DE-thorsten-medium, es_ES-davefx-medium, fr_FR-siwis-medium, zh_CN-huayan-medium.
    return pgettext("Piper voice", "en_GB-cori-high")


def _found_in(folder: Path, name: str | None) -> Path:
    """The voice of that name; or else the only one for the language, or the only one at all."""
    models = sorted(folder.glob("*.onnx"))
    if name:
        found = [model for model in models if name in (model.stem, model.name)]
    else:
        found = [model for model in models if model.name.startswith(current())] or models
    if len(found) == 1:
        return found[0]
    if not models:
        raise Refusal(f"{quoted(folder, 200)} has no .onnx file. Copy a Piper voice into it.")
    there = ", ".join(model.stem for model in models)
    raise Refusal(f"{quoted(folder, 200)} has {there}. Give --voice one of those.")
