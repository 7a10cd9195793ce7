"""Times the import of an invented forensic dump, and scores Whisper models on synthetic speech.

python benchmarks/chats.py dump SCRATCH [--share 0.1] [--format csv] [--project URL]
python benchmarks/chats.py speech SCRATCH [--models tiny base small]
"""

import argparse
import csv
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from itertools import accumulate, product
from pathlib import Path

import xlsxwriter

import verbale

MESSAGES, CHATS, LONGEST = 365_000, 1_400, 100_000
HEADER = (  # the columns of the sheet Chats in a Cellebrite report
    "#,Chat #,Identifier,Start Time: Date,Start Time: Time,Last Activity: Date,Last Activity: Time,Name,Participants,"
    "Number of attachments,Source,Account,Deleted - Chat,Tag Note - Chat,Instant Message #,From,To,Subject,Body,Status,"
    "Platform,Location,Timestamp: Date,Timestamp: Time,Delivered: Date,Delivered: Time,Read: Date,Read: Time,"
    "Attachment #1,Attachment #1 - Details,Deleted - Instant Message,Tag Note - Instant Message,Starred message"
)
COMMON = "che non di e a il la un ci sono per domani ok ciao ti ho si allora stasera dove quando casa va bene"
SYLLABLES = ["ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ra", "se", "ti", "vo", "za", "sca", "tri"]
SENTENCES = {
    "it": [
        "Ci vediamo domani sera davanti alla stazione, porta anche le chiavi del magazzino.",
        "Ho parlato con Giovanni e mi ha detto che la macchina è pronta, ma bisogna pagare subito.",
        "Non chiamarmi a questo numero, ti scrivo io quando arrivo a Bologna.",
        "Mia sorella ha trovato la porta aperta e la finestra della cucina rotta.",
    ],
    "en": [
        "Meet me tomorrow evening in front of the station, and bring the keys to the warehouse.",
        "My sister found the door open and the kitchen window broken.",
    ],
}


def dump_rows(share):
    """Chat sizes and word frequencies follow Zipf's law. The first chat and every tenth are groups."""
    rng, total, chats, longest = random.Random(0), *(round(n * share) for n in (MESSAGES, CHATS, LONGEST))
    words = COMMON.split() + ["".join(parts) for parts in product(SYLLABLES, repeat=4)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    sizes = Counter(rng.choices(range(1, chats), [1 / n for n in range(1, chats)], k=total - longest - chats + 1))
    names = [word.title() for word in words[100:]]
    owner, *people = [f"39333{n:07}@s.whatsapp.net {rng.choice(names)} {rng.choice(names)}" for n in range(chats + 1)]
    number, names_of_columns = 0, HEADER.split(",")
    yield names_of_columns
    for chat in range(chats):
        is_group, when = chat % 10 == 0, datetime(2021, 1, 1) + timedelta(minutes=rng.randrange(500_000))
        members = [f"{owner} (owner)", *(rng.sample(people, 12) if is_group else [people[chat]])]
        about = {
            "Chat #": chat + 1,
            "Identifier": f"120363{chat:012}@g.us" if is_group else people[chat].split()[0],
            "Start Time: Date": f"{when:%d/%m/%Y}",
            "Start Time: Time": f"{when:%d/%m/%Y %H:%M:%S}(UTC+1)",
            "Name": f"Gruppo {rng.choice(names)}" if is_group else "",
            "Participants": "\n".join(members),
            "Source": "WhatsApp",
            "Account": owner.split()[0],
        }
        for count in range(1, (sizes[chat] + 1 if chat else longest) + 1):
            number, when = number + 1, when + timedelta(seconds=int(rng.expovariate(1 / 900)))
            sender, is_photo = rng.choice(members), rng.random() < 0.05
            said = rng.choices(words, cum_weights=weights, k=1 + int(rng.expovariate(1 / 7)))
            row = about | {
                "#": number,
                "Instant Message #": count,
                "From": sender,
                "To": "" if is_group else members[sender == members[0]],
                "Body": "" if is_photo else " ".join(said),
                "Status": "Sent" if sender == members[0] else "Read",
                "Platform": "Mobile",
                "Timestamp: Date": f"{when:%d/%m/%Y}",
                "Timestamp: Time": f"{when:%d/%m/%Y %H:%M:%S}(UTC+1)",
                "Attachment #1": f"IMG-{number}.jpg" if is_photo else "",
            }
            yield [row.get(name, "") for name in names_of_columns]


def write_dump(path, share):
    rows = dump_rows(share)
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Chats")
        for number, row in enumerate([["Chats"], *rows]):
            sheet.write_row(number, 0, row)


def command(*arguments):
    """Runs the command line, and gives its seconds, CPU seconds and peak memory."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "verbale", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 2**10:,.0f} MB"


def dump(options):
    path, location = options.scratch / f"dump-{options.share}.{options.format}", options.project
    if not path.exists():
        with ProcessPoolExecutor(1) as apart:  # or its memory would count as that of the commands
            apart.submit(write_dump, path, options.share).result()
    if not location:
        shutil.rmtree(location := options.scratch / "project", ignore_errors=True)
    print("add:", command("add", location, path))
    print("first search, from the command line:", command("search", location, "stasera", "--mode", "keyword"))
    with verbale.Project(location) as project:
        kept = verbale.sql(project, "SELECT count(*), count(DISTINCT chat) FROM messages").rows[0]
        assert kept == [round(MESSAGES * options.share), round(CHATS * options.share)], kept
        longest, owner = project.chats.list(limit=1).items[0], "+393330000000"
        print(f"kept: {kept[0]:,} messages in {kept[1]:,} chats; the longest has {longest.messages:,}")
        other, query = longest.participants[0].account, {"query": "stasera casa", "mode": "keyword"}
        for name, work in {
            "list of chats": project.chats.list,
            "last page of the longest": lambda: project.chats.messages(longest.id, offset=longest.messages - 50),
            "search": lambda: project.search(**query),
            "search by sender and time": lambda: project.search(**query, sender=other, since="2021-06"),
            "search for whole chats": lambda: project.search(**query, chats=True),
            "neighbours": lambda: project.graph.neighbours(other),
            "neighbours of the phone's owner": lambda: project.graph.neighbours(owner),
            "paths": lambda: project.graph.paths("+393330000002", "+393330000003"),
            "evidence": lambda: project.graph.evidence(other, longest.id),
            "whole graph": project.graph.whole,
        }.items():
            work()
            started, cpu = time.perf_counter(), time.process_time()
            work()
            print(f"{name}: {time.perf_counter() - started:.3f} s, {time.process_time() - cpu:.3f} s of CPU")


def speech(options):
    for language, sentences in SENTENCES.items():
        gold = [verbale.Document(f"{language}{n}.wav", sentence) for n, sentence in enumerate(sentences)]
        for each in gold:
            subprocess.run(
                ["espeak-ng", "-v", language, "-s", "140", "-w", options.scratch / each.id, each.text], check=True
            )
        for model in options.models:
            columns, cpu = verbale.Columns(speech_model=f"openai/whisper-{model}"), time.process_time()
            heard = list(verbale.read([options.scratch / each.id for each in gold], columns=columns))
            errors, each = verbale.score(gold, heard).word_errors, (time.process_time() - cpu) / len(gold)
            print(f"{language} {model}: {errors.rate:.1f}% of {errors.words} words, {each:.1f} CPU s a note")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["dump", "speech"])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--share", type=float, default=1.0)
    parser.add_argument("--format", choices=["xlsx", "csv"], default="xlsx")
    parser.add_argument("--project", help="The URL of an empty PostgreSQL database.")
    parser.add_argument("--models", nargs="+", default=["tiny", "base", "small"])
    options = parser.parse_args()
    options.scratch.mkdir(parents=True, exist_ok=True)
    {"dump": dump, "speech": speech}[options.what](options)
