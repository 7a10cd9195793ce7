"""Voice notes and recordings, as machine transcripts with the time of each phrase."""

from collections.abc import Iterator

from verbale.core.errors import InputError, ModelError
from verbale.core.records import Cue, Document
from verbale.readers import sound
from verbale.readers.source import NONE, Blank, Source

DEFAULT_MODEL = "openai/whisper-small"


def read(source: Source) -> Iterator[Document]:
    if known := source.recalled():
        yield known
        return
    columns = source.reading.columns
    if (model := columns.speech_model or DEFAULT_MODEL) == NONE:
        raise InputError("it is audio, and transcription is turned off.")
    samples = sound.decode(source.read())
    if not len(voiced := sound.voiced(samples)):
        raise Blank("there is no speech in it.")
    from verbale.models.speech import load_transcriber  # it loads PyTorch

    try:
        transcript = load_transcriber(model)(samples, voiced, columns.speech_language)
    except ModelError as error:
        raise InputError(str(error)) from None
    if not transcript.phrases:
        raise Blank("no speech was recognised in it.")
    cues, start = [], 0
    for phrase in transcript.phrases:
        cues.append(Cue(start, start + len(phrase.text), round(phrase.time, 2), round(phrase.until, 2)))
        start += len(phrase.text) + 1
    meta = {
        "machine_transcript": True,
        "transcriber": model,
        "seconds": round(len(samples) / sound.RATE, 2),
        "lang": transcript.language,
    }
    warnings = [
        f"The sound from {start:.0f} to {end:.0f} seconds was not understood." for start, end in transcript.gaps
    ]
    yield source.document(" ".join(phrase.text for phrase in transcript.phrases), meta, cues=cues, warnings=warnings)
