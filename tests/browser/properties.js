// Seeded properties of the editor's pure modules. It resolves to descriptions of the cases that fail.

async () => {
  const { Text } = await import("/web/core/offsets.js");
  const { blocksOf, piecesOf } = await import("/web/editor/blocks.js");
  const changes = await import("/web/editor/changes.js");
  const { editsBetween, merge } = await import("/web/editor/layers.js");
  const { marksOf } = await import("/web/editor/marks.js");
  const { Draft } = await import("/web/editor/use-draft.js");

  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (items) => items[below(items.length)];
  const failures = [];
  const check = (name, holds) => holds || failures.push(`${name}, before seed ${seed}`);

  const shown = (layer) => marksOf(layer).map(({ label, start, end }) => `${label} ${start} ${end}`);
  const areAlike = (...layers) => new Set(layers.map((layer) => shown(layer).sort().join())).size === 1;
  const spanOf = (text, start = below(text.length)) => text.span(start, Math.min(start + 1 + below(9), text.length));
  function edited(layer, text, labels) {
    const label = pick(labels);
    const mention = { kind: "mention", id: `${label}${seed}`, label };
    const target = pick([mention, { kind: "filler", id: "event", label }]);
    const own = marksOf(layer).filter((mark) => labels.includes(mark.label));
    if (own.length < 3 || below(2)) return changes.put(layer, target, spanOf(text));
    return below(2) ? changes.remove(layer, pick(own)) : changes.shift(layer, pick(own), target, spanOf(text));
  }
  const often = (layer, change) => Array(6).fill().reduce(change, layer);

  for (let round = 0; round < 60; round++) {
    const letters = Array.from({ length: 1 + below(9000) }, () => pick([..."ab è.\n🚲𝔸"]));
    const text = new Text(letters.join(""));
    const { start, end, text: cut } = spanOf(text);
    check("a span counts code points", text.length === letters.length && cut === letters.slice(start, end).join(""));
    check("offsets convert both ways", text.toPoints(text.toUnits(end)) === end);

    const [mine, theirs] = [
      ["A", "B"],
      ["C", "D"],
    ];
    const empty = { mentions: [], events: [{ id: "event", type: "theft" }], sections: [] };
    const base = often(empty, (layer) => edited(layer, text, [...mine, ...theirs]));
    const blocks = blocksOf(text, {});
    const pieces = blocks.flatMap((block) => piecesOf(block, marksOf(base)));
    const textOf = (some) => some.map((piece) => text.slice(piece.start, piece.end)).join("");
    const under = (mark) => pieces.filter((piece) => piece.over.some((each) => each.mark.key === mark.key));
    check("the pieces make up the text", textOf(pieces) === text.string);
    check(
      "a mark lies over its text",
      marksOf(base).every((mark) => textOf(under(mark)) === mark.text),
    );

    const [own, other] = [mine, theirs].map((labels) => often(base, (layer) => edited(layer, text, labels)));
    const { layer: both, clashes } = merge(base, own, other);
    const of = (layer, labels) => shown(layer).filter((line) => labels.includes(line[0]));
    const expected = [...of(own, mine), ...of(other, theirs)].sort().join();
    check("a merge keeps both sides", !clashes.length && shown(both).sort().join() === expected);

    const alone = changes.put(empty, { kind: "filler", id: "event", label: "A" }, spanOf(text));
    const linked = changes.link(alone, marksOf(alone)[0], { id: "ivo" });
    const [filler] = marksOf(linked);
    const moved = marksOf(changes.shift(linked, filler, filler, spanOf(text)));
    check("a filler that moves keeps its link", moved.length === 1 && moved[0].entity === "ivo");

    const draft = new Draft(base);
    often(null, () => draft.change(edited(draft.layer, text, mine)));
    const last = draft.layer;
    often(null, draft.undo);
    check("undo leads back", areAlike(draft.layer, base) && !editsBetween(base, draft.layer).some((e) => e.mention));
    often(null, draft.redo);
    check("redo leads on", areAlike(draft.layer, last));
  }
  return failures;
};
