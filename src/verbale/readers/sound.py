"""Audio files to the samples that Whisper takes, and where in them someone may be speaking."""

import io
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d
from scipy.signal import resample_poly

from verbale.core.errors import InputError
from verbale.readers import limits

Samples = NDArray[np.float32]

RATE = 16_000
_FRAME = RATE // 20
_CONTAINERS = "mov,aac,amr,asf,caf,matroska,ogg,wav,mp3"  # not playlists, which make FFmpeg open other files
_QUIETEST, _ABOVE_FLOOR = -65, 5  # decibels
_FLOOR_FRAMES, _LEAST_FRAMES = 41, 3


def decode(data: bytes) -> Samples:
    """One channel, at `RATE`."""
    try:
        file = soundfile.SoundFile(io.BytesIO(data))
    except soundfile.LibsndfileError:
        return _converted(data)
    with file:
        parts: list[Samples] = []
        while len(block := file.read(10 * file.samplerate, "float32", always_2d=True)):
            parts.append(resample_poly(np.nan_to_num(block).mean(1), RATE, file.samplerate))
            _check_length(max(10 * (len(parts) - 1), file.frames / file.samplerate if file.frames < 2**62 else 0))
    return np.concatenate([np.zeros(0, np.float32), *parts], dtype=np.float32)


def _converted(data: bytes) -> Samples:
    if not shutil.which("ffmpeg"):
        raise InputError("it is not WAV, FLAC, Ogg, Opus or MP3 audio. Install FFmpeg, which reads the other kinds.")
    with tempfile.TemporaryDirectory(prefix="verbale-") as folder:  # an m4a file cannot be read from a pipe
        Path(folder, "audio").write_bytes(data)
        command = f"ffmpeg -v error -nostdin -protocol_whitelist file -format_whitelist {_CONTAINERS} -i audio"
        command += f" -t {limits.AUDIO_HOURS * 3600 + 1} -ac 1 -ar {RATE} -f f32le -"
        done = subprocess.run(command.split(), cwd=folder, capture_output=True, check=False)
    if done.returncode:
        raise InputError("it is damaged, or not audio. Save it again as WAV.")
    samples = np.frombuffer(done.stdout, "<f4")
    _check_length(len(samples) / RATE)
    return samples


def _check_length(seconds: float) -> None:
    if seconds > limits.AUDIO_HOURS * 3600:
        raise InputError(f"it is longer than {limits.AUDIO_HOURS} hours. Split it.")


def voiced(samples: Samples) -> NDArray[np.float64]:
    """The seconds at which the sound stands out from that around it, as syllables do and hum or hiss does not."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if not len(frames):
        return np.zeros(0)
    level = 10 * np.log10(np.einsum("ij,ij->i", frames, frames) / _FRAME + 1e-12)
    found = np.flatnonzero((level > _QUIETEST) & (level > minimum_filter1d(level, _FLOOR_FRAMES) + _ABOVE_FLOOR))
    return found.astype(np.float64) * (_FRAME / RATE) if len(found) >= _LEAST_FRAMES else np.zeros(0)
