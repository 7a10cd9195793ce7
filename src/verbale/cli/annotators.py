"""The options that say who extracts."""

import functools
from typing import Any

import click

import verbale
from verbale.cli.llm import llm_options
from verbale.cli.options import GAZETTEER_HELP, SCHEMA_HELP, Command, with_options

_LISTS = ("--replies", "--examples", "--rules")
_MEMBERS: dict[str, dict[str, Any]] = {
    "model": {"multiple": True, "metavar": "MODEL", "help": "A folder made by `verbale train`. May be repeated."},
    "rules": {"multiple": True, "metavar": "FILE...", "help": "Word lists and patterns, in YAML."},
    "recogniser": {"multiple": True, "metavar": "NAME", "help": "For names: built-in, none, or a Hugging Face model."},
    "shots": {"type": int, "help": "The most examples in a prompt.  [default: 4]"},
    "similar": {"is_flag": True, "help": "Show each document the examples that are most like it."},
    "runs": {"type": int, "help": "How often the LLM answers, with other examples each time.  [default: 1]"},
    "chunk_size": {"type": int, "help": "The most characters of a document in a prompt.  [default: 6000]"},
    "by_meaning": {"is_flag": True, "help": "Match an LLM's paraphrases to the text by meaning."},
    "gazetteer": {"metavar": "FILE", "help": GAZETTEER_HELP},
    "votes": {"type": int, "help": "The votes that a value needs.  [default: half]"},
}


class TakesLists(click.Command):
    """Lets several files follow one flag, as in `--replies a.jsonl b.jsonl`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        flag = None
        for argument in args:
            if argument.startswith("-"):
                flag = name if (name := argument.partition("=")[0]) in _LISTS else None
            elif flag and spelt_out[-1] != flag:
                spelt_out.append(flag)
            spelt_out.append(argument)
        return super().parse_args(ctx, spelt_out)


def member_options(command: Command) -> Command:
    """Passes on those that were given, as keywords of `Team.of`. The command's class must be `TakesLists`."""

    @functools.wraps(command)
    def gathered(llm: Any, llm_task: str, **options: Any) -> None:
        if llm_task != "vote" and not llm:
            raise click.UsageError("--llm-task needs --llm.")
        given = {name: options.pop(name) for name in _MEMBERS}
        given |= {"llm": None if llm_task == "confirm" else llm, "confirm": None if llm_task == "vote" else llm}
        command(**options, **{name: v for name, v in given.items() if v is not False and v not in (None, ())})

    tasks = click.Choice(["vote", "confirm", "both"])
    task = click.option("--llm-task", type=tasks, default="vote", help="confirm: check what only one member found.")
    options = [click.option(f"--{name.replace('_', '-')}", **details) for name, details in _MEMBERS.items()]
    return with_options(gathered, [*options, task, llm_options])


def material_options(command: Command) -> Command:
    """`schema`, `replies` and `examples`, which a project has its own of."""
    files: dict[str, Any] = {"multiple": True, "metavar": "FILE..."}
    return with_options(
        command,
        [
            click.option("--schema", help=SCHEMA_HELP),
            click.option("--replies", **files, help="An LLM's replies, as lines of `id` and `completion`."),
            click.option("--examples", **files, help="Labelled texts, for prompts and for span conventions."),
        ],
    )


def team_options(command: Command) -> Command:
    """Passes on one `team`. The command also needs `cache_option` before this, and `column_options`."""

    @functools.wraps(command)
    def gathered(more_llms: str | None, **options: Any) -> None:
        names = [*_MEMBERS, "schema", "replies", "examples", "llm", "confirm", "cache", "threads"]
        given = {name: options.pop(name) for name in names if name in options}
        if more_llms:
            listed = verbale.LLM.load(more_llms, click.get_current_context().params["allow_remote"])
            given["llm"] = [*listed, *filter(None, [given.get("llm")])]
        command(team=verbale.Team.of(**given, columns=options["columns"]), **options)

    more = click.option("--llms", "more_llms", metavar="FILE", help="A YAML list of further LLMs that vote.")
    threads = click.option("--threads", type=int, help="How many cores a trained model uses.  [default: all]")
    return with_options(gathered, [material_options, member_options, more, threads])
