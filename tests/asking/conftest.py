import pytest
from click.testing import CliRunner

from verbale.cli import main


@pytest.fixture
def command():
    """Runs one in this process, and gives its output."""

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run
