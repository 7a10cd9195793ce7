import { t } from "../../core/language.js";

/** The ways to look at the graph, each with its kinds of edge. */
export const VIEWS = {
  talk: { title: t("Who talks to whom"), kinds: ["wrote to", "wrote in", "member of"] },
  company: { title: t("Who appears with whom"), kinds: ["appears with"] },
  mentions: { title: t("Who mentions what"), kinds: ["mentioned"] },
};

export const KINDS = {
  "wrote to": t("wrote to"),
  "wrote in": t("wrote in"),
  "member of": t("is a member of"),
  mentioned: t("mentioned"),
  "appears with": t("appears with"),
};

export const isSameEdge = (one, other) => ["source", "target", "kind"].every((name) => one[name] === other?.[name]);
