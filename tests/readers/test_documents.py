"""Formats in which a file is one document."""

import base64
import hashlib
import io
from datetime import datetime
from email.message import EmailMessage

import docx
import pytest
from asn1crypto.cms import ContentInfo
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml

from verbale.readers import limits

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def pdf(*pages, locked=False):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for text in pages:
        stream = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in text.splitlines()) + " ET"
        page = f"/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R{page}>>", f"<</Length {len(stream)}>>stream\n{stream}\nendstream"]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>" if locked else ""
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF"
    return (body + table + trailer).encode("cp1252")


def signed(content, encoding=Encoding.DER, *options):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Prova")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2024, 1, 1), datetime(2034, 1, 1))
    signer = pkcs7.PKCS7SignatureBuilder().add_signer(builder.sign(key, hashes.SHA256()), key, hashes.SHA256())
    return signer.set_data(content).sign(encoding, [pkcs7.PKCS7Options.Binary, *options])


def chunked(content):
    """The envelope as streaming signers write it: BER, with open lengths and the content in pieces."""

    def unbounded(tag, *parts):
        return bytes([tag, 0x80]) + b"".join(parts) + b"\0\0"

    envelope = ContentInfo.load(signed(content))
    data = envelope["content"]
    pieces = [content[at : at + 100] for at in range(0, len(content), 100)]
    octets = unbounded(0x24, *(bytes([4, len(piece)]) + piece for piece in pieces))
    inner = unbounded(0x30, data["encap_content_info"]["content_type"].dump(), unbounded(0xA0, octets))
    fields = [data["version"].dump(), data["digest_algorithms"].dump(), inner, data["signer_infos"].dump()]
    return unbounded(0x30, envelope["content_type"].dump(), unbounded(0xA0, unbounded(0x30, *fields)))


def message(subject, body=None):
    mail = EmailMessage()
    mail["Subject"], mail["From"], mail["To"] = subject, "Niccolò <n@example.org>", "b@example.org"
    mail["Date"] = "Sat, 02 Mar 2024 23:30:00 +0100"
    if body:
        mail.set_content(body)
    return mail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_kept_exactly(read, encoding):
    text = " 👨‍👩‍👧 İ cafe\u0301\r\nRubata una bici\rß\n\n"
    (document,) = read("a.txt", text.encode(encoding))
    assert (document.id, document.text) == ("a.txt", text)
    assert document.meta["sha256"] == hashlib.sha256(text.encode(encoding)).hexdigest()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["Rubò l’auto in città.", "Costa 20€ al chilo", "“sì”", "°"])
def test_short_texts_are_not_misread(read, text, encoding):
    assert read("a.txt", text.encode(encoding))[0].text == text


def test_utf16_with_no_mark_is_refused_not_misread(read):
    assert "Save it as UTF-8" in read("a.txt", "Rubata una bici.".encode("utf-16-le"))[0].error


def test_markdown_keeps_its_markup_and_gives_its_title(read):
    (document,) = read("a.md", "# Furto\r\n\r\nUna **bici**.")
    assert (document.text, document.meta["title"]) == ("# Furto\r\n\r\nUna **bici**.", "Furto")


def test_pdf_pages(read):
    (document,) = read("a.pdf", pdf("Furto in città\ndi una bici-\ncletta", "", "Fermato a Carpi"))
    pages = [document.text[page.start : page.end] for page in document.pages]
    assert pages == ["Furto in città\ndi una bicicletta", "", "Fermato a Carpi"]
    assert document.warnings == ["Page 2 has no text layer and was not read."]
    at = document.text.index("Fermato")
    assert document.span(at, at + 7).page == 3


def test_pdf_that_cannot_be_read(read):
    assert "OCR" in read("scan.pdf", pdf("", ""))[0].error
    assert "encrypted" in read("locked.pdf", pdf("Segreto", locked=True))[0].error


def test_docx(read, monkeypatch):
    word = docx.Document()
    word.core_properties.title = "Denuncia"
    word.sections[0].header.paragraphs[0].text = "Questura"
    paragraph = word.add_paragraph("Rubata una ")
    paragraph.paragraph_format.tab_stops.add_tab_stop(1000)
    box = "<w:txbxContent><w:p><w:r><w:t>Riquadro</w:t></w:r></w:p></w:txbxContent>"
    for markup in [
        f"<w:del {W}><w:r><w:delText>moto</w:delText></w:r></w:del>",
        f"<w:ins {W}><w:r><w:t>bici</w:t></w:r></w:ins>",
        f'<w:r {W} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><mc:AlternateContent>'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>",
    ]:
        paragraph._p.append(parse_xml(markup))
    table = word.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Refurtiva"
    table.cell(1, 0).text, table.cell(1, 1).text = "bici", "200 euro"
    word.add_paragraph("Fine.")
    notes = f"<w:footnotes {W}><w:footnote><w:p><w:r><w:t>Nota.</w:t></w:r></w:p></w:footnote></w:footnotes>"
    word.part.relate_to(Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode()), "footnotes")
    word.save(saved := io.BytesIO())

    (document,) = read("a.docx", saved.getvalue())
    assert document.text == "Rubata una bici\nRiquadro\nRefurtiva\nbici\t200 euro\nFine.\n\nNota.\n\nQuestura"
    assert document.meta["title"] == "Denuncia"
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in read("a.docx", saved.getvalue())[0].error


def test_rtf(read):
    markup = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}Furto in citt\'e0\par {\b Bici} \u-10179?\u-8704?}"
    assert read("a.rtf", markup)[0].text == "Furto in città\nBici 😀"


def test_html_main_text(read):
    story = "Una bicicletta è stata rubata ieri in città, davanti alla stazione, e il ladro è fuggito a piedi. " * 4
    page = f"""<html><head><title>Furto in stazione</title></head><body><nav><a href="/">Cronaca</a></nav>
        <article><p>{story}</p></article><div id="comments"><p>Che vergogna, non se ne può più davvero!</p></div>
        <footer>© 2019 Il Foglietto</footer></body></html>"""
    (document,) = read("a.html", page.encode("cp1252"))
    assert (document.text, document.meta["title"]) == (story.strip(), "Furto in stazione")
    assert "date" not in document.meta
    assert read("b.htm", "<p>Rubata una <b>bici</b>.</p>")[0].text == "Rubata una bici."


@pytest.mark.parametrize(
    ("name", "wrap"),
    [
        ("a.pdf.p7m", signed),
        ("a.pdf.p7m", chunked),
        ("a.pdf.p7m", lambda data: signed(data, Encoding.PEM)),
        ("a.pdf.p7m", lambda data: base64.encodebytes(signed(data))),
        ("a.PDF.p7m.P7M", lambda data: signed(signed(data))),
        ("a.pdf (1).p7m", lambda data: signed(signed(data, Encoding.PEM))),
        ("a.pdf.p7m.p7m", lambda data: signed(base64.encodebytes(signed(data)))),
        ("atto 12.03.p7m", signed),
    ],
)
def test_signed_envelope(read, name, wrap):
    envelope = wrap(pdf("Atto firmato"))
    (document,) = read(name, envelope)
    assert (document.id, document.text, len(document.pages)) == (name, "Atto firmato", 1)
    assert document.meta["sha256"] == hashlib.sha256(envelope).hexdigest()


def test_envelopes_that_cannot_be_read(read):
    assert "detached" in read("a.txt.p7m", signed(b"x", Encoding.DER, pkcs7.PKCS7Options.DetachedSignature))[0].error
    content = b"Atto"
    for _ in range(limits.NESTING + 1):
        content = signed(content)
    assert "more than 10 messages, archives or envelopes" in read("a.txt.p7m", content)[0].error


def test_mail_with_attachments(read):
    inner = message("Inoltro")
    inner.add_attachment(signed(pdf("Verbale")), "application", "pkcs7-mime", filename="atto.pdf.p7m")
    mail = message("Furto in città", "Rubò una bici.")
    mail.add_alternative("<p>Rubò una <b>bici</b>.</p>", subtype="html")
    mail.add_attachment("uno", filename="nota.txt")
    mail.add_attachment("due", filename="nota.txt")
    mail.add_attachment(b"x", "application", "zip", filename="foto.zip")
    mail.add_attachment(b"x", "image", "png", filename="logo.png", disposition="inline")
    mail.add_attachment(inner)
    documents = read("m.eml", mail.as_bytes())
    assert [(d.id, d.parent, d.text) for d in documents] == [
        ("m.eml", None, "Rubò una bici."),
        ("m.eml/nota.txt", "m.eml", "uno\n"),
        ("m.eml/nota (2).txt", "m.eml", "due\n"),
        ("m.eml/foto.zip", "m.eml", ""),
        ("m.eml/attachment.eml", "m.eml", "Inoltro"),
        ("m.eml/attachment.eml/atto.pdf.p7m", "m.eml/attachment.eml", "Verbale"),
    ]
    stated = {"subject": "Furto in città", "date": "2024-03-02", "from": "Niccolò <n@example.org>"}
    assert stated.items() <= documents[0].meta.items()
    assert documents[0].warnings == ["The part logo.png was not read."]
    assert documents[3].failed


def test_mail_in_html_only(read):
    mail = message("Furto")
    mail.set_content("<style>p{}</style><div>Rubò una <b>bi</b>ci</div><div>a Carpi<br>ieri</div>", subtype="html")
    assert read("m.eml", mail.as_bytes())[0].text == "Rubò una bici\na Carpi\nieri"
