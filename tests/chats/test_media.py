import os
import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest
import soundfile
from scipy.signal import resample_poly

import verbale
from verbale.models.speech import Transcriber

TINY = verbale.Columns(speech_model="openai/whisper-tiny")
RATE = 16_000
WORDS = "Il furgone è partito da Modena"


def needs(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def spoken(text, folder):
    needs("espeak-ng")
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", folder / "spoken.wav", text], check=True)
    samples, rate = soundfile.read(folder / "spoken.wav")
    return resample_poly(samples, RATE, rate)


def test_a_voice_note_is_placed_in_its_chat_timed_and_transcribed_once(tmp_path, monkeypatch):
    first, second = (
        spoken("My sister found the door open.", tmp_path),
        spoken("Please call the police today.", tmp_path),
    )
    hiss = np.random.default_rng(0).normal(0, 0.003, 40 * RATE)
    soundfile.write(tmp_path / "PTT-1.opus", np.concatenate([first, hiss, second]), RATE, "OPUS", format="OGG")
    (tmp_path / "_chat.txt").write_text("13/06/24, 21:35 - Ugo: PTT-1.opus (file allegato)\n")
    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, tmp_path / "_chat.txt", columns=TINY)
        (hit,) = project.search("police", sender="Ugo").hits
        (note,) = project.chats.messages(hit.chat).items[0].attachments
        assert (note.parent, note.meta["machine_transcript"], note.meta["lang"]) == (hit.chat, True, "en")
        assert hit.highlights[0].time == pytest.approx(len(first) / RATE + 40, abs=2)
        gold = verbale.Document(note.id, "My sister found the door open. Please call the police today.")
        assert verbale.score(gold, note).word_errors.rate < 30
        monkeypatch.delattr(Transcriber, "__call__")
        assert verbale.add(project, tmp_path / "_chat.txt", columns=TINY).unchanged == 3
        verbale.add(project, shutil.copy(tmp_path / "PTT-1.opus", tmp_path / "copy.opus"), columns=TINY)
        assert project.documents.get("copy.opus").document.cues == note.cues


@pytest.mark.parametrize("sound", ["silence", "hiss", "hum", "beeps", "knocks"])
def test_nothing_is_invented_where_nobody_speaks(tmp_path, sound):
    time, noise = np.arange(6 * RATE) / RATE, np.random.default_rng(0).normal(0, 0.1, 6 * RATE)
    tone = 0.3 * np.sin(2 * np.pi * 440 * time)
    sounds = {"silence": 0 * time, "hiss": noise, "hum": tone, "beeps": tone * (time % 1 < 0.4)}
    soundfile.write(tmp_path / "a.wav", (sounds | {"knocks": noise * np.exp(-30 * (time % 0.7))})[sound], RATE)
    (document,) = verbale.read(tmp_path / "a.wav", columns=TINY)
    assert (document.text, "no speech" in document.error) == ("", True)


def test_the_word_error_rate():
    gold = [verbale.Document("a", "Il furgone è partito ieri, da Modena."), verbale.Document("b", "Va bene")]
    scores = verbale.score(gold, [verbale.Document("a", "il furgone e partito da Modena eh")])
    errors = scores.word_errors
    assert (errors.words, errors.substituted + errors.deleted + errors.inserted) == (9, 5)
    assert "55.6" in scores.table()


def typed_pdf(words, top=700):
    content = f"BT /F 18 Tf 60 {top} Td ({words}) Tj ET".encode("cp1252")
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    return pypdfium2.PdfDocument(
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 500 400 800]/Contents 4 0 R/Resources<</Font<</F %s>>>>>>endobj\n"
        b"4 0 obj<</Length %d>>stream\n%s\nendstream endobj\ntrailer<</Root 1 0 R>>".replace(b"%PDF", b"%%PDF")
        % (font, len(content), content)
    )


@pytest.fixture
def scan(tmp_path):
    """A typed page, and then a scan with a typed stamp."""
    pdf, stamped = typed_pdf("Pagina scritta"), typed_pdf("Firmato", top=520)
    image = pypdfium2.PdfImage.new(stamped)
    image.set_bitmap(typed_pdf(WORDS)[0].render(3))
    image.set_matrix(pypdfium2.PdfMatrix().scale(400, 250).translate(0, 550))
    (page := stamped[0]).insert_obj(image)
    page.gen_content()
    pdf.import_pages(stamped)
    pdf.save(tmp_path / "scan.pdf")
    return tmp_path / "scan.pdf"


def test_scanned_pages_are_read_and_marked(scan):
    needs("tesseract")
    (document,) = verbale.read(scan)
    assert document.text.split("\n\n") == ["Pagina scritta", WORDS, "Firmato"]
    assert ([page.ocr for page in document.pages], document.meta["ocr"][:9]) == ([False, True], "tesseract")


def bitmap(pixels):
    height, width, _ = pixels.shape
    sizes = np.array([54 + pixels.size, 0, 54, 40, width, height, 0x180001, 0, pixels.size, 0, 0, 0, 0], "<u4")
    return b"BM" + sizes.tobytes() + pixels[::-1].tobytes()


def test_pictures_in_a_chat_give_their_writing_or_nothing(tmp_path):
    needs("tesseract")
    (tmp_path / "a.bmp").write_bytes(bitmap(typed_pdf(WORDS)[0].render(2).to_numpy()[..., :3]))
    blots = np.random.default_rng(0).integers(0, 256, (25, 25, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    (tmp_path / "b.bmp").write_bytes(bitmap(blots))
    (tmp_path / "c.png").write_text(str(tmp_path / "a.bmp"))  # Tesseract would take it for a list of files
    lines = (f"13/06/24, 21:35 - Ugo: {name} (file allegato)\n" for name in ("a.bmp", "b.bmp", "c.png"))
    (tmp_path / "_chat.txt").write_text("".join(lines))
    read, failed = list(verbale.read(tmp_path))[4:]
    assert (read.text, read.meta["kind"], read.pages[0].ocr) == (WORDS, "attachment", True)
    assert "not a PNG" in failed.error


def test_without_tesseract_scans_are_reported(scan, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    pdf, image = verbale.read(tmp_path)
    assert "Page 2" in pdf.warnings[0]
    assert all("needs Tesseract" in note for note in (pdf.warnings[0], image.error))
