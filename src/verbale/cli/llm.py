"""The options of every command that asks a language model."""

import functools
from typing import Any

import click

import verbale
from verbale.cli.options import Command, with_options
from verbale.core.errors import InputError

_SETTINGS: dict[str, dict[str, Any]] = {
    "api": {"type": click.Choice(["openai", "ollama", "anthropic"]), "help": "The dialect.  [default: detected]"},
    "key_env": {"metavar": "NAME", "help": "The variable that holds the key.  [default: VERBALE_LLM_KEY]"},
    "concurrency": {"type": int, "help": "Requests at a time.  [default: 1 here, 8 elsewhere]"},
    "context": {"type": int, "help": "The context in tokens, for Ollama and transformers."},
    "max_tokens": {"type": int, "help": "The longest reply.  [default: 2048; 8192 at OpenAI and Anthropic]"},
    "temperature": {"type": float, "help": "[default: 0]"},
    "timeout": {"type": float, "help": "Seconds to wait for a reply.  [default: 900]"},
}


def llm_options(command: Command) -> Command:
    """Passes on one `llm`, which is None without `--llm`."""

    @functools.wraps(command)
    def gathered(llm: str | None, llm_model: str | None, allow_remote: bool, **options: Any) -> None:
        given = {name: value for name in _SETTINGS if (value := options.pop(f"llm_{name}")) is not None}
        if llm is None and (llm_model or given):
            raise InputError("Give the server's address with --llm.")
        settings = None if llm is None else verbale.LLM(llm, llm_model or "", allow_remote=allow_remote, **given)
        command(llm=settings, **options)

    options = [
        click.option("--llm", metavar="URL", help="A server, or `transformers` to run the model in this process."),
        click.option("--llm-model", metavar="NAME", help="The model's name there."),
        click.option("--allow-remote", is_flag=True, help="Let the documents go to another machine."),
        *(click.option(f"--llm-{name.replace('_', '-')}", **details) for name, details in _SETTINGS.items()),
    ]
    return with_options(gathered, options)


def cache_option(command: Command) -> Command:
    """Passes on `cache`. It lies in plain sight beside the command's `output`, unless the user says otherwise."""

    @functools.wraps(command)
    def placed(cache: str | None, no_cache: bool, **options: Any) -> None:
        beside = None if (output := options.get("output")) in (None, "-") else f"{str(output).rstrip('/')}.replies"
        command(cache=None if no_cache else cache or beside, **options)

    kept = click.option("--cache", metavar="FOLDER", help="Where an LLM's replies are kept.  [default: OUTPUT.replies]")
    return kept(click.option("--no-cache", is_flag=True, help="Keep no replies.")(placed))
