"""Reproduces the figures on the index of facts in docs/benchmarks.md.

    python benchmarks/facts.py PART... [--facts 20000000] [--work FOLDER] [--metaqa FOLDER] [--refactx-python PYTHON]

`prepare` invents the facts, and keeps them in the work folder. `steps` and `overhead` need the index of `build`.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from invented_facts import write_facts
from run import HERE, VERBALE, report

import verbale
from verbale.core.facts import Fact
from verbale.knowledge.prefixes.constraint import TRIGGER, Constraint
from verbale.knowledge.prefixes.prompt import facts_in, messages_for
from verbale.knowledge.prefixes.spelling import tokens_of
from verbale.models.llm.chat_model import load_chat_model, load_tokenizer
from verbale.readers.triples import read_triples

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PEER_FACTS = 200_000


def sample(triples: Path, size: int) -> list[Fact]:
    """The file is in random order."""
    return [triple.fact for triple in islice(read_triples([triples], print), size)]


def report_steps(name: str, seconds: list[float]) -> None:
    mean, cuts = statistics.mean(seconds) * 1e3, [cut * 1e3 for cut in statistics.quantiles(seconds, n=100)]
    report(name, f"mean {mean:.4f} ms, median {cuts[49]:.4f}, 99th percentile {cuts[98]:.4f} ({len(seconds):,} steps)")


def peak_kilobytes(pid: int) -> dict[int, int]:
    """Of a process and its children, on Linux."""
    peaks = {}
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):
            fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
            if pid in (int(fields["Pid"]), int(fields["PPid"])):
                peaks[int(fields["Pid"])] = int(fields["VmHWM"].split()[0])
    return peaks


class Timed:
    def __init__(self, processor: verbale.FactProcessor) -> None:
        self.processor, self.seconds = processor, []

    def __call__(self, tokens, scores):
        start = time.perf_counter()
        scores = self.processor(tokens, scores)
        self.seconds.append(time.perf_counter() - start)
        return scores


class Benchmarks:
    def __init__(self, options: argparse.Namespace, count: int) -> None:
        self.options, self.count = options, count
        self.triples, self.index = (options.work / f"facts-{self.count}.{suffix}" for suffix in ("tsv", "index"))

    def prepare(self) -> None:
        if not self.triples.exists():
            write_facts(self.triples, self.count)
        report("text, bytes a fact", f"{self.triples.stat().st_size / self.count:.1f}")

    def build(self) -> None:
        """The whole command, with its start. There are no inverses, which would be cheaper than new facts."""
        start = time.perf_counter()
        command = [*VERBALE, "index-facts", self.triples, "--llm-model", MODEL, "--no-inverses", "-o", self.index]
        peaks = {}
        with subprocess.Popen(command) as process:
            while process.poll() is None:
                peaks |= peak_kilobytes(process.pid)
                time.sleep(0.2)
        assert process.returncode == 0
        seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        facts = len(verbale.FactIndex.open(self.index, load_tokenizer(MODEL)))
        report(f"build of {facts:,} facts", f"{seconds:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of CPU)")
        report("facts a second", f"{facts / seconds:,.0f}")
        report(f"peak memory, summed over {len(peaks)} processes", f"{sum(peaks.values()) * 1_024 / 1e9:.2f} GB")
        report("bytes a fact", f"{self.index.stat().st_size / facts:.1f}")

    def steps(self) -> None:
        """A step lists the allowed tokens and takes one. Each reply has five random facts."""
        tokenizer = load_tokenizer(MODEL)
        constraint, seconds = Constraint([verbale.FactIndex.open(self.index, tokenizer)]), []
        keys = list(dict.fromkeys(constraint.speller.keys([fact.text for fact in sample(self.triples, 2_000)], {})))
        trigger = tokenizer.encode(TRIGGER, add_special_tokens=False)
        for number, key in enumerate(keys):
            if number % 5 == 0:
                state = constraint.start([])
            for token in trigger:
                state = constraint.advance(state, token)
            for token in tokens_of(key):
                start = time.perf_counter()
                allowed, state = constraint.allowed(state), constraint.advance(state, token)
                seconds.append(time.perf_counter() - start)
                assert token in allowed
        report("tokens a fact", f"{len(seconds) / len(keys):.1f}")
        report_steps("step", seconds)

    def overhead(self) -> None:
        """The time inside the processor, over the rest of the time between the first token and the last."""
        model = load_chat_model(MODEL)
        index = verbale.FactIndex.open(self.index, model.tokenizer)
        for beams in (1, 3):
            added = whole = steps = 0
            for subject, relation, _ in sample(self.triples, 3):
                prompt = model.tokens(messages_for(f"What is the {relation} of {subject}?"), TRIGGER)
                timed, marks = Timed(verbale.FactProcessor(index, model.tokenizer)), []

                def mark(_, scores, marks=marks):
                    marks.append(time.perf_counter())
                    return scores

                model.generate([prompt], 64, num_beams=beams, do_sample=False, logits_processor=[mark, timed])
                added, whole = added + sum(timed.seconds[:-1]), whole + marks[-1] - marks[0]
                steps += len(marks) - 1
            times = f"{added / steps * 1e3:.3f} ms on {(whole - added) / steps * 1e3:.1f} ms a token"
            report(f"added time, {beams} beams", f"{added / (whole - added):.2%} ({times})")

    def faithful(self) -> None:
        """MetaQA's first one-hop questions. The facts are read from the reply's text, and looked up in the file."""
        folder, path = self.options.metaqa, self.options.work / "metaqa.index"
        built = verbale.index_facts([folder / "kb.txt"], path, MODEL)
        report("MetaQA, bytes a fact", f"{path.stat().st_size / built.facts:.1f} ({built.facts:,} facts)")
        known = set(sample(folder / "kb.txt", sys.maxsize))
        pairs = list(map(json.loads, (folder / "1hop_dev.jsonl").read_text().splitlines()[: self.options.questions]))
        for name, options in {"free": {"constrained": False}, "greedy": {}, "3 beams": {"beams": 3}}.items():
            replies = list(
                verbale.generate([pair["question"] for pair in pairs], path, MODEL, max_tokens=96, **options)
            )
            facts = [fact for reply in replies for fact in facts_in(reply.text)]
            right = [r.answers[0] in pair["answers"] for r, pair in zip(replies, pairs, strict=True) if r.answers]
            invented = sum(fact.stated() not in known for fact in facts)
            report(name, f"{invented} of {len(facts)} facts invented; {sum(right)} of {len(right)} answers right")

    def peer(self) -> None:
        """The refactx package on a PostgreSQL server of its own, and our index, on the same facts."""
        Benchmarks(self.options, PEER_FACTS)._compare()

    def _compare(self) -> None:
        self.prepare()
        facts, texts = sample(self.triples, PEER_FACTS), self.options.work / "peer.txt"
        texts.write_text("".join(f"{fact.text}\n" for fact in facts), encoding="utf-8")
        command = [self.options.refactx_python, HERE / "refactx_peer.py", texts, MODEL]
        found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])
        report("refactx: facts a second", f"{PEER_FACTS / found['seconds']:,.0f}")
        report("refactx: bytes a fact", f"{found['bytes'] / PEER_FACTS:.1f}")
        report_steps("refactx: step", found["steps"])
        tokenizer, start = load_tokenizer(MODEL), time.perf_counter()
        verbale.index_facts([self.triples], self.index, tokenizer, inverses=False)
        report("facts a second", f"{PEER_FACTS / (time.perf_counter() - start):,.0f}")
        report("bytes a fact", f"{self.index.stat().st_size / PEER_FACTS:.1f}")
        self.steps()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=["prepare", "build", "steps", "overhead", "faithful", "peer"])
    parser.add_argument("--facts", type=int, default=20_000_000)
    parser.add_argument("--questions", type=int, default=12)
    parser.add_argument("--work", type=Path, default=Path("benchmark-work"))
    parser.add_argument("--metaqa", type=Path)
    parser.add_argument("--refactx-python")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    benchmarks = Benchmarks(arguments, arguments.facts)
    for part in arguments.parts:
        getattr(benchmarks, part)()
