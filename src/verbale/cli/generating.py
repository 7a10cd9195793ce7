"""`verbale index-facts` and `verbale generate`."""

import sys
from typing import Any

import click

import verbale
from verbale.cli.group import log, main
from verbale.cli.options import check_distinct, counted, echo_json, json_option

_model_option = click.option(
    "--llm-model", "model", required=True, metavar="NAME", help="A Transformers model: a Hugging Face name or a folder."
)


@main.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_model_option
@click.option("-o", "--output", required=True, metavar="INDEX", help="The file to write.")
@click.option("--inverses/--no-inverses", default=True, help="Also index each fact from its object to its subject.")
@click.option("--language", "languages", multiple=True, default=["en", "it"], help="Of labels. May be repeated.")
def index_facts(files: tuple[str, ...], model: str, output: str, **options: Any) -> None:
    """Index files of triples for one model's tokenizer, with no project.

    Example: verbale index-facts kb.tsv --llm-model HuggingFaceTB/SmolLM2-135M-Instruct -o kb.index
    """
    check_distinct(files, output)
    facts, bad_lines = verbale.index_facts(files, output, model, **options)
    skipped = f", leaving out {counted(bad_lines, 'bad line')}" if bad_lines else ""
    log.info("Wrote %s to %s%s.", counted(facts, "fact"), output, skipped)
    sys.exit(1 if bad_lines else 0)


@main.command()
@click.argument("index")
@click.argument("questions", nargs=-1, required=True, metavar="QUESTION...")
@_model_option
@click.option("--beams", default=1, help="How many replies to weigh at each token.")
@click.option("--llm-max-tokens", "max_tokens", type=int, help="The longest reply.  [default: 256]")
@click.option("--unconstrained", is_flag=True, help="For comparison: let the model write freely, and check nothing.")
@json_option
def generate(index: str, questions: tuple[str, ...], unconstrained: bool, as_json: bool, **options: Any) -> None:
    """Answer questions with a model that can only quote the facts of an index. Its reply streams to standard error.

    Example: verbale generate kb.index "Who directed Alien?" --llm-model HuggingFaceTB/SmolLM2-135M-Instruct
    """
    on_text = None if as_json else lambda text: click.echo(text, nl=False, err=True)
    for answer in verbale.generate(questions, index, constrained=not unconstrained, on_text=on_text, **options):
        if as_json:
            echo_json(answer)
            continue
        click.echo("\n", err=True)
        click.echo("; ".join(answer.answers) or f"I don't know. {answer.reason}")
        for fact in answer.evidence:
            click.echo(f"  {fact.text}")
