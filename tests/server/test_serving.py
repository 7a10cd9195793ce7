import datetime
import ipaddress
import re
import signal
import ssl
import subprocess
import sys

import httpx2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import verbale


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_on_loopback_and_stops_cleanly(tmp_path, stop):
    command = [sys.executable, "-m", "verbale", "serve", tmp_path / "new", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            assert httpx2.post(f"{url}api/run", trust_env=False).status_code == 202
        finally:
            server.send_signal(stop)
        assert "Traceback" not in server.stderr.read()  # which ends only once the job's process has ended too
    assert server.returncode == 0


def test_what_cannot_be_served_says_why(local, local_api, tmp_path):
    (tmp_path / "wrong.pem").write_text("no certificate")
    for options, cause in [
        ({"port": local_api.base_url.port}, "is in use"),
        ({"port": 70_000}, "0 to 65535"),
        ({"allow_hosts": ["*"]}, "takes one name"),
        ({"key": "key.pem"}, "needs --certificate"),
        ({"certificate": tmp_path / "wrong.pem"}, "PEM files"),
        ({"certificate": tmp_path / "missing.pem"}, "PEM files"),
    ]:
        with pytest.raises(verbale.InputError, match=cause):
            verbale.serve(local, **{"port": 0} | options)
    with pytest.raises(verbale.NotFoundError):
        verbale.serve(tmp_path / "misspelt", port=0)


def test_tls(local, connect, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day, pem = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1), serialization.Encoding.PEM
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).add_extension(names, False)
    files = {"certificate": tmp_path / "certificate.pem", "key": tmp_path / "key.pem"}
    files["certificate"].write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    files["key"].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))

    api = connect(local, verify=ssl.create_default_context(cafile=files["certificate"]), **files)
    for scheme, status in (("https", 200), ("http", 403)):
        origin = f"{scheme}://127.0.0.1:{api.base_url.port}"
        assert api.post("/api/search", headers={"origin": origin}).status_code == status
